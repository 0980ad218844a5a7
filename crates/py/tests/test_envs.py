import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from support import command, every_game, gym_id, play_out, wanderer

import botyard

both_kinds = pytest.mark.parametrize("actions", ["continuous", "discrete"])


@every_game
@both_kinds
@pytest.mark.filterwarnings("error")
def test_gymnasium_finds_nothing_to_warn_of(game, actions):
    check_env(gymnasium.make(gym_id(game), actions=actions).unwrapped)


@every_game
@both_kinds
@pytest.mark.filterwarnings("ignore:Action space for each agent probably should be")
def test_pettingzoos_own_tests_pass(game, actions):
    api_test(botyard.env(game, actions=actions), num_cycles=300)
    seed_test(lambda: botyard.env(game, actions=actions), num_cycles=100)
    parallel_api_test(botyard.parallel_env(game, actions=actions), num_cycles=300)
    parallel_seed_test(lambda: botyard.parallel_env(game, actions=actions), num_cycles=100)


@every_game
@pytest.mark.parametrize(("seat", "actions"), [(0, "continuous"), (1, "discrete")])
def test_an_episode_is_the_match_that_the_command_plays(game, seat, actions, tmp_path):
    policy, bot = wanderer(game, actions), tmp_path / "learner.js"
    bot.write_text(policy.javascript)
    env = gymnasium.make(gym_id(game), opponent="house:veteran", seat=seat, actions=actions)
    bots = [bot, "house:veteran"][:: -1 if seat else 1]
    assert play_out(env, policy, 7) == command("fight", game, *bots, "--seed=7") | {"repeatable": False}


@every_game
def test_every_seat_at_once_is_that_match_too(game, tmp_path):
    policy, bot = wanderer(game), tmp_path / "learner.js"
    bot.write_text(policy.javascript)
    env = botyard.parallel_env(game)
    features, infos = env.reset(seed=8)
    while env.agents:
        actions = {agent: policy(features[agent]) for agent in env.agents if infos[agent]["to_act"]}
        features, _, _, _, infos = env.step(actions)
    assert infos["seat_0"]["result"]["digest"] == command("fight", game, bot, bot, "--seed=8")["digest"]


def test_a_game_needs_no_python_of_its_own():
    check_env(botyard.Env("gems"), skip_render_check=True)
    parallel_api_test(botyard.parallel_env("gems"), num_cycles=100)
    envs, gathered = botyard.make_vec("gems", 8, opponent="house:idle"), 0
    features, _ = envs.reset(seed=1)
    for _ in range(100):
        features, rewards, *_ = envs.step(features[:, :2] * 3)  # toward the nearest gem
        gathered += rewards
    assert gathered.min() > 0.5


def test_a_waiting_seats_action_is_ignored():
    def digest(while_waiting):
        env, movers = botyard.parallel_env("artillery"), set()
        _, infos = env.reset(seed=1)
        while env.agents:
            (mover,) = (agent for agent in env.agents if infos[agent]["to_act"])
            movers.add(mover)
            *_, infos = env.step(
                {agent: np.full(12, 0.1 if agent == mover else while_waiting) for agent in env.agents}
            )
        assert len(movers) == 2
        return infos["seat_0"]["result"]["digest"]

    assert digest(-1) == digest(np.nan)


def test_teams_and_crowds_are_seated_as_in_the_command(tmp_path):
    policy, bot = wanderer("laser"), tmp_path / "learner.js"
    bot.write_text(policy.javascript)
    opponents = ["house:rookie", "house:random"]
    env = botyard.Env(
        "laser", opponent=opponents, team_size=2, seat=3, teammate=bot, map="open", max_ticks=300
    )
    flags = ["--team-size=2", "--map=open", "--set=max_ticks=300", "--seed=2"]
    played = command("fight", "laser", "house:rookie", bot, "house:random", *flags)
    assert play_out(env, policy, 2)["digest"] == played["digest"]


def test_an_assembler_program_is_an_opponent(tmp_path):
    command("new", "assembler", tmp_path / "mine", "--lang=asm")
    env = gymnasium.make("botyard/assembler-v1", opponent=tmp_path / "mine")
    assert [bot["rank"] for bot in play_out(env, lambda _: [0, -1] + [0] * 8, 1)["bots"]] == [2, 1]


def test_an_opponent_that_cannot_start_is_an_error_and_one_that_stumbles_is_warned_of(tmp_path):
    (tmp_path / "broken.js").write_text("function act( {")
    with pytest.raises(RuntimeError, match="broken could not start: SyntaxError"):
        botyard.Env("robotank", opponent=tmp_path / "broken.js").reset()
    with pytest.warns(RuntimeWarning, match="fault at step 0: crash: KeyError"):
        play_out(botyard.Env("robotank", opponent=lambda obs: obs["no"], time_limit=1), lambda _: [0] * 5, 1)


@every_game
def test_with_skipped_frames_every_seat_plays_as_its_policy_would(game):
    policy, env = wanderer(game), botyard.env(game, frame_skip=3)
    env.reset(seed=2)
    for _ in env.agent_iter():
        features, _, terminated, truncated, info = env.last()
        assert info["to_act"] or terminated or truncated
        env.step(policy(features) if info["to_act"] else None)
    bots = [botyard.Policy(policy, frame_skip=3)] * 2
    assert info["result"]["digest"] == botyard.fight(game, bots, 2, record=False)["digest"]


def test_agents_in_turn_earn_what_they_earn_together():
    policy, in_turn, together = (
        wanderer("robotank"),
        botyard.env("robotank"),
        botyard.parallel_env("robotank"),
    )
    in_turn.reset(seed=4)
    earned = dict.fromkeys(in_turn.agents, 0.0)
    for agent in in_turn.agent_iter():
        features, reward, *_, info = in_turn.last()
        earned[agent] += reward
        in_turn.step(policy(features) if info["to_act"] else None)
    (features, _), expected = together.reset(seed=4), dict.fromkeys(earned, 0.0)
    while together.agents:
        features, rewards, *_ = together.step({agent: policy(seen) for agent, seen in features.items()})
        expected = {agent: total + rewards[agent] for agent, total in expected.items()}
    assert earned == pytest.approx(expected) and any(earned.values())


def test_damage_is_rewarded_though_the_bot_is_not_told_of_it():
    match = botyard.Match("assembler", 1, reward={"damage_taken": 0, "contact": 0, "win": 0})
    one, other = (complex(seen["x"], seen["y"]) for seen in map(match.observation, (0, 1)))
    toward, earned = np.degrees(np.angle(other - one)), 0.0
    while not match.is_over:
        seen = match.observation(0)
        distance = abs(other - complex(seen["x"], seen["y"]))
        shot = {"speed": 0, "fire": {"direction": toward, "range": distance}}
        earned += match.step({0: shot if distance < 400 else {"drive": toward, "speed": 20}, 1: {}})[0]
    assert seen["dealt"] == 0 and earned > 1


def test_the_reward_is_the_weighted_sum_of_its_parts():
    def total(**weights):
        reward = dict.fromkeys(botyard.describe("robotank").reward, 0) | weights
        env = gymnasium.wrappers.RecordEpisodeStatistics(
            botyard.Env("robotank", opponent="house:rookie", reward=reward)
        )
        env.reset(seed=3)
        while "episode" not in (info := env.step(np.zeros(5))[-1]):
            pass
        return info["episode"]["r"]

    assert total(win=1) == -1
    assert total(own_damage=1) == pytest.approx(-1)
    assert total(win=2, own_damage=0.5, damage_dealt=9) == pytest.approx(-2.5)


def test_a_setup_is_the_learners_loadout():
    features, _ = botyard.Env("laser", setup={"engine": 5, "laser": 1, "shield": 3, "sensor": 3}).reset()
    named = dict(zip(botyard.describe("laser").features, features, strict=True))
    assert (named["own.engine_rating"], named["own.laser_rating"]) == pytest.approx((1, 0.2))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_with_its_opponent(duplicate):
    env = botyard.Env("robotank", opponent="house:veteran")
    env.reset(seed=4)
    env.reset()
    for _ in range(50):
        env.step(env.action_space.sample())
    twin = duplicate(env)
    assert play_on(twin) == play_on(env)
    assert twin.reset()[0].tolist() == env.reset()[0].tolist()


def play_on(env):
    while "result" not in (info := env.step(np.full(5, 0.3))[-1]):
        pass
    return info["result"]


def test_an_episode_can_be_recorded(tmp_path):
    env = botyard.Env("laser", opponent="house:rookie", record=True)
    result = play_out(env, wanderer("laser"), 5)
    env.replay().save(tmp_path / "episode.replay")
    assert botyard.Replay.read(tmp_path / "episode.replay").result == result
    command("replay", "verify", tmp_path / "episode.replay")


@every_game
def test_frames_show_each_team_and_change(game):
    env = gymnasium.make(gym_id(game), render_mode="rgb_array", opponent="house:rookie", frame_skip=10)
    env.reset(seed=1)
    first = env.render()
    env.step(wanderer(game)(np.ones(1)))
    assert first.dtype == np.uint8 and max(first.shape) == 512
    assert (first == (0xE6, 0x9F, 0x00)).all(axis=2).any()
    assert env.render().shape == first.shape and (env.render() != first).any()
