"""Confined bots, beside the same bots unconfined."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.measure import ROOT, Benchmarks, Row, medians, per_cpu_second, tournament
from bench.stdio import compile_c

os.environ["BOTYARD_PYTHON"] = sys.executable
# Artillery's matches are short, so that starting counts. RoboTank's have thousands of turns.
CASES: list[tuple[str, object, int]] = [("artillery", {"angle": 90, "power": 1}, 60), ("robotank", {}, 4)]
# A contest's thread meets a different bot in almost every match.
CROWD = 12


def compare(measure: str, game: str, bots: list[Path], games: int) -> Row:
    seed = f"--seed={int.from_bytes(os.urandom(8), 'big')}"

    def rate(*flags: str) -> float:
        return per_cpu_second(lambda: tournament(game, *map(str, bots), seed, *flags, games=games)["steps"])

    confined, unconfined = medians(lambda: rate("--confine"), rate)
    return Row(f"steps a CPU-second of {measure} in {game}", confined, "unconfined", unconfined, at_least=0.8)


def python_bot(folder: Path, action: object) -> Path:
    folder.mkdir()
    (folder / "bot.py").write_text(f"def act(obs):\n    return {action!r}\n")
    return folder


def run() -> Iterator[Row]:
    for game, action, games in CASES:
        with tempfile.TemporaryDirectory() as scratch:
            literal = json.dumps(action).replace('"', '\\"')
            source = (ROOT / "bench/trivial_bot.c").read_text().replace(":{}", f":{literal}")
            program = Path(compile_c(source, Path(scratch, "bot")))
            scripts = [python_bot(Path(scratch, f"bot{number}"), action) for number in range(CROWD)]
            yield compare("confined C bots", game, [program] * 2, games)
            yield compare("confined Python bots", game, scripts[:2], games)
            if game == "artillery":
                yield compare(f"{CROWD} different confined Python bots", game, scripts, 2)


BENCHMARKS: Benchmarks = {"confinement": run}
