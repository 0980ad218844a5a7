"""The matches that the wide benchmarks share: each game as a duel, at its largest, and at its longest."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.measure import BOTYARD, ROOT

os.environ.setdefault("BOTYARD_CACHE", str(ROOT / "target/cache"))


@dataclass(frozen=True)
class Match:
    game: str
    settings: str = ""
    bots: int = 2
    team_size: int = 1
    # Who plays it for a replay.
    house: str = "house:rookie"

    def flags(self) -> list[str]:
        return [f"--team-size={self.team_size}", *(f"--set={setting}" for setting in self.settings.split())]

    def fight(self, bot: str, *flags: str) -> "Run":
        return run("fight", self.game, *[bot] * self.bots, *self.flags(), *flags)

    def series(self, bot: str, least_cpu_seconds: float) -> "Run":
        # Even the shortest tournament plays a match for each rotation of the seats.
        if (one := self.fight(bot)).cpu >= least_cpu_seconds:
            return one
        flags = [*self.flags(), "--jobs=1", *([f"--seats={self.bots}"] if self.bots > 2 else [])]
        games = 2
        while True:
            series = run("tournament", self.game, *[bot] * self.bots, *flags, f"--games={games}")
            if series.cpu >= least_cpu_seconds:
                return series
            games *= 1 + int(1.2 * least_cpu_seconds / series.cpu)


def by_game(*matches: Match) -> dict[str, Match]:
    return {match.game: match for match in matches}


# The most seats on the largest map. They are cut short, so that the slowest kind of bot takes seconds.
LARGEST = by_game(
    Match("artillery", "map_width=2000 max_power_ms=400 starting_hp=10000 rounds=1 max_turns=200"),
    Match("laser", "obstacle_pairs=50 energy.batteries=16 max_ticks=200", bots=16),
    Match("assembler", "arena_size=4096 map='random' time_limit_s=4", bots=4, team_size=8),
    Match("robotank", "width=10000 height=10000 time_limit=10", bots=16),
    Match(
        "courier", "map='rooms' width=1000 height=1000 package_count=10000 bases=1000 max_turns=100", bots=64
    ),
)
GAMES = list(LARGEST)
# Duels that last to the highest limit. Courier's is a billion turns, so it stops at 100,000.
LONGEST = by_game(
    Match("artillery", "rounds=99 max_turns=200 starting_hp=10000"),
    Match("laser", "max_ticks=100000 laser.damage=[0,0,0,0,0] tank_radius=4", house="house:veteran"),
    Match(
        "assembler", "time_limit_s=3600 tick_ms=5 max_damage=10000 blast.inner.damage=0 blast.middle.damage=0"
    ),
    Match("robotank", "time_limit=3600 tick_ms=10 damage=[0,0] outside_damage=0 collision_damage=0"),
    Match("courier", "map='rooms' package_count=10000 capacity=20 money=1000000000 max_turns=100000"),
)


@dataclass
class Run:
    """One command. CPU includes its children, and the peak is that of the largest process."""

    result: Any
    cpu: float
    peak_kilobytes: float


def run(*words: str) -> Run:
    """A fault would make a bot look quick, so it is an error."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # Measured from a small parent, because a child's peak starts at its parent's size.
        command = ["/usr/bin/time", "-f%M", f"-o{peak.name}", BOTYARD, *words, "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout
            result = json.load(process.stdout)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{words[:3]}: {result}")
        check_faults(result)
        return Run(result, usage.ru_utime + usage.ru_stime, float(peak.read()))


def check_faults(result: Any) -> None:
    for bot in result.get("standings") or result.get("bots") or []:
        if "first_fault" in bot:
            raise RuntimeError(f"{bot['name']}: {bot['first_fault']}")


def starter(game: str, ending: str) -> Path:
    return ROOT / f"games/{game}/starters/bot.{ending}"
