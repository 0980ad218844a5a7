"""How many laser ticks are played in a CPU-second, observations included."""

from collections.abc import Iterator

from bench import openspiel
from bench.measure import Benchmarks, Row, medians, per_cpu_second, tournament


def random_duels(games: int, *flags: str) -> float:
    return float(tournament("laser", "house:random", "house:random", *flags, games=games)["steps"])


def steps() -> Iterator[Row]:
    ours, theirs = medians(
        lambda: per_cpu_second(lambda: random_duels(20_000)), openspiel.steps_per_cpu_second
    )
    yield Row("laser steps a CPU-second, `house:random` duels", ours, openspiel.NAME, theirs, at_least=2)


def map_cost() -> Iterator[Row]:
    def matches_of_ten_ticks(map_name: str) -> float:
        return per_cpu_second(lambda: random_duels(50_000, f"--map={map_name}", "--set=max_ticks=10") / 10)

    generated, empty = medians(
        lambda: matches_of_ten_ticks("generated"), lambda: matches_of_ten_ticks("open")
    )
    yield Row("10-tick laser matches a CPU-second, generated maps", generated, "no obstacles", empty, 0.5)


BENCHMARKS: Benchmarks = {"laser": steps, "laser-maps": map_cost}
