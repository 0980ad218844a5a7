import pickle
import re

import numpy as np
import pytest

import botyard

IDLERS = ["house:idle", "house:idle"]
ZEROS = (np.zeros((5, 39)), np.zeros(5))


def started(envs):
    envs.reset(seed=1)
    return envs


def vector(**options):
    return started(botyard.make_vec("robotank", 2, **options))


MISTAKES = {
    "did you mean `laser`": lambda: botyard.make_vec("lazer", 1),
    "unknown setting `time_limt` (did you mean `time_limit`?)": lambda: botyard.env("robotank", time_limt=3),
    "`time_limit` must be 0.1 to 3600, not nan": lambda: botyard.fight("robotank", IDLERS, time_limit=np.nan),
    "the setting `width` cannot be a object": lambda: botyard.fight("robotank", IDLERS, width=object()),
    "`seed`": lambda: botyard.fight("robotank", IDLERS, seed=-1),
    "`games`": lambda: botyard.tournament("robotank", IDLERS, games=0),
    "there is no map or file `nowhere`": lambda: botyard.Match("laser", map="nowhere"),
    "did you mean `rookie`": lambda: vector(opponent="house:rooky"),
    "expected a list of bots": lambda: botyard.fight("robotank", "house:idle"),
    "a bot is a name": lambda: botyard.fight("robotank", [3, "house:idle"]),
    "takes 2 bots, not 3": lambda: botyard.parallel_env("artillery", teams=3),
    "takes no callable": lambda: botyard.compare("robotank", dict, "house:idle", out="results"),
    "cannot be confined": lambda: botyard.fight("robotank", [print, "house:idle"], confine=True),
    "`num_envs` must be 1 to 65536": lambda: botyard.make_vec("laser", 10**12),
    "must be a multiple of 2": lambda: botyard.make_vec("laser", 3, "self"),
    "`threads` must be 1 to": lambda: vector(threads=0),
    "did you mean `frame_skip`": lambda: vector(frameskip=2),
    "`reward` must be a dict": lambda: vector(reward=abs),
    "a Match cannot be pickled": lambda: pickle.dumps(botyard.Match("laser")),
    "`frame_skip` must be a whole number": lambda: vector(frame_skip=1.5),
    "`seat` must be 0 to 1": lambda: vector(seat=2),
    "`actions` must be 'continuous' or 'discrete'": lambda: vector(actions="box"),
    "`render_mode` must be": lambda: vector(render_mode="human"),
    "the reward has no part `wins` (did you mean `win`?)": lambda: vector(reward={"wins": 1}),
    "the weight of `win` is NaN": lambda: vector(reward={"win": np.nan}),
    "`setup`: unknown field `modle`": lambda: vector(setup={"model": "scout", "modle": 1}),
    "call reset()": lambda: botyard.make_vec("robotank", 2).step(np.zeros((2, 5))),
    "a seed for each of 2 matches": lambda: vector().reset(seed=[1]),
    "expected actions of shape (2, 5), not (5, 2)": lambda: vector().step(np.zeros((5, 2))),
    "environment 1: `radar` is NaN": lambda: vector().step([[0] * 5, [0, 0, 0, np.nan, 0]]),
    "environment 0: `fire` is -inf": lambda: vector().step([[0, 0, 0, 0, -np.inf], [0] * 5]),
    "an action is made of numbers": lambda: vector().step([["a"] * 5] * 2),
    "`fire` must be 0 to 1, not 2": lambda: vector(actions="discrete").step([[2] * 5] * 2),
    "`gun` is nan": lambda: vector(actions="discrete").step([[0, 0, np.nan, 0, 0]] * 2),
    "shape (5,), not (4,)": lambda: started(botyard.Env("robotank")).step(np.zeros(4)),
    "seat 1 is to act, and has no action": lambda: started(botyard.parallel_env("laser")).step(
        {"seat_0": {}}
    ),
    "there is no agent 'player_0'": lambda: started(botyard.parallel_env("laser")).step({"player_0": {}}),
    "seat 0: unknown field `fier`": lambda: botyard.Match("robotank").step({0: {"fier": True}, 1: {}}),
    "seat 1: gun: a number is NaN": lambda: botyard.Match("robotank").step({0: {}, 1: {"gun": np.nan}}),
    "`record=True`": lambda: vector().replay(0),
    "layer 0 takes 39 numbers": lambda: botyard.export("robotank", [(ZEROS[0].T, ZEROS[1])], "bot.wasm"),
    "must give 54 numbers": lambda: botyard.export("robotank", [ZEROS], "bot.wasm", actions="discrete"),
    "layer 0 holds a NaN": lambda: botyard.export("robotank", [(ZEROS[0] + np.nan, ZEROS[1])], "bot.wasm"),
    "not a Botyard replay": lambda: botyard.Replay.read(__file__),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_named(cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((ValueError, TypeError, RuntimeError), match=re.escape(cause)):
        MISTAKES[cause]()
    assert not list(tmp_path.iterdir())


def test_a_refused_step_changes_nothing():
    refused, untouched = vector(), vector()
    with pytest.raises(ValueError, match="NaN"):
        refused.step([[1] * 5, [np.nan] * 5])
    np.testing.assert_array_equal(refused.step(np.ones((2, 5)))[0], untouched.step(np.ones((2, 5)))[0])


def test_controls_beyond_their_range_count_as_its_ends():
    np.testing.assert_array_equal(vector().step(np.full((2, 5), 7))[0], vector().step(np.ones((2, 5)))[0])
