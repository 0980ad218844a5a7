"""The viewer in Chromium at 1920 x 1080 with no GPU: its frames, and how soon it opens and seeks."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.matches import LARGEST, LONGEST, run
from bench.measure import ROOT, Benchmarks, Row

WEB = ROOT / "crates/web"
FRAME_MICROSECONDS = 1e6 / 60
FOUR = "house:veteran house:rookie house:veteran house:rookie"
LARGEST_BOARD = (
    f"courier {FOUR} --map=rooms --set=width=1000 --set=height=1000"
    " --set=package_count=10000 --set=bases=1000 --set=max_turns=200"
)
# What is shown, the match, and the end of its address.
CASES = (
    ("artillery", "artillery house:champion house:veteran", "step=2"),
    ("16 laser tanks", f"laser {FOUR} --team-size=4", "step=20"),
    ("4 x 8 assembler teams", f"assembler {FOUR} --team-size=8 --set=time_limit_s=20", "step=100"),
    ("all of a 1000 x 1000 courier board", LARGEST_BOARD, "step=100"),
    ("a followed robot on that board", LARGEST_BOARD, "step=100&follow=0"),
)


def in_chromium(script: str, *arguments: str) -> list[float]:
    chromium = shutil.which("chromium")
    if not chromium or not (WEB / "node_modules").exists():
        raise RuntimeError("this benchmark needs Chromium and npm packages, which scripts/test installs")
    command = ["node", "--import=tsx", f"bench/{script}", chromium, *arguments]
    return [float(figure) for figure in subprocess.check_output(command, cwd=WEB).split()]


def page_of(replay: Path) -> str:
    page = replay.with_suffix(".html")
    run("replay", "export", str(replay), f"--out={page}")
    return page.as_uri()


def frames() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "match.replay")
        for shown, match, place in CASES:
            run("fight", *match.split(), "--seed=11", f"--replay={replay}")
            (cost,) = in_chromium("frames.ts", f"{page_of(replay)}#{place}")
            yield Row(f"CPU µs a frame of {shown}", cost, "a frame at 60 Hz", FRAME_MICROSECONDS, at_most=1)


def seeks() -> Iterator[Row]:
    """A second to open and a tenth of one to answer are the usual limits of what feels immediate."""
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "match.replay")
        for size, matches in (("longest", LONGEST), ("largest", LARGEST)):
            for game, match in matches.items():
                steps = match.fight(match.house, f"--replay={replay}").result["steps"]
                opening, seek = in_chromium("seeks.ts", page_of(replay), str(steps))
                what = f"{game} at its {size}, {steps:,} steps"
                yield Row(f"CPU µs to open {what}", opening, "a second", 1e6, at_most=1)
                yield Row(f"CPU µs for the slowest seek in {what}", seek, "a tenth", 1e5, at_most=1)


BENCHMARKS: Benchmarks = {"viewer": frames, "viewer-seek": seeks}
