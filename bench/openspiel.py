"""The yardstick for games of many quick steps: OpenSpiel's `laser_tag` with random play."""

import random

from bench.measure import per_cpu_second

NAME = "OpenSpiel `laser_tag` in C++"
PYTHON_NAME = "OpenSpiel `laser_tag` from Python, with observation tensors"
ONE_TENSOR_NAME = "the same with one player's tensor"
EPISODES = 1000


def steps_per_cpu_second() -> float:
    import pyspiel

    game = pyspiel.load_game("laser_tag")
    bots = [pyspiel.make_uniform_random_bot(player, random.getrandbits(31)) for player in (0, 1)]

    def play() -> int:
        steps = 0
        for _ in range(EPISODES):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, random.getrandbits(31))
            steps += state.move_number()
        return steps

    return per_cpu_second(play)


def steps_per_cpu_second_from_python(both_tensors: bool = True) -> float:
    """Actions are drawn beforehand. Botyard observes for both seats, and makes features for one."""
    import pyspiel

    game = pyspiel.load_game("laser_tag")
    script = [[random.randrange(game.num_distinct_actions()) for _ in range(2)] for _ in range(1024)]

    def play() -> int:
        steps = 0
        for _ in range(EPISODES // 10):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(random.choice(state.legal_actions()))
                else:
                    state.observation_tensor(0)
                    if both_tensors:
                        state.observation_tensor(1)
                    state.apply_actions(script[steps % 1024])
                    steps += 1
        return steps

    return per_cpu_second(play)
