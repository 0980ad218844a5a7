"""The cost of rating a large field, beside that of playing its matches."""

import subprocess
from collections.abc import Iterator

from bench.engine import random_matches
from bench.measure import ROOT, Benchmarks, Row, medians, per_cpu_second

RESULTS = 1_000_000


def fit() -> int:
    subprocess.run([ROOT / "target/release/examples/fit"], check=True, stdout=subprocess.DEVNULL)
    return RESULTS


def run() -> Iterator[Row]:
    rated, played = medians(
        lambda: per_cpu_second(fit), lambda: per_cpu_second(lambda: random_matches(20_000))
    )
    measure = "results rated a CPU-second, of a million among 500 bots"
    yield Row(measure, rated, "`house:random` artillery matches", played, at_least=1)


BENCHMARKS: Benchmarks = {"ratings": run}
