"""What every benchmark needs: running Botyard, timing, and a row of the table."""

import json
import resource
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).parent.parent
BOTYARD = str(ROOT / "target/release/botyard")
REPEATS = 3


@dataclass
class Cost:
    """How many things were done, and the seconds that they took. CPU includes finished child processes."""

    count: float
    wall: float
    cpu: float


def cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(work: Callable[[], float]) -> Cost:
    wall, cpu = time.perf_counter(), cpu_seconds()
    count = work()
    return Cost(count, time.perf_counter() - wall, cpu_seconds() - cpu)


def per_second(work: Callable[[], float]) -> float:
    cost = timed(work)
    return cost.count / cost.wall


def per_cpu_second(work: Callable[[], float]) -> float:
    cost = timed(work)
    return cost.count / cost.cpu


def medians(*measures: Callable[[], float]) -> list[float]:
    """The measures take turns, so that a change in the machine's speed reaches all of them."""
    rounds = [[measure() for measure in measures] for _ in range(REPEATS)]
    return [median(values) for values in zip(*rounds)]


def tournament(game: str, *bots_and_flags: str, games: int, jobs: int = 1) -> Any:
    """Each call has a fresh seed. A fault would make a bot look quick, so it is an error."""
    command = [BOTYARD, "tournament", game, *bots_and_flags, f"--games={games}", f"--jobs={jobs}", "--json"]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    for bot in result["standings"]:
        if "first_fault" in bot:
            raise RuntimeError(f"{bot['name']}: {bot['first_fault']['cause']}")
    return result


@dataclass
class Row:
    measure: str
    ours: float
    yardstick_name: str
    yardstick: float
    at_least: float = 0.0
    at_most: float = float("inf")

    def __str__(self) -> str:
        ratio = self.ours / self.yardstick
        target = f"at least {self.at_least:.2f}" if self.at_least else f"at most {self.at_most:.2f}"
        if (self.at_least, self.at_most) == (0, float("inf")):
            target = "none"
        verdict = "" if self.at_least <= ratio <= self.at_most else ", **missed**"
        yardstick = f"{self.yardstick_name}: {self.yardstick:,.0f}"
        return f"| {self.measure} | {self.ours:,.0f} | {yardstick} | {ratio:.2f} | {target}{verdict} |"


# A module that has a `BENCHMARKS` of this type is found by `scripts/bench`.
Benchmarks = dict[str, Callable[[], Iterator[Row]]]
