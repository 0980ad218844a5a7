"""The rate of JavaScript and wasm bots, and how soon a match between them is under way."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.measure import BOTYARD, ROOT, Benchmarks, Row, medians, per_cpu_second, timed, tournament

os.environ.setdefault("BOTYARD_CACHE", str(ROOT / "target/cache"))
BARE_LOOP = ROOT / "target/release/examples/bare_loop"
SYSTEM_PYTHON = "/usr/bin/python3"
# No bot then misses a tick, so every kind of bot plays the same match.
UNHURRIED = "--set=work_per_tick=1000000000"

SENTRY = """function act(obs) {
  const enemy = obs.tanks.find((tank) => tank.enemy);
  if (!enemy) return { turret: obs.turret + 45 };
  const bearing = (Math.atan2(enemy.y - obs.y, enemy.x - obs.x) * 180) / Math.PI;
  return { turret: Math.round(bearing), fire: obs.charge >= 1 ? 1 : 0 };
}"""
GUNNER = """function act(obs) {
  return { angle: obs.active_bot_id === "left" ? 60 : 120, power: 0.28 + obs.turn_number / 400 };
}"""
# Plays `act` in Node.js, and keeps what it is sent.
RECORDER = """
require("readline").createInterface(process.stdin).on("line", (line) => {
  require("fs").appendFileSync(`${__filename}.jsonl`, `${line}\\n`);
  const { type, step, obs } = JSON.parse(line);
  if (type !== "end") console.log(JSON.stringify(obs ? { step, action: act(obs) } : { type: "ready" }));
});"""


def javascript_in(game: str, handler: str, games: int, *flags: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        script, recorder = Path(folder, "bot.js"), Path(folder, "recorder.cjs")
        script.write_text(handler)
        recorder.write_text(handler + RECORDER)
        flags += (f"--seed={int.from_bytes(os.urandom(8), 'big')}",)
        recorded = tournament(game, *[f"cmd:node {recorder}"] * 2, *flags, games=games)
        messages = Path(f"{recorder}.jsonl")
        turns = messages.read_text().count('"type":"turn"')

        def play() -> int:
            if tournament(game, str(script), str(script), *flags, games=games)["steps"] != recorded["steps"]:
                raise RuntimeError("the sandbox played other matches than those recorded")
            return turns

        play()
        ours, bare = medians(
            lambda: per_cpu_second(play),
            lambda: float(subprocess.check_output([BARE_LOOP, script, messages])),
        )
    return Row(f"JavaScript turns a CPU-second in {game}", ours, "a bare QuickJS loop", bare, at_least=0.7)


def javascript() -> Iterator[Row]:
    yield javascript_in("laser", SENTRY, 10, UNHURRIED)
    yield javascript_in("artillery", GUNNER, 20)


def wasm() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        metered, native = f"{folder}/bot.wasm", f"{folder}/bot"
        build = ["clang", "-O2", str(ROOT / "bench/trivial_bot.c"), "-o"]
        subprocess.run([*build, metered, "--target=wasm32-wasi"], check=True)
        subprocess.run([*build, native], check=True)

        def turns(bot: str, games: int) -> float:
            return 2.0 * float(tournament("laser", bot, bot, UNHURRIED, games=games)["steps"])

        turns(metered, 2)
        ours, piped = medians(
            lambda: per_cpu_second(lambda: turns(metered, 60)),
            lambda: per_cpu_second(lambda: turns(native, 20)),
        )
    yield Row("a trivial wasm bot's turns a CPU-second", ours, "the same C over a pipe", piped, at_least=3)


def microseconds(*command: str) -> float:
    def runs() -> int:
        for _ in range(20):
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return 20

    cost = timed(runs)
    return 1e6 * cost.wall / cost.count


def start_up() -> Iterator[Row]:
    bots = [str(ROOT / "games/laser/starters" / name) for name in ("bot.js", "worker.js")]
    fight = (BOTYARD, "fight", "laser", *bots, "--set=max_ticks=1")
    microseconds(*fight)
    ours, python = medians(lambda: microseconds(*fight), lambda: microseconds(SYSTEM_PYTHON, "-c", "pass"))
    yield Row("µs for a one-tick `fight` of two `.js` bots", ours, "`python3 -c pass`", python, at_most=3)


BENCHMARKS: Benchmarks = {"javascript": javascript, "wasm": wasm, "js-start": start_up}
