"""Bots that are processes, beside a bare client that starts them the same way and sends the same lines."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.measure import ROOT, Benchmarks, Row, medians, per_second, tournament

os.environ["BOTYARD_PYTHON"] = sys.executable
PYTHON_HOST = (ROOT / "crates/links/src/process/python_host.py").read_text()
# Artillery has few, long lines, so that starting counts. RoboTank has many short ones.
CASES: list[tuple[str, object, int]] = [("artillery", {"angle": 90, "power": 1}, 100), ("robotank", {}, 4)]


def compile_c(source: str, program: Path) -> str:
    subprocess.run(["cc", "-O2", "-xc", "-", "-o", program], input=source, text=True, check=True)
    return str(program)


def record(game: str, program: str, seed: str, games: int, folder: Path) -> list[list[str]]:
    """The lines that each seat of each match is sent."""
    tap = shlex.quote(f"tee $(mktemp -p {folder} XXXXXXXX.lines) | {program}")
    tournament(game, *[f"cmd:sh -c {tap}"] * 2, seed, games=games)
    return [file.read_text().splitlines() for file in folder.glob("*.lines")]


def on_one_core(*command: str, warm: bool) -> None:
    core = str(min(os.sched_getaffinity(0)))
    subprocess.run(
        ["taskset", "-c", core, *command], env=os.environ | ({"WARM": "1"} if warm else {}), check=True
    )


def compare(game: str, action: object, games: int, folder: Path) -> Iterator[Row]:
    literal = json.dumps(action).replace('"', '\\"')
    source = (ROOT / "bench/trivial_bot.c").read_text().replace('\\"action\\":{}', f'\\"action\\":{literal}')
    program, script = compile_c(source, folder / "bot"), folder / "bot.py"
    script.write_text(f"def act(obs):\n    return {action!r}\n")
    client = compile_c((ROOT / "bench/bare_stdio.c").read_text(), folder / "bare")
    seed = f"--seed={int.from_bytes(os.urandom(8), 'big')}"
    seats = record(game, program, seed, games, folder)
    turns = sum(len(lines) - 2 for lines in seats)

    def row(kind: str, bot: str, opening: str, command: list[str]) -> Row:
        feed = folder / "feed"
        feed.write_text("".join(opening + "\n".join(lines[:-1]) + f"\n-{lines[-1]}\n\n" for lines in seats))

        def ours() -> int:
            tournament(game, bot, bot, seed, games=games)
            return turns

        def bare() -> int:
            on_one_core(client, str(feed), *command, warm=bool(opening))
            return turns

        rates = medians(lambda: per_second(ours), lambda: per_second(bare))
        return Row(
            f"turns a second of a {kind} bot in {game}", rates[0], "a bare client", rates[1], at_least=0.6
        )

    yield row("C", program, "", [program])
    opening = f"-{bytes(script).hex()} {b'.'.hex()}\n"
    yield row("Python", str(script), opening, [sys.executable, "-u", "-B", "-c", PYTHON_HOST, "warm"])


def run() -> Iterator[Row]:
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            yield from compare(*case, Path(folder))


BENCHMARKS: Benchmarks = {"stdio": run}
