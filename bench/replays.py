"""The size of replays, and the cost of recording, reading and exporting them."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.matches import GAMES, LARGEST, LONGEST, Match, run, starter
from bench.measure import Benchmarks, Row, timed

TIERS = ("random", "rookie", "veteran", "champion")
ALLOWED_BYTES = 100_000
STEPS = 2000
DUELS = 20


def bytes_for_2000_steps(game: str, bot: str) -> float:
    """Whole files, so a game of short matches pays for many headers."""
    with tempfile.TemporaryDirectory() as folder:
        series = run("tournament", game, bot, bot, f"--games={DUELS}", f"--out={folder}", "--replays=all")
        size = sum(file.stat().st_size for file in Path(folder).rglob("*.replay"))
    return STEPS * size / int(series.result["steps"])


def sizes() -> Iterator[Row]:
    for game in GAMES:
        bots = {f"`house:{tier}`": f"house:{tier}" for tier in TIERS}
        files = [starter(game, ending) for ending in ("js", "py", "asm")]
        bots |= {f"`{file.name}`": str(file) for file in files if file.exists()}
        for name, bot in bots.items():
            measure = f"bytes for {STEPS:,} steps of {game} duels: {name}"
            yield Row(measure, bytes_for_2000_steps(game, bot), "the allowance", ALLOWED_BYTES, at_most=1)


def parse_lines(path: Path) -> int:
    with path.open("rb") as lines:
        return sum(bool(json.loads(line)) for line in lines)


def costs(game: str) -> Iterator[Row]:
    cases = (("a duel", Match(game)), ("its largest", LARGEST[game]), ("its longest", LONGEST[game]))
    for size, match in cases:
        with tempfile.TemporaryDirectory() as folder:
            replay, lines = Path(folder, "match.replay"), Path(folder, "match.jsonl")
            recorded = match.fight(match.house, f"--replay={replay}")
            unrecorded = match.fight(match.house, f"--seed={recorded.result['seed']}")
            seconds = {
                "recording": recorded.cpu - unrecorded.cpu,
                "`info`": run("replay", "info", str(replay)).cpu,
                "`verify`": run("replay", "verify", str(replay)).cpu,
                "`export` as JSON lines": run("replay", "export", str(replay), f"--out={lines}").cpu,
                "`export` as a page": run("replay", "export", str(replay), f"--out={folder}/match.html").cpu,
            }
            parsing = timed(partial(parse_lines, lines)).cpu
            what = f"{game}, {size} ({recorded.result['steps']:,} steps, {replay.stat().st_size:,} bytes)"
        for work, cpu in seconds.items():
            yield Row(f"CPU µs for {what}: {work}", 1e6 * cpu, "Python parsing its JSON lines", 1e6 * parsing)


BENCHMARKS: Benchmarks = {"replay-size": sizes} | {f"replay-{game}": partial(costs, game) for game in GAMES}
