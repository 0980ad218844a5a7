import html
import importlib.util
import pickle
import random
import re
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
import xxhash
from support import COMMAND, command, every_game

import botyard

GAMBLER = """
import random

def start(info):
    global turns
    turns = 0

def act(obs):
    global turns
    turns += 1
    return {"angle": random.uniform(20, 160), "power": turns % 7 / 15, "log": f"turn {turns}"}
"""


def load(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def gambler(tmp_path):
    (tmp_path / "gambler.py").write_text(GAMBLER)
    return tmp_path / "gambler.py"


@every_game
def test_a_fight_is_the_commands(game):
    bots = ["house:rookie", "house:random"]
    assert botyard.fight(game, bots, seed=2**100) == command("fight", game, *bots, f"--seed={2**100}")


def test_settings_maps_and_flags_are_the_commands(tmp_path):
    (tmp_path / "rules.toml").write_text("max_ticks = 200\n")
    bots = ["house:veteran", "house:rookie"]
    config = {"config": tmp_path / "rules.toml", "map": "open", "team_size": 2, "laser": {"min_power": 0.3}}
    flags = [f"--config={config['config']}", "--map=open", "--team-size=2", "--set=laser.min_power=0.3"]
    assert botyard.fight("laser", bots, 1, **config) == command("fight", "laser", *bots, "--seed=1", *flags)


def test_callables_give_the_results_of_their_files(gambler):
    callers_state = random.getstate()
    ours = botyard.fight("artillery", [load(gambler), load(gambler)], seed=4)
    assert ours == command("fight", "artillery", gambler, gambler, "--seed=4")
    assert "turn 2" in ours.replay.logs[1]
    assert random.getstate() == callers_state


def test_a_tournament_is_the_commands(gambler):
    theirs = command(
        "tournament", "artillery", gambler, "house:rookie", "house:random", "--games=6", "--seed=3"
    )
    for bot in (gambler, load(gambler)):
        assert botyard.tournament("artillery", [bot, "house:rookie", "house:random"], 3, games=6) == theirs


def test_a_comparison_is_the_commands(gambler):
    theirs = command("compare", "artillery", gambler, "house:rookie", "--seed=3", "--margin=100")
    assert botyard.compare("artillery", gambler, "house:rookie", 3, margin=100) == theirs
    ours = botyard.compare("artillery", load(gambler), "house:rookie", 3, margin=100)
    assert ours | {"worst_losses": None} == theirs | {"worst_losses": None}


def test_a_class_has_an_instance_for_each_seat():
    seats = []

    class Sitter:
        def start(self, info):
            self.seat = info["seat"]

        def act(self, obs):
            seats.append(self.seat)
            return {}

    result = botyard.fight("robotank", [Sitter, Sitter], time_limit=0.1)
    assert (seats, [bot["name"] for bot in result["bots"]]) == ([0, 1, 0, 1], ["Sitter", "Sitter#2"])


def test_an_exception_costs_the_turn_and_is_warned_of():
    with pytest.warns(
        RuntimeWarning, match=r"lambda: fault at step 0: crash: KeyError: 'helth' \(test_playing.py"
    ):
        result = botyard.fight("robotank", [lambda obs: obs["helth"], "house:idle"], time_limit=1)
    assert result["bots"][0]["faults"]["crash"] == 20
    with pytest.warns(RuntimeWarning, match="KeyError"):
        botyard.tournament("robotank", [lambda obs: obs["helth"], "house:idle"], games=2, time_limit=1)


def test_a_result_shows_its_replay_and_keeps_names_as_text(tmp_path):
    def act(obs):
        return {}

    act.__name__ = 'x"><img src=x onerror=alert(1)>y'
    shown = botyard.fight("robotank", [act, "house:idle"], time_limit=1)._repr_html_()
    assert re.fullmatch(r'<iframe [^<>]* srcdoc="[^"<>]*"></iframe>', shown)
    assert "onerror" in shown and "<img" not in html.unescape(shown)


def test_a_replay_is_the_commands(tmp_path):
    result = botyard.fight("laser", ["house:rookie", "house:veteran"])
    result.replay.save(tmp_path / "ours")
    command(
        "fight",
        "laser",
        "house:rookie",
        "house:veteran",
        "--seed",
        result["seed"],
        "--replay",
        tmp_path / "theirs",
    )
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
    assert pickle.loads(pickle.dumps(result.replay)).result == pickle.loads(pickle.dumps(result))


INTERRUPTED = {
    "house bots": "botyard.tournament('robotank', ['house:champion'] * 2, games=10**8)",
    "a callable that is stuck": "botyard.fight('robotank', [lambda obs: time.sleep(600), 'house:idle'])",
    "a callable in a series": "botyard.tournament('robotank', [lambda obs: {}, 'house:idle'], games=10**8)",
    "a stuck process": "botyard.fight('robotank', ['cmd:sleep 600', 'house:idle'], timeout=float('inf'))",
    "an opponent": "botyard.Env('artillery', opponent=lambda obs: time.sleep(600)).reset(seed=2)",
}


@pytest.mark.parametrize("call", INTERRUPTED.values(), ids=INTERRUPTED)
def test_ctrl_c_interrupts_and_the_interpreter_lives_on(call):
    program = f"""
import botyard, os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
try:
    while True:
        {call}
except KeyboardInterrupt:
    print(botyard.fight('artillery', ['house:idle'] * 2)['game'])
"""
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert (finished.stdout, finished.returncode) == ("artillery\n", 0), finished.stderr


def test_an_interrupted_run_ends_its_bots(tmp_path):
    slow = f"import os, time\nopen({str(tmp_path)!r} + f'/{{os.getpid()}}.pid', 'w')\n"
    (tmp_path / "slow.py").write_text(slow + "def act(obs):\n    time.sleep(0.1)\n    return {}\n")

    def interrupt(*_):
        if list(tmp_path.glob("*.pid")):
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    with pytest.raises(KeyboardInterrupt):
        botyard.tournament("robotank", [tmp_path / "slow.py", "house:idle"])
    deadline = time.monotonic() + 60
    while any(Path("/proc", file.stem).exists() for file in tmp_path.glob("*.pid")):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_command_serves_the_demo_with_nothing_on_its_path():
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [COMMAND, "demo", "--no-open"]
    with subprocess.Popen(
        arguments, stderr=subprocess.PIPE, text=True, env={"PATH": ""}, preexec_fn=hear_ctrl_c
    ) as demo:
        try:
            url = next(line.split()[-1] for line in demo.stderr if line.startswith("viewer at"))
            page = urllib.request.urlopen(url).read()
        finally:
            demo.send_signal(signal.SIGINT)
    assert b"house:" in page and demo.returncode == -signal.SIGINT


def test_a_section_that_lies_about_its_size_never_reaches_a_notebook(tmp_path):
    botyard.fight("artillery", ["house:rookie", "house:idle"], 1).replay.save(tmp_path / "match.replay")
    content = bytearray((tmp_path / "match.replay").read_bytes())

    def end_of(start):
        return start + 13 + int.from_bytes(content[start + 9 : start + 13], "little")

    block = end_of(12) + 8
    end = end_of(block)
    content[block + 5 : block + 9] = (100).to_bytes(4, "little")
    content[end : end + 8] = xxhash.xxh3_64_intdigest(bytes(content[block:end])).to_bytes(8, "little")
    liar = botyard.Replay.from_bytes(bytes(content))
    with pytest.raises(ValueError, match="it expands past the length that it states"):
        liar._repr_html_()


def test_an_exception_with_no_message_is_told_as_the_command_tells_it():
    def mute(obs):
        raise KeyError

    with pytest.warns(RuntimeWarning, match=r"crash: KeyError \(test_playing.py, line \d+\)"):
        botyard.fight("robotank", [mute, "house:idle"], 1, time_limit=1)
