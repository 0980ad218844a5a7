"""The viewer's frames in Chromium at 1920 x 1080 with no GPU, beside the time that a 60 Hz screen allows."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.measure import BOTYARD, ROOT, Benchmarks, Row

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


def frames() -> Iterator[Row]:
    chromium = shutil.which("chromium")
    if not chromium or not (WEB / "node_modules").exists():
        raise RuntimeError("this benchmark needs Chromium and npm packages, which scripts/test installs")
    with tempfile.TemporaryDirectory() as folder:
        replay, page = Path(folder, "match.replay"), Path(folder, "match.html")
        for shown, match, place in CASES:
            for words in (
                ["fight", *match.split(), "--seed=11", f"--replay={replay}"],
                ["replay", "export", str(replay), f"--out={page}"],
            ):
                subprocess.run([BOTYARD, *words], check=True, capture_output=True)
            command = ["node", "--import=tsx", "bench/frames.ts", chromium, f"{page.as_uri()}#{place}"]
            cost = float(subprocess.check_output(command, cwd=WEB))
            yield Row(f"CPU µs a frame of {shown}", cost, "a frame at 60 Hz", FRAME_MICROSECONDS, at_most=1)


BENCHMARKS: Benchmarks = {"viewer": frames}
