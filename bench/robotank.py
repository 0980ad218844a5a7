"""RoboTank between house bots, beside OpenSpiel and Debian's Robocode."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import openspiel
from bench.measure import ROOT, Benchmarks, Row, medians, per_cpu_second, tournament

ROBOCODE_JAR = "/usr/share/java/robocode.jar"
SAMPLE_BOTS = "/usr/share/games/robocode/robots/sample"


def steps_per_cpu_second(bot: str, games: int) -> float:
    return per_cpu_second(lambda: tournament("robotank", bot, bot, games=games)["steps"])


def robocode_turns_per_cpu_second() -> float:
    """Its own count, which leaves out the JVM's start and warm-up. Ours includes starting the process."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(SAMPLE_BOTS, Path(home, "robots/sample"))
        java = [
            "java",
            "-Djava.awt.headless=true",
            "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
            f"--class-path={ROBOCODE_JAR}",
        ]
        command = [*java, str(ROOT / "bench/RobocodeTurns.java"), home]
        return float(subprocess.run(command, check=True, cwd=home, stdout=subprocess.PIPE).stdout.split()[-1])


def random_bots() -> Iterator[Row]:
    ours, theirs = medians(lambda: steps_per_cpu_second("house:random", 3000), openspiel.steps_per_cpu_second)
    yield Row("RoboTank steps a CPU-second with `house:random`", ours, openspiel.NAME, theirs, at_least=2)


def veterans() -> Iterator[Row]:
    ours, theirs = medians(lambda: steps_per_cpu_second("house:veteran", 6000), robocode_turns_per_cpu_second)
    yardstick = "Robocode with two sample bots"
    yield Row("RoboTank steps a CPU-second with `house:veteran`", ours, yardstick, theirs, at_least=50)


BENCHMARKS: Benchmarks = {"robotank-random": random_bots, "robotank-veteran": veterans}
