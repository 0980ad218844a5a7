"""The Python package, as a researcher calls it: default settings, fresh arrays, random actions."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import botyard
from bench import openspiel, pufferlib
from bench.measure import Benchmarks, Row, medians, per_cpu_second, per_second, tournament

SECONDS = 0.6
SCRIPT_STEPS = 64


def repeating(step: Callable[[], int]) -> Callable[[], float]:
    def work() -> float:
        count, end = 0, time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            count += step()
        return count

    return work


def vector(game: str, num_envs: int, threads: int = 1) -> Callable[[], float]:
    """Actions are drawn beforehand. The matches have played a while, so that they do not all end together."""
    envs = botyard.make_vec(game, num_envs, threads=threads)
    script = [envs.action_space.sample() for _ in range(SCRIPT_STEPS)]
    envs.reset()

    def run_script() -> int:
        for actions in script:
            envs.step(actions)
        return SCRIPT_STEPS * num_envs

    work = repeating(run_script)
    work()
    return work


def vectors() -> Iterator[Row]:
    for game in botyard.games():
        for num_envs in (1, 64, 4096):
            ours = partial(per_cpu_second, vector(game, num_envs))
            measure = f"{game} steps a CPU-second, {num_envs} environments"
            has_target = game in ("laser", "robotank") and num_envs > 1
            yardsticks: dict[str, Callable[[], float]] = {
                openspiel.PYTHON_NAME: openspiel.steps_per_cpu_second_from_python
            }
            if has_target:
                one_tensor = partial(openspiel.steps_per_cpu_second_from_python, both_tensors=False)
                yardsticks[openspiel.ONE_TENSOR_NAME] = one_tensor
            if has_target and pufferlib.is_at_hand():
                yardsticks[pufferlib.NAME] = pufferlib.steps_per_cpu_second
            rate, *theirs = medians(ours, *yardsticks.values())
            for name, their_rate in zip(yardsticks, theirs, strict=True):
                target = 20 if has_target and name == openspiel.PYTHON_NAME else 0
                yield Row(measure, rate, name, their_rate, at_least=target)


def threads() -> Iterator[Row]:
    for game in botyard.games():
        two, one = medians(*(partial(per_second, vector(game, 4096, threads)) for threads in (2, 1)))
        yield Row(f"{game} steps a second, 4096 environments on two threads", two, "one thread", one, 1.7)


def single() -> Iterator[Row]:
    env, parallel, match = (
        botyard.Env("robotank"),
        botyard.parallel_env("robotank"),
        botyard.Match("robotank"),
    )
    action = env.action_space.sample()

    def episode() -> int:
        env.reset()
        steps = 1
        while "result" not in env.step(action)[-1]:
            steps += 1
        return steps

    def parallel_episode() -> int:
        parallel.reset()
        steps, actions = 0, dict.fromkeys(parallel.agents, action)
        while parallel.agents:
            parallel.step(actions)
            steps += 1
        return steps

    def look_ahead() -> int:
        match.clone().step({0: action, 1: action})
        return 1

    ways = {"Gymnasium": episode, "PettingZoo": parallel_episode, "a clone each": look_ahead}
    for name, step in ways.items():
        ours, theirs = medians(
            partial(per_cpu_second, repeating(step)), openspiel.steps_per_cpu_second_from_python
        )
        yield Row(f"RoboTank steps a CPU-second, {name}", ours, openspiel.PYTHON_NAME, theirs)


def series() -> Iterator[Row]:
    bots = ["house:random", "house:random"]
    ours, theirs = medians(
        lambda: per_cpu_second(lambda: botyard.tournament("robotank", bots, games=2000, jobs=1)["steps"]),
        lambda: per_cpu_second(lambda: tournament("robotank", *bots, games=2000)["steps"]),
    )
    yield Row("RoboTank steps a CPU-second in `botyard.tournament`", ours, "the command", theirs)
    fights = per_cpu_second(repeating(lambda: botyard.fight("robotank", bots)["steps"]))
    yield Row("the same in `botyard.fight`", fights, "the command's tournament", theirs)


BENCHMARKS: Benchmarks = {
    "python": vectors,
    "python-threads": threads,
    "python-single": single,
    "python-series": series,
}
