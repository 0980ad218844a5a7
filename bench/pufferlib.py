"""The yardstick for the fastest hand-written environments: PufferLib's `robocode`, which is physics alone.

Installing PufferLib 3.0.0 needs PyTorch and downloads raylib, so its source archive is read instead:

    PUFFERLIB=pufferlib-3.0.0.tar.gz scripts/bench pufferlib python
"""

import os
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from bench.measure import ROOT, Benchmarks, Row, medians, per_cpu_second, tournament

NAME = "PufferLib's bare `robocode` loop"
HEADER = "pufferlib-3.0.0/pufferlib/ocean/robocode/robocode.h"


def is_at_hand() -> bool:
    return "PUFFERLIB" in os.environ


@cache
def physics() -> bytes:
    """The header up to its drawing code, which alone needs raylib."""
    with tarfile.open(os.environ["PUFFERLIB"]) as archive:
        header = archive.extractfile(HEADER)
        assert header is not None
        return header.read().split(b"typedef struct Client")[0].replace(b'#include "raylib.h"', b"")


def steps_per_cpu_second() -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "robocode.h").write_bytes(physics())
        loop = Path(folder, "loop")
        # These are the flags of its own release build.
        source = ROOT / "bench/pufferlib_loop.c"
        subprocess.run(["cc", "-O2", "-flto", "-I", folder, source, "-o", loop, "-lm"], check=True)
        return float(subprocess.run(loop, check=True, stdout=subprocess.PIPE).stdout.split()[0])


def random_duels(game: str, games: int) -> float:
    return per_cpu_second(lambda: tournament(game, "house:random", "house:random", games=games)["steps"])


def duels() -> Iterator[Row]:
    for game, games in (("robotank", 3000), ("laser", 20_000)) if is_at_hand() else ():
        ours, theirs = medians(partial(random_duels, game, games), steps_per_cpu_second)
        yield Row(f"{game} steps a CPU-second, `house:random` duels", ours, NAME, theirs, at_least=2)


BENCHMARKS: Benchmarks = {"pufferlib": duels}
