"""The contest server with 500 teams and a million results, while it plays."""

import contextlib
import itertools
import json
import random
import re
import sqlite3
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from bench.measure import BOTYARD, ROOT, Benchmarks, Row, medians, per_second, tournament

TEAMS = 500
STARTER = (ROOT / "games/artillery/starters/bot.js").read_text()
CONTEST = "api/contests/artillery"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Server:
    url: str
    join_code: str
    game: str
    process: int

    def call(self, path: str, body: bytes | None = None, token: str = "") -> Any:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return json.load(OPENER.open(urllib.request.Request(f"{self.url}/{path}", body, headers)))

    def join(self, name: str) -> str:
        form = {"code": self.join_code, "name": name, "password": "long enough"}
        return str(self.call("api/join", json.dumps(form).encode())["token"])

    def submit(self, token: str, source: str) -> int:
        return int(self.call(f"api/contests/{self.game}/versions?file=bot.js", source.encode(), token)["id"])

    def matches_in(self, seconds: float) -> float:
        before = self.call(f"{CONTEST}/queue")["matches"]
        time.sleep(seconds)
        return float(self.call(f"{CONTEST}/queue")["matches"] - before)


@contextlib.contextmanager
def serving(data: Path, *flags: str, game: str = "artillery") -> Iterator[Server]:
    command = [BOTYARD, "serve", f"--data={data}", "--port=0", f"--games={game}", "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout
            facts = json.loads(process.stdout.readline())
            yield Server(facts["url"], facts["join_code"], game, process.pid)
        finally:
            process.terminate()


def entry(team: int) -> str:
    """The starter, with a gun of its own."""
    return f"{STARTER}\nconst aimed = act;\nact = (obs) => ({{ ...aimed(obs), move: {team / TEAMS} }});"


def never_settle(data: Path, game: str = "artillery") -> None:
    flags = ["--settle-width=10", "--settle-matches=10000000", f"--data={data}"]
    subprocess.run([BOTYARD, "admin", "contest", game, *flags], check=True, stdout=subprocess.DEVNULL)


def add_results(data: Path, count: int) -> None:
    """Made-up results with no replays, stored as the server stores them. Playing them would take hours."""
    with contextlib.closing(sqlite3.connect(data / "botyard.db")) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        versions = [row[0] for row in database.execute("SELECT id FROM versions")]
        (result,) = database.execute("SELECT result FROM matches").fetchone()
        (last,) = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'bouts'").fetchone()
        database.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'bouts'", [count // 2])
        for bout in range(last + 1, last + 1 + count // 2):
            pair = random.sample(versions, 2)
            lead = 6 * (pair[0] - pair[1]) / TEAMS
            wins = [random.random() < 1 / (1 + 2.718**-lead) for _ in range(2)]
            for leg in range(2):
                row = (2 * bout + leg, pair[leg], pair[1 - leg], result)
                database.execute("INSERT INTO matches VALUES (?, 1, 1, ?, ?, 0, 0, ?)", row)
            for (ours, theirs), won in ((pair, wins), (pair[::-1], [not win for win in wins])):
                sides = [(ours, 2 * bout + leg, theirs, "win" if won[leg] else "loss") for leg in range(2)]
                database.executemany("INSERT INTO sides VALUES (1, ?, ?, 1, ?, ?, 0, 0)", sides)
                database.execute(
                    """INSERT INTO tallies VALUES (1, ?1, ?2, ?3, 0, 2 - ?3, 0, 4, 2 * ?3, ?3 * ?3)
                       ON CONFLICT DO UPDATE SET wins = wins + ?3, losses = losses + 2 - ?3,
                       mm = mm + 4, ms = ms + 2 * ?3, ss = ss + ?3 * ?3""",
                    (ours, theirs, sum(won)),
                )


def requests_a_second(url: str, *flags: str) -> float:
    report = subprocess.check_output(["wrk", "-t1", "-c16", "-d2s", *flags, url], text=True)
    if "Non-2xx" in report:
        raise RuntimeError(report)
    return float(re.findall(r"Requests/sec:\s*([\d.]+)", report)[0])


def page_microseconds(server: Server) -> dict[str, float]:
    def once(path: str) -> float:
        began = time.perf_counter()
        OPENER.open(f"{server.url}/{path}").read()
        return 1e6 * (time.perf_counter() - began)

    paths = [f"{CONTEST}/{page}" for page in ("leaderboard", "queue", "matches")]
    paths += ["api/versions/{}", "api/versions/{}/matches?outcome=loss"]
    return {path: median(once(path.format(version)) for version in range(10, 310)) for path in paths}


def seconds_to_a_rank(server: Server, name: str) -> float:
    token, began = server.join(name), time.perf_counter()
    version = server.submit(token, STARTER)
    while not server.call(f"api/versions/{version}")["standing"]:
        time.sleep(0.05)
    return time.perf_counter() - began


def large_ladder() -> Iterator[Row]:
    no_matches = "--free-space=4000000000"
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        data = Path(folder)
        with serving(data) as server:
            while not server.call(f"{CONTEST}/matches"):
                time.sleep(0.1)
        with serving(data, no_matches) as server:
            for team in range(TEAMS):
                server.submit(server.join(f"team {team}"), entry(team))
        pages = []
        for count in (100_000, 900_000):
            add_results(data, count)
            with serving(data, no_matches) as server:
                time.sleep(3)
                pages.append(page_microseconds(server))
        worst = max(pages[0], key=lambda path: pages[1][path] / pages[0][path])
        measure = f"µs for the page that slows most, `{worst}`, at a million results"
        yield Row(measure, pages[1][worst], "at 100,000", pages[0][worst], at_most=1.1)

        never_settle(data)
        with serving(data) as server:
            board = f"{server.url}/{CONTEST}/leaderboard"
            zipped, plain, health = medians(
                lambda: requests_a_second(board, "-H", "Accept-Encoding: gzip"),
                lambda: requests_a_second(board),
                lambda: requests_a_second(f"{server.url}/healthz"),
            )
            yield Row(
                "leaderboards a second, gzipped as for a browser", zipped, "`/healthz`", health, at_least=0.5
            )
            yield Row("leaderboards a second, uncompressed", plain, "`/healthz`", health, at_least=0.5)
            slowest = max(seconds_to_a_rank(server, f"newcomer {number}") for number in range(5))
            yield Row(
                "ms from submitting to a rank, the worst of 5", 1000 * slowest, "10 s", 10_000, at_most=1
            )
            yield throughput(server, data)


def throughput(server: Server, data: Path) -> Row:
    bots = [data / f"team{team}.js" for team in range(0, TEAMS, 50)]
    for team, bot in zip(range(0, TEAMS, 50), bots):
        bot.write_text(entry(team))
    runs = itertools.count()

    def on_its_own() -> float:
        flags = [f"--out={data}/run{next(runs)}", "--replays=all"]
        return float(tournament("artillery", *map(str, bots), *flags, games=10, jobs=2)["matches"])

    def while_paused() -> float:
        subprocess.run([*admin, "--settle-matches=2"], check=True, stdout=subprocess.DEVNULL)
        while server.call(f"{CONTEST}/queue")["booked"]:
            time.sleep(0.2)
        rate = per_second(on_its_own)
        never_settle(data)
        time.sleep(2)
        return rate

    admin = [BOTYARD, "admin", "contest", "artillery", f"--data={data}"]
    ours, theirs = medians(lambda: per_second(lambda: server.matches_in(6)), while_paused)
    return Row("ladder matches a second", ours, "`tournament --replays all`", theirs, at_least=0.8)


BENCHMARKS: Benchmarks = {"ladder": large_ladder}
