"""What the host costs in lockstep, and how well it keeps real time. The clients are bare sockets."""

import contextlib
import json
import os
import selectors
import socket
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles

from bench.measure import BOTYARD, ROOT, Benchmarks, Row, medians

TICK_SECONDS = 0.05
LIVE_ROBOTS, SPECTATORS, LIVE_TICKS = 16, 100, 1200
ALLOWED_MICROSECONDS = 5000
# Linux then stamps data as it arrives, so that this process's own delays are not counted as the host's.
SO_TIMESTAMPNS = 35
TIMESPEC = struct.Struct("ll")


def frames(*texts: str) -> bytes:
    """Short text frames from a client, with a mask of zeros."""
    return b"".join(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode() for text in texts)


# Every order on every tick. The tanks drive in circles.
ORDERS = frames("speed 1 0.3", "gun 47.5", "radar -130.25 130.25", "fire", "done")


def host(robots: int, ticks: int) -> list[str]:
    """Nothing does harm, so every robot plays every tick."""
    settings = [
        f"time_limit={ticks * TICK_SECONDS}",
        "damage=[0,0]",
        "outside_damage=0",
        "collision_damage=0",
    ]
    flags = [f"--one={robots}", "--port=0", "--no-open", "--json"]
    return [BOTYARD, "host", "robotank", *flags, *(f"--set={setting}" for setting in settings)]


class Server:
    def __init__(self, command: list[str], stack: contextlib.ExitStack) -> None:
        self.stack = stack
        self.process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        )
        stack.callback(self.process.kill)
        assert self.process.stderr
        self.port = int(self.process.stderr.readline().rpartition(":")[2])

    def dial(self) -> socket.socket:
        peer = self.stack.enter_context(socket.create_connection(("127.0.0.1", self.port)))
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return peer

    def open(self, path: str) -> socket.socket:
        peer = self.dial()
        peer.sendall(
            f"GET {path} HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
            f"sec-websocket-version: 13\r\nsec-websocket-key: {'A' * 22}==\r\n\r\n".encode()
        )
        read_through(peer, b"\r\n\r\n")
        return peer

    def robots(self, count: int) -> list[socket.socket]:
        robots = [self.open("/robot") for _ in range(count)]
        for robot in robots:
            robot.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
            robot.sendall(frames("name bench", "model standard"))
        for robot in robots:
            read_through(robot, b"\x81\x05start")
        return robots

    def cpu_seconds(self) -> float:
        """Waits for it to exit."""
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        if self.process.returncode:
            raise RuntimeError(f"{self.process.args!r} failed")
        return usage.ru_utime + usage.ru_stime

    def check_result(self, ticks: int) -> None:
        assert self.process.stdout
        for bot in json.load(self.process.stdout)["bots"]:
            if (bot["commands"], bot["corrections"]) != (ticks, 0):
                raise RuntimeError(f"a robot did not play {ticks} clean ticks: {bot}")


def read_through(peer: socket.socket, ending: bytes) -> None:
    heard = b""
    while not heard.endswith(ending):
        if not (byte := peer.recv(1)):
            raise ConnectionError(f"the host hung up after {heard!r}")
        heard += byte


def answer(robots: list[socket.socket], ticks: int) -> list[bytes]:
    """Plays in lockstep, hangs up, and gives the frames that came."""
    heard = []
    for _ in range(ticks):
        for robot in robots:
            heard.append(robot.recv(4096))
            robot.sendall(ORDERS)
    for robot in robots:
        robot.shutdown(socket.SHUT_WR)
    return heard


def lockstep_with(seats: int, ticks: int, echo: Path) -> Row:
    recording = echo.with_suffix(".frames")

    def hosted() -> float:
        with contextlib.ExitStack() as stack:
            server = Server([*host(seats, ticks), "--lockstep"], stack)
            statuses = answer(server.robots(seats), ticks)
            server.check_result(ticks)
            recording.write_bytes(b"".join(struct.pack("H", len(frame)) + frame for frame in statuses))
            return 1e9 * server.cpu_seconds() / ticks

    def echoed() -> float:
        with contextlib.ExitStack() as stack:
            server = Server([str(echo), str(seats), str(recording)], stack)
            answer([server.dial() for _ in range(seats)], ticks)
            return 1e9 * server.cpu_seconds() / ticks

    ours, bare = medians(hosted, echoed)
    measure = f"the host's CPU ns for a lockstep tick of {seats} robots"
    return Row(measure, ours, "the same messages over bare TCP in C", bare, at_most=2.5)


def lockstep() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        echo = Path(folder, "echo")
        subprocess.run(["cc", "-O2", ROOT / "bench/hosting_echo.c", "-o", echo], check=True)
        yield lockstep_with(2, 30_000, echo)
        yield lockstep_with(16, 4000, echo)


def arrivals_of_ticks() -> list[list[float]]:
    """For each tick, the times at which the robots got its status."""
    arrivals: list[list[float]] = [[] for _ in range(LIVE_TICKS)]
    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        server = Server(host(LIVE_ROBOTS, LIVE_TICKS), stack)
        results = {server.open("/monitor"): 0 for _ in range(SPECTATORS)}
        ticks = dict.fromkeys(server.robots(LIVE_ROBOTS), 0)
        for peer in [*results, *ticks]:
            selector.register(peer, selectors.EVENT_READ, peer)
        while selector.get_map():
            for key, _ in selector.select():
                peer = key.data
                data, stamps, _, _ = peer.recvmsg(1 << 16, socket.CMSG_SPACE(TIMESPEC.size))
                if not data:
                    selector.unregister(peer)
                    peer.close()
                elif peer in results:
                    results[peer] += data.count(b'"type":"result"')
                elif statuses := data.count(b"status {"):
                    seconds, nanoseconds = TIMESPEC.unpack(stamps[0][2])
                    for tick in range(ticks[peer], ticks[peer] + statuses):
                        arrivals[tick].append(seconds + nanoseconds / 1e9)
                    ticks[peer] += statuses
                    peer.sendall(ORDERS)
        server.check_result(LIVE_TICKS)
    if not all(results.values()):
        raise RuntimeError("a spectator did not see the match to its end")
    return arrivals


def live() -> Iterator[Row]:
    """A tick is as late as its last status. The earliest of all sets the schedule, so drift counts."""
    starts = [
        [time - tick * TICK_SECONDS for time in times] for tick, times in enumerate(arrivals_of_ticks())
    ]
    origin = min(map(min, starts))
    late = quantiles([1e6 * (max(times) - origin) for times in starts], n=100, method="inclusive")[-1]
    measure = f"µs late for 99% of live ticks, with {LIVE_ROBOTS} robots and {SPECTATORS} spectators"
    yield Row(measure, late, "the allowance", ALLOWED_MICROSECONDS, at_most=1)


BENCHMARKS: Benchmarks = {"host-lockstep": lockstep, "host-live": live}
