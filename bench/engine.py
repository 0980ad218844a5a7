"""The cost of a match between house bots, and how tournaments scale."""

import os
import subprocess
from collections.abc import Iterator

from bench.measure import BOTYARD, Benchmarks, Row, medians, per_cpu_second, per_second, tournament

DUEL = ("artillery", "house:random", "house:random")


def random_matches(games: int, jobs: int = 1) -> float:
    return float(tournament(*DUEL, games=games, jobs=jobs)["matches"])


def spawn_true(count: int) -> int:
    for _ in range(count):
        os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0)
    return count


def match_cost() -> Iterator[Row]:
    ours, spawn = medians(
        lambda: 1e6 / per_cpu_second(lambda: random_matches(20_000)),
        lambda: 1e6 / per_cpu_second(lambda: spawn_true(2000)),
    )
    yield Row(
        "CPU µs for a `house:random` artillery match", ours, "spawning `/bin/true`", spawn, at_most=1 / 3
    )


def jobs() -> Iterator[Row]:
    two, one = medians(
        lambda: per_second(lambda: random_matches(60_000, jobs=2)),
        lambda: per_second(lambda: random_matches(30_000, jobs=1)),
    )
    yield Row("matches a second with `--jobs 2`", two, "`--jobs 1`", one, at_least=1.8)


def peak_kilobytes(games: int) -> float:
    # Measured from a small parent, because a child's peak starts at its parent's size.
    command = ["/usr/bin/time", "-f%M", BOTYARD, "tournament", *DUEL, f"--games={games}"]
    return float(subprocess.run(command, check=True, capture_output=True).stderr)


def memory() -> Iterator[Row]:
    many, few = medians(lambda: peak_kilobytes(100_000), lambda: peak_kilobytes(1000))
    yield Row("peak kB for 100,000 matches", many, "1,000 matches", few, at_most=1.1)


BENCHMARKS: Benchmarks = {"match": match_cost, "jobs": jobs, "memory": memory}
