"""Each game's starter through every way of playing, as a duel and at the game's largest.

The figure is the CPU for a step, with the setting up of matches. A bot that plays over a socket might be on
another machine, so its own CPU is left out. The yardstick is the C starter over stdio, which `stdio` ties
to a bare client.
"""

import contextlib
import json
import socket
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from bench import hosting, ladder
from bench.matches import GAMES, LARGEST, Match, check_faults, run, starter
from bench.measure import BOTYARD, Benchmarks, Row

LEAST_SECONDS = 0.4
# What an HTTP bot answers, where doing nothing takes more than an empty action.
IDLE_ACTIONS = {"artillery": {"angle": 90, "power": 1}, "courier": {"bid": 1, "drop": []}}


def local(match: Match, bot: str) -> float:
    series = match.series(bot, LEAST_SECONDS)
    return 1e9 * series.cpu / int(series.result["steps"])


def over_http(match: Match) -> float:
    action = IDLE_ACTIONS.get(match.game, {})

    class Bot(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self) -> None:
            message = json.loads(self.rfile.read(int(self.headers["content-length"])))
            replies = {None: action, "turn": {"step": message.get("step"), "action": action}}
            body = json.dumps(replies.get(message.get("type"), {"type": "ready"})).encode()
            self.wfile.write(b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body))

    with ThreadingHTTPServer(("127.0.0.1", 0), Bot) as server:
        server.socket.listen(socket.SOMAXCONN)
        threading.Thread(target=server.serve_forever).start()
        try:
            return local(match, f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()


def hosted(match: Match, way: str, bot: str) -> float:
    flags = [f"--players={match.bots}", "--port=0", "--lockstep", "--no-timeout", "--no-open", "--json"]
    with contextlib.ExitStack() as stack:
        host = hosting.Server([BOTYARD, "host", match.game, *match.flags(), *flags], stack)
        assert host.process.stdout and host.process.stderr
        viewer_port = urlsplit(host.process.stderr.readline().split()[-1]).port
        address = f"ws://127.0.0.1:{viewer_port}" if way == "WebSocket" else f"127.0.0.1:{host.port}"
        connect = [BOTYARD, "connect", match.game, address, bot, f"--team-size={match.team_size}"]
        steps, began, cpu = 0, time.perf_counter(), cpu_so_far(host.process.pid)
        while time.perf_counter() - began < 2 * LEAST_SECONDS:
            clients = [
                subprocess.Popen(
                    [*connect, f"--name={team}"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
                )
                for team in range(match.bots)
            ]
            for client in clients:
                stack.callback(client.kill)
            if any(client.wait() for client in clients):
                raise RuntimeError(f"{connect} failed")
            result = json.loads(host.process.stdout.readline())
            check_faults(result)
            steps += result["steps"]
        return 1e9 * (cpu_so_far(host.process.pid) - cpu) / steps


def cpu_so_far(process: int) -> float:
    """By Linux's numbering of the clock that `clock_getcpuclockid` gives."""
    return time.clock_gettime(~process << 3 | 2)


def on_a_ladder(game: str, data: Path) -> float:
    """Four JavaScript starters play each other and the house bots. Each match is recorded and rated."""

    def steps() -> int:
        with contextlib.closing(sqlite3.connect(data / "botyard.db")) as database:
            return sum(json.loads(row[0])["steps"] for row in database.execute("SELECT result FROM matches"))

    with ladder.serving(data, "--jobs=1", game=game) as server:
        ladder.never_settle(data, game)
        for team in range(4):
            server.submit(server.join(f"team {team}"), f"{starter(game, 'js').read_text()}// {team}")
        time.sleep(1)
        cpu, before = cpu_so_far(server.process), steps()
        time.sleep(10 * LEAST_SECONDS)
        return 1e9 * (cpu_so_far(server.process) - cpu) / (steps() - before)


def c_starter(game: str, folder: Path, target: str) -> str:
    run("new", game, str(folder / target), "--lang=c")
    subprocess.run(["make", "-s", target], cwd=folder / target, check=True)
    return str(folder / target)


def ways(game: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        native, wasm = c_starter(game, folder, "native"), c_starter(game, folder, "wasm")
        bots = {"`house:rookie`": "house:rookie", "wasm": wasm}
        bots |= {"JavaScript": str(starter(game, "js")), "Python": str(starter(game, "py"))}
        if starter(game, "asm").exists():
            bots["assembler"] = str(starter(game, "asm"))
        for bot in bots.values():
            # Compiled code is cached from then on.
            Match(game).fight(bot)
        for size, match in (("a duel", Match(game)), ("its largest", LARGEST[game])):
            measures: dict[str, Callable[[], float]] = {
                way: partial(local, match, bot) for way, bot in bots.items()
            }
            measures["HTTP"] = partial(over_http, match)
            for way in ("WebSocket", "TCP") if game == "courier" else ("WebSocket",):
                measures[way] = partial(hosted, match, way, native)
            if match is not LARGEST[game]:
                measures["a ladder"] = partial(on_a_ladder, game, folder / "data")
            stdio = local(match, native)
            for way, measure in measures.items():
                yield Row(f"CPU ns for a step of {game}, {size}: {way}", measure(), "C over stdio", stdio)


BENCHMARKS: Benchmarks = {f"ways-{game}": partial(ways, game) for game in GAMES}
