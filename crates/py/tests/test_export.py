import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from support import command, every_game, play_out, wanderer

import botyard
from botyard._export import MOST_WEIGHTS

FUNCTIONS = {"tanh": np.tanh, "relu": lambda values: np.maximum(values, 0), "linear": lambda values: values}


def network(game, hidden, actions="continuous", activation="tanh"):
    """Random layers, and the policy that they are."""
    description, rng = botyard.describe(game), np.random.default_rng(1)
    counts = list(description.choices.values())
    widths = [
        len(description.features),
        *hidden,
        sum(counts) if actions == "discrete" else len(description.controls),
    ]
    layers = [(rng.normal(0, 2 / np.sqrt(a), (b, a)), rng.normal(0, 0.1, b)) for a, b in pairwise(widths)]

    def policy(values):
        for weight, bias in layers[:-1]:
            values = FUNCTIONS[activation](weight @ values + bias)
        values = layers[-1][0] @ values + layers[-1][1]
        if actions == "discrete":
            return [scores.argmax() for scores in np.split(values, np.cumsum(counts)[:-1])]
        return values

    return layers, policy


@every_game
@pytest.mark.parametrize(("activation", "frame_skip"), [("tanh", 1), ("relu", 3)])
def test_an_exported_network_plays_the_environments_match(game, activation, frame_skip, tmp_path):
    options = {"actions": "discrete", "frame_skip": frame_skip}
    layers, policy = network(game, [13, 6], "discrete", activation)
    bot = botyard.export(game, layers, tmp_path / "learner.wasm", activation=activation, **options)
    episode = play_out(botyard.Env(game, opponent="house:veteran", **options), policy, 6)
    assert command("fight", game, bot, "house:veteran", "--seed=6") == episode | {"repeatable": True}


def test_continuous_controls_agree_to_rounding(tmp_path):
    layers, policy = network("robotank", [30])
    bot = botyard.export(
        "robotank", layers, tmp_path / "learner.wasm", output="tanh", setup={"model": "scout"}
    )
    twin = botyard.Policy(lambda features: np.tanh(policy(features)), setup={"model": "scout"})

    def last_view(player):
        match = botyard.make_vec("robotank", 1, player, frame_skip=30)
        match.reset(seed=1)
        match.step(np.zeros((1, 5)))
        return match.clone_match(0).features(1)

    np.testing.assert_allclose(last_view(bot), last_view(twin), atol=1e-4)
    assert np.abs(last_view(bot) - last_view("house:idle")).max() > 0.1


def test_the_largest_network_answers_within_a_tick_of_laser(tmp_path):
    layers, _ = network("laser", [1024, 44])
    assert 0.95 < sum(weight.size + bias.size for weight, bias in layers) / MOST_WEIGHTS <= 1
    result = botyard.fight(
        "laser", [botyard.export("laser", layers, tmp_path / "large.wasm"), "house:idle"], 1
    )
    assert result["bots"][0]["commands"] == result["steps"]


def test_an_exported_bot_passes_the_check_and_knows_its_game(tmp_path):
    bot = botyard.export("robotank", network("robotank", [])[0], tmp_path / "learner.wasm")
    command("check", "robotank", bot)
    with pytest.warns(RuntimeWarning, match="this network is for robotank"):
        botyard.fight("courier", [bot, "house:idle"], 1)


@every_game
def test_a_policy_is_a_bot(game):
    episode = play_out(botyard.Env(game, opponent="house:veteran", frame_skip=2), wanderer(game), 9)
    bot = botyard.Policy(wanderer(game), frame_skip=2, name="learner")
    assert botyard.fight(game, [bot, "house:veteran"], 9, record=False) == episode


def test_a_policy_in_a_file_is_a_bot_for_the_command(tmp_path):
    (tmp_path / "circle.py").write_text(
        "import botyard\n"
        "policy = botyard.Policy(lambda features: [1, features[0] / 2, 0, 1, 1])\n"
        "start, act = policy.start, policy.act\n"
    )
    episode = play_out(
        botyard.Env("robotank", time_limit=5), lambda features: [1, features[0] / 2, 0, 1, 1], 1
    )
    played = command(
        "fight", "robotank", tmp_path / "circle.py", "house:random", "--seed=1", "--set=time_limit=5"
    )
    assert played["digest"] == episode["digest"]


def test_the_example_trains_plots_and_exports(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "botyard.examples.train", "--seconds=2", f"--out={tmp_path}"], check=True
    )
    assert ElementTree.parse(tmp_path / "learner.svg").find("{*}polyline").get("points")
    learner, _ = command("fight", "robotank", tmp_path / "learner.wasm", "house:rookie")["bots"]
    assert learner["commands"] > 0 and not any(learner["faults"].values())
