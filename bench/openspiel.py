"""The yardstick for games of many quick steps: OpenSpiel's `laser_tag`, with random bots in C++."""

import random

from bench.measure import per_cpu_second

NAME = "OpenSpiel `laser_tag` in C++"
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
