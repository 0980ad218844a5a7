"""Courier at its limits: loading the largest scenario, the cost of a turn, and turns over the 2002 wire."""

import contextlib
import itertools
import json
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench.hosting import Server
from bench.measure import BOTYARD, ROOT, Benchmarks, Row, medians, timed

LARGEST = ("width=1000", "height=1000", "package_count=10000", "bases=1000")
SMALL = ("width=21", "height=21")
RICH = "--money=1000000000"
# Two robots jostle along the southern edge, so that turns have moves and pushes.
STARTS = "--starts=[(1,1),(2,1)]"
COMMANDS = (b"1 Move E\n", b"1 Move W\n", b"1 Pick \n", b"1 Move W\n", b"1 Move E\n")


def scenario(stem: Path, kind: str, settings: tuple[str, ...]) -> list[str]:
    """Writes the judges' two files, with a fresh seed, and gives the flags that read them."""
    flags = (f"--set={setting}" for setting in settings)
    subprocess.run(
        [BOTYARD, "map", "courier", kind, f"--out={stem}", *flags], check=True, capture_output=True
    )
    return [f"--map={stem}.map", f"--packages={stem}.packs"]


def cpu_microseconds(command: list[str], times: int = 1) -> float:
    def run() -> int:
        for _ in range(times):
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return times

    return 1e6 * timed(run).cpu / times


def fight(files: list[str], turns: int) -> list[str]:
    return [BOTYARD, "fight", "courier", "house:idle", "house:idle", *files, RICH, f"--set=max_turns={turns}"]


def play(robots: list[socket.socket], turns: int) -> list[bytes]:
    """Gives what each robot heard before each of its commands."""
    heard, commands = [], itertools.cycle(COMMANDS)
    for _ in range(turns):
        for robot in robots:
            lines = b""
            while lines.count(b"\n") < 2:
                if not (more := robot.recv(1 << 16)):
                    raise ConnectionError("the server hung up")
                lines += more
            heard.append(lines)
            robot.sendall(next(commands))
    for robot in robots:
        robot.shutdown(socket.SHUT_WR)
    return heard


def skip_welcome(robot: socket.socket) -> None:
    """Takes the size, the rows and the robot's own line, and not a byte more."""
    width, height = map(int, robot.recv(16, socket.MSG_PEEK).split()[:2])
    left = len(f"{width} {height}\n") + height * (width + 1)
    while left:
        left -= len(robot.recv(left))
    while robot.recv(1) not in (b"\n", b""):
        pass


def hosted(files: list[str], turns: int, recording: Path | None = None) -> float:
    """The host's CPU µs for a whole game of two robots."""
    flags = ["--one=2", "--port=0", "--no-open", "--json", RICH, f"--set=max_turns={turns}"]
    with contextlib.ExitStack() as stack:
        server = Server([BOTYARD, "host", "courier", *files, *flags], stack)
        robots = [server.dial(), server.dial()]
        for robot in robots:
            robot.sendall(b"Player\n")
        for robot in robots:
            skip_welcome(robot)
        heard = play(robots, turns)
        assert server.process.stdout
        if any(bot["commands"] != turns for bot in json.load(server.process.stdout)["bots"]):
            raise RuntimeError("a robot did not play every turn")
        if recording:
            recording.write_bytes(b"".join(struct.pack("H", len(lines)) + lines for lines in heard))
        return 1e6 * server.cpu_seconds()


def echoed(echo: Path, recording: Path, turns: int) -> float:
    with contextlib.ExitStack() as stack:
        server = Server([str(echo), "2", str(recording)], stack)
        play([server.dial(), server.dial()], turns)
        return 1e6 * server.cpu_seconds()


def load() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        files = scenario(Path(folder, "largest"), "maze", LARGEST)
        fought, host, python = medians(
            lambda: cpu_microseconds(fight(files, 1), times=5),
            lambda: hosted(files, 1),
            lambda: cpu_microseconds([sys.executable, "-c", "pass"], times=5),
        )
    for command, ours in (("fight", fought), ("host", host)):
        measure = f"CPU µs for `{command}` to load 1000 x 1000 with 10,000 packages, and play a turn"
        yield Row(measure, ours, "`python3 -c pass`", python, at_most=3)


def nanoseconds_a_turn(game: Callable[[int], float], turns: int) -> float:
    """Takes a game's CPU µs by its length, and leaves out its setting up."""
    setting_up = game(1)
    return 1e3 * (game(turns) - setting_up) / turns


def turn() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        sizes = [scenario(Path(folder, str(len(size))), "open", size) for size in (LARGEST, SMALL)]

        def fought(files: list[str], turns: int) -> float:
            return cpu_microseconds(fight(files, turns))

        def jostled(files: list[str], turns: int) -> float:
            return hosted([*files, STARTS], turns)

        for kind, game, turns in (("in-process", fought, 3_000_000), ("hosted", jostled, 20_000)):
            large, small = medians(*(partial(nanoseconds_a_turn, partial(game, it), turns) for it in sizes))
            measure = f"CPU ns for a turn, {kind}, on 1000 x 1000 with 10,000 packages"
            yield Row(measure, large, "21 x 21 with 25", small, at_most=1.2)


def wire() -> Iterator[Row]:
    """By the server's CPU, because by the clock the client would hide the difference."""
    turns = 30_000
    with tempfile.TemporaryDirectory() as folder:
        echo, recording = Path(folder, "echo"), Path(folder, "lines")
        subprocess.run(["cc", "-O2", ROOT / "bench/hosting_echo.c", "-o", echo], check=True)
        files = [*scenario(Path(folder, "small"), "open", SMALL), STARTS]
        ours, bare = medians(
            lambda: 1e6 * turns / hosted(files, turns, recording),
            lambda: 1e6 * turns / echoed(echo, recording, turns),
        )
    measure = "turns of two robots over TCP, for each CPU-second of the server"
    yield Row(measure, ours, "the same lines from a bare loop in C", bare, at_least=0.7)


BENCHMARKS: Benchmarks = {"courier-load": load, "courier-turn": turn, "courier-wire": wire}
