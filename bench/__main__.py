"""Runs the benchmarks named on the command line, or all of them, and prints a table."""

import argparse
import importlib
import pkgutil

import bench
from bench.measure import Benchmarks

BENCHMARKS: Benchmarks = {}
for module in pkgutil.iter_modules(bench.__path__):
    if module.name != "__main__":
        BENCHMARKS |= getattr(importlib.import_module(f"bench.{module.name}"), "BENCHMARKS", {})

parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)}")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"unknown benchmark: {', '.join(unknown)}")

print("| measure | Botyard | yardstick | ratio | target |\n|---|---|---|---|---|")
for name in names:
    for row in BENCHMARKS[name]():
        print(row, flush=True)
