"""Trains a RoboTank policy from nothing, plots its learning curve, and exports it as a bot.

    python -m botyard.examples.train [--seconds 60] [--out DIR]

The method is an evolution strategy, which needs only NumPy: every environment plays its own noisy copy of a
small network, and the network moves toward the copies that did best.
"""

import argparse
import os
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import botyard

Array = NDArray[np.float32]

GAME, OPPONENT = "robotank", "house:rookie"
FEATURES, HIDDEN, CONTROLS = len(botyard.describe(GAME).features), 12, len(botyard.describe(GAME).controls)
SHAPES = [(HIDDEN, FEATURES), (HIDDEN,), (CONTROLS, HIDDEN), (CONTROLS,)]
POPULATION, NOISE, RATE = 512, 0.2, 0.04
# Shorter matches make for more generations.
SECONDS_OF_PLAY = 30


def layers_of(weights: Array) -> list[tuple[Array, Array]]:
    """Takes one network's weights, or a row of them for each of many."""
    ends = np.cumsum([np.prod(shape) for shape in SHAPES])
    parts = np.split(weights, ends[:-1], axis=-1)
    shaped = [part.reshape(*weights.shape[:-1], *shape) for part, shape in zip(parts, SHAPES, strict=True)]
    return [(shaped[0], shaped[1]), (shaped[2], shaped[3])]


def evaluate(envs: botyard.VectorEnv, population: Array, seeds: list[int]) -> tuple[Array, float]:
    """Plays a match with each network. Gives their returns, and the share of the matches that they won."""
    (first, first_bias), (second, second_bias) = layers_of(population)
    features, _ = envs.reset(seed=seeds)
    returns, playing, wins = np.zeros(POPULATION, np.float32), np.ones(POPULATION, np.bool_), 0
    while playing.any():
        hidden = np.tanh(np.einsum("nij,nj->ni", first, features) + first_bias)
        actions = np.einsum("nij,nj->ni", second, hidden) + second_bias
        features, rewards, terminated, truncated, _ = envs.step(actions)
        returns += rewards * playing
        for index in np.flatnonzero(playing & (terminated | truncated)):
            learner, opponent = envs.result(int(index))["bots"]
            wins += learner["rank"] < opponent["rank"]
            playing[index] = False
    return returns, wins / POPULATION


def train(seconds: float, seed: int | None) -> tuple[Array, list[tuple[float, float]]]:
    """Gives the weights, and the learning curve as pairs of seconds and the share of matches won."""
    rng = np.random.default_rng(seed)
    # Hitting counts for more than being hit, or the first thing learnt would be to run away.
    reward = {"damage_dealt": 3, "own_damage": 1, "win": 0}
    threads = min(4, os.cpu_count() or 1)
    envs = botyard.make_vec(GAME, POPULATION, OPPONENT, threads, reward=reward, time_limit=SECONDS_OF_PLAY)
    size = sum(int(np.prod(shape)) for shape in SHAPES)
    weights = 0.1 * rng.standard_normal(size, np.float32)
    momentum, curve, began = np.zeros_like(weights), [], time.monotonic()
    while time.monotonic() - began < seconds:
        # Each noise is tried with both signs on one seed, so that luck cancels out.
        noise = rng.standard_normal((POPULATION // 2, size), np.float32)
        seeds = rng.integers(2**63, size=POPULATION // 2).tolist() * 2
        returns, won = evaluate(envs, weights + NOISE * np.concatenate([noise, -noise]), seeds)
        plus, minus = np.split(returns, 2)
        direction = (plus - minus) @ noise
        momentum = 0.7 * momentum + direction / (direction.std() + 1e-9)
        weights += RATE * momentum

        curve.append((elapsed := time.monotonic() - began, won))
        if len(curve) % 20 == 1:
            print(
                f"{elapsed:4.0f} s  generation {len(curve):4}  return {returns.mean():5.2f}  won {won:4.0%}"
            )
    return weights, curve


def plot(curve: list[tuple[float, float]]) -> str:
    """As SVG, which needs no library."""
    last = curve[-1][0]
    points = " ".join(f"{60 + 560 * seconds / last:.1f},{320 - 280 * won:.1f}" for seconds, won in curve)
    marks = "".join(
        f'<path d="M60 {320 - 70 * mark}h560" stroke="#ddd"/>'
        f'<text x="52" y="{325 - 70 * mark}" text-anchor="end">{25 * mark}%</text>'
        f'<text x="{60 + 140 * mark}" y="344" text-anchor="middle">{last * mark / 4:.0f} s</text>'
        for mark in range(5)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 360" '
        'font-family="sans-serif" font-size="14">'
        f'<rect width="660" height="360" fill="white"/>{marks}'
        f'<text x="60" y="24" font-weight="bold">Training matches won against {OPPONENT}</text>'
        f'<polyline points="{points}" fill="none" stroke="#0072b2" stroke-width="2"/></svg>\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a RoboTank policy, and exports it as a bot.")
    parser.add_argument("--seconds", type=float, default=60, help="how long to train")
    parser.add_argument("--seed", type=int)
    parser.add_argument(
        "--out", type=Path, default=Path(), help="the folder for learner.wasm and learner.svg"
    )
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)

    weights, curve = train(max(arguments.seconds, 0.001), arguments.seed)
    (arguments.out / "learner.svg").write_text(plot(curve))
    bot = botyard.export(GAME, layers_of(weights), arguments.out / "learner.wasm")
    compared = botyard.compare(GAME, bot, OPPONENT)
    print(f"The learning curve is {arguments.out / 'learner.svg'}, and the bot is {bot}.")
    print("Against {old[name]} it is {verdict}: {elo:+.0f} Elo in {games} games.".format(**compared))
    print(f"Watch it: botyard fight {GAME} {bot} {OPPONENT} --watch")


if __name__ == "__main__":
    main()
