"""Runs the benchmarks named on the command line, or all of them, and prints a table."""

import argparse

from bench import engine, http_bots

BENCHMARKS = {"http": http_bots.run, "match": engine.match_cost, "jobs": engine.jobs, "memory": engine.memory}

parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)}")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"unknown benchmark: {', '.join(unknown)}")

print("| measure | Botyard | yardstick | ratio | target |\n|---|---|---|---|---|")
for name in names:
    for row in BENCHMARKS[name]():
        print(row, flush=True)
