"""Tournaments on a worker over NATS, beside the same on local threads."""

import contextlib
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator

from bench.measure import BOTYARD, ROOT, Benchmarks, Row, medians, per_second, timed, tournament

STARTER = str(ROOT / "games/artillery/starters/bot.js")
# A hundred workers that each play a match in 10 ms leave the coordinator this long for each.
MICROSECONDS_A_MATCH = 10_000 / 100


@contextlib.contextmanager
def running(*command: str, ready: str) -> Iterator[None]:
    path = {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=os.environ | path
    ) as process:
        try:
            assert process.stdout
            next(line for line in process.stdout if ready in line)
            yield
        finally:
            process.terminate()


def run() -> Iterator[Row]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    nats = f"--nats=nats://127.0.0.1:{port}"
    with (
        tempfile.TemporaryDirectory() as folder,
        running("nats-server", "-js", "-a", "127.0.0.1", "-p", port, "-sd", folder, ready="Server is ready"),
        running(BOTYARD, "worker", nats, "--jobs=1", ready="Playing"),
    ):

        def play(bots: list[str], games: int, *flags: str) -> float:
            return float(tournament("artillery", *bots, *flags, games=games)["matches"])

        def row(name: str, bots: list[str], games: int) -> Row:
            ours, local = medians(
                lambda: per_second(lambda: play(bots, games, nats)),
                lambda: per_second(lambda: play(bots, games)),
            )
            return Row(
                f"matches a second of {name} bots on one worker",
                ours,
                "one local thread",
                local,
                at_least=0.85,
            )

        yield row("JavaScript", [STARTER, "house:rookie"], 400)
        yield row("house", ["house:veteran"] * 2, 20_000)
        # The worker is not this command's child, so only the coordinator's CPU is counted.
        cost = timed(lambda: play([STARTER, "house:rookie"], 3000, nats))
        measure = "the coordinator's CPU µs for a match of about 10 ms"
        yield Row(
            measure, 1e6 * cost.cpu / cost.count, "what 100 workers leave it", MICROSECONDS_A_MATCH, at_most=1
        )


BENCHMARKS: Benchmarks = {"workers": run}
