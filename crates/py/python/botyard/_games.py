"""What the games are, and what their numbers mean."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from _botyard import native


@dataclass(frozen=True)
class Game:
    id: str
    rules: int
    step_seconds: float
    house: list[str]
    maps: list[str]
    flags: list[str]
    """The command's flags that only this game has."""
    settings: dict[str, Any]
    """Each setting's default."""
    features: list[str]
    """The name of each number of an observation."""
    controls: list[str]
    """The name of each number of a continuous action."""
    choices: dict[str, int]
    """The name of each number of a discrete action, and how many values it has."""
    reward: dict[str, float]
    """The default weight of each part of the reward."""


def games() -> list[str]:
    return [game for game, _ in native.game_ids()]


def describe(game: str) -> Game:
    fields = json.loads(native.describe(game))
    return Game(**fields | {"reward": {part: float(weight) for part, weight in fields["reward"].items()}})


# For the package's own use, since a caller could change what it is given.
known = cache(describe)
