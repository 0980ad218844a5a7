"""Courier's champion beside a yardstick: alone on fixed scenarios, and in duels.

The yardstick is `house:radical`. To use Team Radical Too's 2002 program instead, if you have it:

    python3 -m bench.courier_bots --opponent PATH/runme --keep FOLDER
"""

import argparse
import json
import os
import re
import select
import shlex
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean

from bench.measure import BOTYARD, Benchmarks, Row

HOST = "127.0.0.1"

# Makes the command line of a client, given the port.
Client = Callable[[int], list[str]]


@dataclass(frozen=True)
class Scenario:
    kind: str
    side: int
    bases: int
    packages: int
    destinations: int  # At 0, each package has its own.
    capacity: int
    money: int

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.side}-{'few' if self.destinations else 'many'}"

    def generator_flags(self) -> list[str]:
        settings = {"width": self.side, "height": self.side, "bases": self.bases}
        settings |= {"package_count": self.packages, "destinations": self.destinations}
        return [f"--set={key}={value}" for key, value in settings.items()]

    def robot_flags(self) -> list[str]:
        return [f"--capacity={self.capacity}", f"--money={self.money}"]


# Held out: these were fixed before the champion was written. Tune on other sizes and seeds.
SOLO_SEED = 20020830
SOLO = [
    Scenario("open", 20, 3, 600, 4, 50, 600),
    Scenario("maze", 41, 5, 600, 6, 50, 2000),
    Scenario("rooms", 100, 5, 2000, 8, 100, 2500),
    Scenario("islands", 200, 7, 3000, 10, 100, 3500),
    Scenario("fractal", 250, 5, 3000, 8, 200, 4000),
    Scenario("open", 1000, 6, 10_000, 10, 200, 6000),
    Scenario("islands", 20, 3, 600, 0, 50, 600),
    Scenario("rooms", 50, 5, 1500, 0, 100, 1500),
    Scenario("maze", 101, 7, 2000, 0, 100, 3000),
    Scenario("open", 300, 5, 5000, 0, 200, 3000),
    Scenario("rooms", 1000, 6, 10_000, 0, 100, 5000),
    Scenario("fractal", 1000, 5, 10_000, 0, 200, 8000),
]
DUEL_SEED = 20020902
DUELS_EACH = 14
DUELS = [
    Scenario("islands", 17, 5, 25, 0, 50, 5000),
    Scenario("islands", 29, 4, 40, 6, 100, 1000),
    Scenario("open", 15, 3, 31, 0, 50, 1000),
    Scenario("open", 25, 6, 200, 8, 60, 250),
    Scenario("maze", 15, 5, 25, 0, 50, 1000),
    Scenario("maze", 21, 4, 30, 4, 80, 600),
    Scenario("rooms", 21, 5, 35, 0, 50, 2000),
    Scenario("rooms", 28, 2, 120, 6, 100, 300),
]


@dataclass
class Run:
    """One client's game alone. The costs are the client's, without the host's."""

    score: int = 0
    turns: int = 0
    cpu_ms: float = 0
    slowest_move_ms: float = 0
    peak_kb: int = 0


def house(name: str) -> Client:
    return lambda port: [BOTYARD, "connect", "courier", f"{HOST}:{port}", f"house:{name}"]


def note_costs(process: int, run: Run) -> None:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    cpu_ms = (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")
    run.slowest_move_ms = max(run.slowest_move_ms, cpu_ms - run.cpu_ms)
    run.cpu_ms = cpu_ms
    if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text()):
        run.peak_kb = int(peak[1])


def relay(client: Client, host_port: int) -> Run:
    """Stands between a client and the host, to read the client's costs at each of its moves."""
    run = Run()
    with socket.create_server((HOST, 0)) as door:
        door.settimeout(60)
        command = client(door.getsockname()[1])
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            with door.accept()[0] as robot, socket.create_connection((HOST, host_port)) as host:
                for end in (robot, host):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while data := (speaker := select.select([robot, host], [], [])[0][0]).recv(1 << 16):
                    if speaker is robot:
                        note_costs(process.pid, run)
                    (host if speaker is robot else robot).sendall(data)
        finally:
            process.kill()
            process.wait()
    return run


def play_alone(client: Client, stem: Path, flags: list[str]) -> Run:
    command = [BOTYARD, "host", "courier", "--one=1", "--port=0", "--viewer-port=0", "--no-open", "--json"]
    command += [f"--map={stem}.map", f"--packages={stem}.packs", "--no-timeout", "--seed=1", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as host:
        try:
            assert host.stderr
            address = next(line for line in host.stderr if line.startswith("listening on"))
            run = relay(client, int(address.rpartition(":")[2]))
            result = json.loads(host.communicate()[0])
        finally:
            host.kill()
    if fault := result["bots"][0].get("first_fault"):
        raise RuntimeError(f"{stem.name}: {fault}")
    run.score, run.turns = result["bots"][0]["score"], result["steps"]
    return run


def write_files(scenario: Scenario, folder: Path) -> Path:
    stem = folder / scenario.name
    if not stem.with_suffix(".packs").exists():
        command = [BOTYARD, "map", "courier", scenario.kind, f"--seed={SOLO_SEED}", f"--out={stem}"]
        subprocess.run([*command, *scenario.generator_flags()], check=True, capture_output=True)
    return stem


def yardstick_run(client: Client, name: str, scenario: Scenario, folder: Path) -> Run:
    """The 2002 program takes minutes, so its results are kept beside the files that they are for."""
    kept = folder / f"{scenario.name}.{name}.json"
    if not kept.exists():
        run = play_alone(client, write_files(scenario, folder), scenario.robot_flags())
        kept.write_text(json.dumps(asdict(run)))
    return Run(**json.loads(kept.read_text()))


def solo(yardstick: Client, name: str, folder: Path) -> Iterator[Row]:
    pairs = []
    for scenario in SOLO:
        theirs = yardstick_run(yardstick, name, scenario, folder)
        ours = play_alone(house("champion"), write_files(scenario, folder), scenario.robot_flags())
        pairs.append((ours, theirs))
        yield Row(f"champion's score alone on {scenario.name}", ours.score, name, theirs.score, at_least=0.97)
    our_mean, their_mean = (geometric_mean(run.score for run in runs) for runs in zip(*pairs))
    # The targets for the mean and for CPU time are set against the 2002 program alone.
    is_house = name == "radical"
    yield Row("the geometric mean of those", our_mean, name, their_mean, at_least=1 if is_house else 1.4)
    if not is_house:
        our_cpu, their_cpu = (sum(run.cpu_ms for run in runs) for runs in zip(*pairs))
        yield Row("its CPU time over them, in ms", our_cpu, name, their_cpu, at_most=0.1)
    slowest = max(ours.slowest_move_ms for ours, _ in pairs)
    yield Row("its slowest move, in ms of CPU", slowest, "the contest's limit", 1000, at_most=1)
    peak = max(ours.peak_kb for ours, _ in pairs)
    yield Row("its peak memory, in kB", peak, "the contest's limit", 64 << 10, at_most=1)


def duels(opponent: str, name: str) -> Iterator[Row]:
    wins = 0
    for scenario in DUELS:
        command = [BOTYARD, "tournament", "courier", "house:champion", opponent, f"--map={scenario.kind}"]
        command += [f"--games={DUELS_EACH}", f"--seed={DUEL_SEED}", "--jobs=1", "--json"]
        command += scenario.generator_flags() + scenario.robot_flags()
        standings = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)[
            "standings"
        ]
        if faults := [bot["first_fault"] for bot in standings if "first_fault" in bot]:
            raise RuntimeError(f"{scenario.name}: {faults}")
        ours = next(bot for bot in standings if bot["name"] == "house:champion")
        print(f"{scenario.name}: won {ours['wins']}, drew {ours['draws']}", file=sys.stderr)
        wins += ours["wins"]
    yield Row(f"champion's wins against {name}", wins, "duels", DUELS_EACH * len(DUELS), at_least=0.8)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from solo(house("radical"), "radical", Path(folder))
    yield from duels("house:radical", "radical")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the champion against the 2002 program.")
    parser.add_argument("--opponent", type=Path, required=True, help="the 2002 program, `runme`")
    parser.add_argument("--keep", type=Path, required=True, help="a folder for scenarios and its results")
    parser.add_argument("--only", choices=["solo", "duels"])
    arguments = parser.parse_args()
    arguments.keep.mkdir(parents=True, exist_ok=True)
    program, name = [str(arguments.opponent.resolve()), "-m", "100"], "Radical Too"
    if arguments.only != "duels":
        for row in solo(lambda port: [*program, HOST, str(port)], name, arguments.keep):
            print(row, flush=True)
    if arguments.only != "solo":
        print(*duels(f"dial:{shlex.join(program)} {{host}} {{port}}", name))


BENCHMARKS: Benchmarks = {"courier-bots": run}

if __name__ == "__main__":
    main()
