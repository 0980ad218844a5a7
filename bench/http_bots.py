"""Calls a second to one FastAPI bot, from Botyard, from a bare client and from kaggle-environments."""

import contextlib
import http.client
import io
import socket
import subprocess
import sys
import time
from collections.abc import Iterator

from bench.measure import ROOT, Benchmarks, Row, medians, per_second, tournament

HOST = "127.0.0.1"
GAMES = 100


@contextlib.contextmanager
def fastapi_bot() -> Iterator[int]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "bench.fastapi_bot:app", f"--host={HOST}", f"--port={port}"]
    with subprocess.Popen([*command, "--log-level=error"], cwd=ROOT) as server:
        try:
            while server.poll() is None and not is_listening(port):
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def botyard_calls(url: str) -> float:
    return float(tournament("artillery", url, url, games=GAMES)["steps"])


def recorded_requests(port: int) -> list[bytes]:
    botyard_calls(f"http://{HOST}:{port}/record")
    connection = http.client.HTTPConnection(HOST, port)
    connection.request("GET", "/recorded")
    head = (
        b"POST / HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n"
    )
    return [head % len(body) + body for body in connection.getresponse().read().split(b"\n")]


def bare_calls(port: int, requests: list[bytes]) -> int:
    """Ready-made bytes on one socket, and no parsing of the reply."""
    with socket.create_connection((HOST, port)) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for request in requests:
            connection.sendall(request)
            while not (reply := connection.recv(4096)).endswith(b"}"):
                if not reply:
                    raise ConnectionError("the bot hung up")
    return len(requests)


def run() -> Iterator[Row]:
    with contextlib.redirect_stdout(io.StringIO()):
        import kaggle_environments

    with fastapi_bot() as port:
        url, requests = f"http://{HOST}:{port}/", recorded_requests(port)

        def kaggle_calls() -> int:
            steps = kaggle_environments.make("rps", {"episodeSteps": 200}).run([url, url])
            if any(agent.status != "DONE" for agent in steps[-1]):
                raise RuntimeError(f"kaggle-environments did not finish its match: {steps[-1]}")
            return 2 * (len(steps) - 1)

        ours, bare, kaggle = medians(
            lambda: per_second(lambda: botyard_calls(url)),
            lambda: per_second(lambda: bare_calls(port, requests)),
            lambda: per_second(kaggle_calls),
        )
    yield Row("calls a second to a FastAPI bot", ours, "a bare keep-alive client", bare, at_least=0.8)
    yield Row("calls a second to a FastAPI bot", ours, "kaggle-environments", kaggle, at_least=10)


BENCHMARKS: Benchmarks = {"http": run}
