"""The assembler CPU beside a Core War machine, and how soon a program is under way."""

import importlib.resources
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.measure import BOTYARD, ROOT, Benchmarks, Row, medians, per_cpu_second, timed

PROGRAMS = ROOT / "bench/assembler_programs"
CYCLES = 1_000_000_000
ROUNDS = 300
MOST_INSTRUCTIONS = 16_384


def exhaust_ma() -> float:
    """It does not say when a warrior died, so only drawn rounds are counted and timed."""
    from exhaust_ma import Core, CoreSettings, Warrior

    settings, folder = CoreSettings(), importlib.resources.files("exhaust_ma") / "exhaust-ma"
    warriors = [Warrior.from_filename(settings, folder / name) for name in ("stalker.rc", "fixed.rc")]
    instructions, seconds = 0, 0.0
    with Core(settings) as core:
        for _ in range(ROUNDS):
            # A positive jitter would put the first warrior at a negative address.
            core.load_warriors(warriors, placement_jitter=-0.9)
            core.load_positions = [
                at + one.warrior_pt.start for at, one in zip(core.load_positions, warriors)
            ]
            started = time.process_time()
            if not core.run().dead:
                seconds += time.process_time() - started
                instructions += len(warriors) * settings.max_cycles
    return instructions / seconds


def instructions(program: Path, cycles: int = CYCLES) -> float:
    command = [BOTYARD, "asm", "run", str(program), f"--cycles={cycles}", "--json"]
    return float(json.loads(subprocess.check_output(command))["instructions"])


def cpu() -> Iterator[Row]:
    programs = sorted(PROGRAMS.glob("*.asm"))
    rates = (partial(per_cpu_second, partial(instructions, program)) for program in programs)
    peer, *ours = medians(exhaust_ma, *rates)
    for program, rate in zip(programs, ours):
        yield Row(
            f"assembler instructions a CPU-second: {program.stem}", rate, "exhaust-ma", peer, at_least=5
        )


def largest_program() -> str:
    """New each time. A quarter of it jumps, calls or returns, and a ninth of its operands are indexed."""

    def line(number: int) -> str:
        d, s = random.choices(["eax", "ebx", "ecx", "edx", "esi", "edi", "a", "b", "v[eax]"], k=2)
        near = min(max(number + random.randint(-20, 20), 0), MOST_INSTRUCTIONS - 1)
        plain = [f"{op} {d}, {s}" for op in ("mov", "mov", "add", "mul", "div", "cmp")]
        flow = [f"jl l{near}", f"call l{random.randrange(MOST_INSTRUCTIONS)}", "ret"]
        return f"l{number}: {random.choice([*plain, *flow, f'push {s}', f'pop {d}', f'sin {d}'])}\n"

    return "dd a, 0\ndd b, 1\ndd v, 0(12222)\n" + "".join(map(line, range(MOST_INSTRUCTIONS)))


def milliseconds(*arguments: str) -> float:
    cost = timed(lambda: len(subprocess.check_output([BOTYARD, *arguments])))
    return 1000 * cost.cpu


def start_up() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "largest.asm")
        program.write_text(largest_program())
        load, fight = medians(
            lambda: milliseconds("asm", "run", str(program), "--cycles=1"),
            lambda: milliseconds("fight", "assembler", "house:champion", "house:veteran"),
        )
    yield Row("CPU ms to load the largest assembler program", load, "a second", 1000, at_most=1)
    yield Row(
        "CPU ms for a `fight` of `champion` and `veteran`", fight, "a tenth of a second", 100, at_most=1
    )


BENCHMARKS: Benchmarks = {"asm": cpu, "asm-start": start_up}
