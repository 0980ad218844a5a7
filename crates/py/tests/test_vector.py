import os
import sys
import threading

import gymnasium
import numpy as np
import pytest
from support import every_game, gym_id

import botyard


def run(envs, steps, seed=11):
    """Every array that the environments give for some fixed random actions."""
    envs.action_space.seed(0)
    seen = [envs.reset(seed=seed)[0].copy()]
    for _ in range(steps):
        *arrays, info = envs.step(envs.action_space.sample())
        seen += [array.copy() for array in (*arrays, info["to_act"])]
    return seen


def assert_same(one, other):
    for ours, theirs in zip(one, other, strict=True):
        np.testing.assert_array_equal(ours, theirs)


def endings(seen):
    return sum(flags.sum() for flags in seen[3::5] + seen[4::5])


@every_game
def test_it_steps_and_resets_as_gymnasiums_own_does(game):
    options = {"opponent": "house:veteran", "frame_skip": 40}
    ours = gymnasium.make_vec(gym_id(game), 3, **options)
    assert isinstance(ours, botyard.VectorEnv)
    seen = run(ours, 400)
    assert endings(seen) >= 3
    assert_same(seen, run(gymnasium.make_vec(gym_id(game), 3, vectorization_mode="sync", **options), 400))


@every_game
@pytest.mark.parametrize("opponent", ["house:rookie", "self"])
def test_threads_change_nothing(game, opponent):
    alone, *together = (run(botyard.make_vec(game, 38, opponent, threads, 25), 60) for threads in (1, 2, 5))
    for seen in together:
        assert_same(seen, alone)


def test_self_play_gives_each_seat_a_row():
    envs, single = botyard.make_vec("laser", 6, "self", teams=3), botyard.parallel_env("laser", teams=3)
    features, _ = envs.reset(seed=20)
    np.testing.assert_array_equal(features[3:], list(single.reset(seed=21)[0].values()))
    envs.action_space.seed(1)
    while single.agents:
        actions = envs.action_space.sample()
        *arrays, _ = envs.step(actions)
        *dicts, _ = single.step(dict(zip(single.agents, actions[3:], strict=True)))
        assert_same([array[3:] for array in arrays], [list(each.values()) for each in dicts])


def test_skipped_frames_repeat_the_action_and_add_up_the_reward():
    quick, slow = (botyard.make_vec("robotank", 8, "house:rookie", frame_skip=skip) for skip in (150, 1))
    quick.reset(seed=1)
    slow.reset(seed=1)
    actions = quick.action_space.sample() * 0.2
    features, reward, *_ = quick.step(actions)
    steps = [slow.step(actions) for _ in range(150)]
    np.testing.assert_array_equal(features, steps[-1][0])
    np.testing.assert_allclose(reward, sum(step[1] for step in steps), atol=1e-5)
    assert reward.any()


def test_the_limit_truncates_and_a_death_terminates():
    for opponent, ending in [("house:idle", (False, True)), ("house:champion", (True, False))]:
        envs = botyard.make_vec("robotank", 1, opponent, frame_skip=10_000)
        envs.reset(seed=1)
        _, _, terminated, truncated, info = envs.step(np.zeros((1, 5)))
        assert (terminated[0], truncated[0], info["to_act"][0]) == (*ending, False)
        assert envs.result(0)["ended"] == ("limit" if truncated[0] else "decided")


@pytest.mark.parametrize("copy", [True, False])
def test_arrays_are_fresh_unless_told_otherwise(copy):
    envs = botyard.make_vec("robotank", 2, copy=copy)
    first, _ = envs.reset()
    one, other = (envs.step(np.ones((2, 5))) for _ in range(2))
    pairs = [(first, one[0]), *zip(one[:4], other[:4], strict=True), (one[4]["to_act"], other[4]["to_act"])]
    assert [np.shares_memory(*pair) for pair in pairs] == [not copy] * 6


def test_a_mask_resets_only_some():
    envs = botyard.make_vec("robotank", 2)
    start, _ = envs.reset(seed=1)
    moved = envs.step(np.ones((2, 5)))[0]
    features, _ = envs.reset(seed=1, options={"reset_mask": np.array([False, True])})
    np.testing.assert_array_equal(features, [moved[0], start[1]])


def test_other_threads_run_during_a_step():
    envs, stepping, witnessed = botyard.make_vec("robotank", 400, frame_skip=2000), threading.Event(), []
    envs.reset()
    actions = np.zeros((400, 5), np.float32)
    witness = threading.Thread(target=lambda: (stepping.wait(), witnessed.append(True)))
    witness.start()
    # The witness now gets the GIL only if it is given up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        stepping.set()
        for _ in range(50):
            if not witnessed:
                envs.step(actions)
        assert witnessed
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_threads_are_found_again_after_a_fork():
    envs = botyard.make_vec("laser", 64, threads=2)
    expected = run(envs, 5)
    if not (child := os.fork()):
        os._exit(int(not np.array_equal(run(envs, 5)[-5], expected[-5])))
    assert os.waitpid(child, 0)[1] == 0
