import numpy as np
import pytest
from support import every_game, wanderer

import botyard


def finish(match, policy):
    while not match.is_over:
        match.step({seat: policy(match.features(seat)) for seat in match.to_act})
    return match.result


@every_game
def test_a_clone_goes_on_alike_and_leaves_its_match_alone(game):
    match, policy = botyard.Match(game, seed=3), wanderer(game)
    match.step({seat: policy(match.features(seat)) for seat in match.to_act})
    before = match.result, match.features(0).tolist()
    cloned = finish(match.clone(), policy)
    assert (match.result, match.features(0).tolist()) == before
    assert finish(match, policy) == cloned


def test_a_bots_own_observations_and_actions_give_its_match():
    def act(obs):
        return {"angle": 30 + 4 * obs["turn_number"], "power": 0.3}

    match = botyard.Match("artillery", seed=5)
    while not match.is_over:
        match.step({seat: act(match.observation(seat)) for seat in match.to_act})
    assert match.result["digest"] == botyard.fight("artillery", [act, act], seed=5)["digest"]


def test_a_search_through_clones_beats_the_rookie():
    env = botyard.Env("artillery", opponent="house:rookie")
    shots = [
        [angle, power, 0, 1] + [-1] * 8 for angle in (-0.5, -0.3) for power in np.linspace(-0.1, 0.5, 60)
    ]
    _, info = env.reset(seed=1)
    while "result" not in info:
        root = env.clone_match()
        *_, info = env.step(max(shots, key=lambda shot: root.clone().step({0: shot})[0]))
    assert [bot["rank"] for bot in info["result"]["bots"]] == [1, 2]


def test_a_match_of_a_vector_can_be_cloned():
    envs = botyard.make_vec("laser", 3)
    features, _ = envs.reset(seed=1)
    match = envs.clone_match(2)
    assert (match.seats, match.result["seed"], match.brief(1)["team"]) == (2, "3", 1)
    np.testing.assert_array_equal(match.features(0), features[2])


def test_a_finished_match_takes_no_more_steps():
    match = botyard.Match("robotank", time_limit=0.1, frame_skip=9)
    match.step({0: {}, 1: {}})
    assert match.clone().is_over
    with pytest.raises(RuntimeError, match="the match is over"):
        match.step({0: {}, 1: {}})
