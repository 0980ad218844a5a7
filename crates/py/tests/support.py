"""These tests run against the installed wheel, and compare it with the command that it brings."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import botyard

COMMAND = str(Path(sys.executable).parent / "botyard")
every_game = pytest.mark.parametrize("game", botyard.games())


def command(*arguments):
    finished = subprocess.run([COMMAND, *map(str, arguments), "--json"], check=True, stdout=subprocess.PIPE)
    return json.loads(finished.stdout)


def gym_id(game):
    return f"botyard/{game}-v{botyard.describe(game).rules}"


def play_out(env, policy, seed):
    """Gives the result of one episode of a Gymnasium environment."""
    features, _ = env.reset(seed=seed)
    while True:
        features, _, terminated, truncated, info = env.step(policy(features))
        if terminated or truncated:
            return info["result"]


def wanderer(game, actions="continuous"):
    """A policy that is sensitive to every feature, and the same in JavaScript to the last bit."""
    description = botyard.describe(game)
    counts = list(description.choices.values()) if actions == "discrete" else [0] * len(description.controls)

    def policy(features):
        total = int(np.floor(features.astype(np.float64) * 4096).sum())
        rolls = [abs(total) * (7 + 6 * index) % 257 for index in range(len(counts))]
        return [roll % count if count else roll / 128 - 1 for roll, count in zip(rolls, counts, strict=True)]

    policy.javascript = f"""
        function start() {{ return {{ encoding: "{actions}" }} }}
        function act(features) {{
          let total = 0
          for (const feature of features) total += Math.floor(Math.fround(feature) * 4096)
          return {counts}.map((count, index) => {{
            const roll = Math.abs(total) * (7 + 6 * index) % 257
            return count ? roll % count : roll / 128 - 1
          }})
        }}"""
    return policy
