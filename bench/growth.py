"""Whether ten times the job takes more than ten times the CPU, or ten times the memory."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.matches import Match, Run, run
from bench.measure import Benchmarks, Row

FACTOR = 10
# Allows for noise, and for a larger job's missing the processor's caches.
SLACK = 1.3
BOT = "house:rookie"
LEAST_CPU_SECONDS = 0.3

# A duel in which nobody is destroyed. The tables below make its steps and its area usual, and tenfold.
HARMLESS = {
    "artillery": "starting_hp=10000",
    "laser": "laser.damage=[0,0,0,0,0]",
    "assembler": "max_damage=10000",
    "robotank": "damage=[0,0] outside_damage=0 collision_damage=0",
    "courier": "map='rooms' package_count=2000 money=1000000",
}
STEPS = {
    "artillery": ("rounds=3", "rounds=30"),
    "laser": ("max_ticks=2000", "max_ticks=20000"),
    "assembler": ("time_limit_s=60", "time_limit_s=600"),
    "robotank": ("time_limit=120", "time_limit=1200"),
    "courier": ("max_turns=300", "max_turns=3000"),
}
# Laser's usual arena is its largest, so that is compared with a tenth of it.
AREA = {
    "artillery": ("map_width=200", "map_width=2000 max_power_ms=380"),
    "laser": ("columns=10 rows=10", "columns=32 rows=32"),
    "assembler": ("arena_size=1024 map='random'", "arena_size=3232 map='random'"),
    "robotank": ("width=800 height=600", "width=2530 height=1900"),
    "courier": ("width=31 height=31", "width=99 height=99"),
}
# Bots and the size of their teams: 20 seats, or as near as the game allows.
CROWDS = {"laser": (16, 1), "assembler": (4, 5), "robotank": (16, 1), "courier": (20, 1)}


def compare(what: str, factor: float, usual: Run, large: Run, unit: str) -> Iterator[Row]:
    """Each run's CPU is divided by its `unit`, which is its steps or its matches."""
    large_cpu, usual_cpu = (1e9 * one.cpu / one.result[unit] for one in (large, usual))
    each = {"steps": "a step", "matches": "a match"}[unit]
    yield Row(f"{what}: CPU ns for {each}", large_cpu, "the usual", usual_cpu, at_most=SLACK * factor)
    yield Row(f"{what}: peak kB", large.peak_kilobytes, "the usual", usual.peak_kilobytes, at_most=FACTOR)


def enough(match: Match) -> Run:
    return match.series(BOT, LEAST_CPU_SECONDS)


def recorded(match: Match) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        return match.fight(BOT, f"--replay={folder}/match.replay")


def matches() -> Iterator[Row]:
    for game, harmless in HARMLESS.items():
        short, long = (Match(game, f"{harmless} {steps}") for steps in STEPS[game])
        yield from compare(f"{game}, 10 times the steps", 1, enough(short), enough(long), "steps")
        yield from compare(f"{game}, the same recorded", 1, recorded(short), recorded(long), "steps")
        small, wide = (enough(Match(game, f"{short.settings} {area}")) for area in AREA[game])
        yield from compare(f"{game}, 10 times the area", FACTOR, small, wide, "steps")
        if game in CROWDS:
            bots, team_size = CROWDS[game]
            crowd, factor = enough(Match(game, short.settings, bots, team_size)), bots * team_size // 2
            yield from compare(f"{game}, {factor} times the seats", factor, enough(short), crowd, "steps")


def field(bots: int, games: int, *flags: str) -> Run:
    """The matches are as cheap as any, so that scheduling, storing, rating and reporting show."""
    with tempfile.TemporaryDirectory() as folder:
        flags += (f"--games={games}", "--jobs=1", f"--out={Path(folder, 'out')}")
        return run("tournament", "laser", *["house:random"] * bots, *flags)


def tournaments() -> Iterator[Row]:
    cases: dict[str, Callable[[int], Run]] = {
        "a round robin, 10 times the bots": lambda factor: field(20 * factor, 100 // factor**2 * 2),
        "a Swiss, 10 times the bots": lambda factor: field(50 * factor, 100 // factor, "--rounds=8"),
        "a knockout, 10 times the bots": lambda factor: field(
            50 * factor, 500 // factor, "--format=knockout"
        ),
        "a round robin, 10 times the results": lambda factor: field(20, 100 * factor),
    }
    for what, play in cases.items():
        yield from compare(what, 1, play(1), play(FACTOR), "matches")


BENCHMARKS: Benchmarks = {"growth": matches, "growth-tournaments": tournaments}
