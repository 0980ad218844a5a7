"""What every environment shares: its options, its spaces, and the native matches behind it."""

import difflib
import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from _botyard import native
from botyard._arguments import call, one_of, whole
from botyard._bots import Bot, Encoding, encode
from botyard._games import known

Features: TypeAlias = NDArray[np.float32]
Arrays: TypeAlias = tuple[Features, NDArray[np.float32], NDArray[np.bool_]]
"""The features, the rewards, and three rows of flags: to act, terminated and truncated."""

SELF_PLAY = "self"
MOST_SEATS = 64
MOST_FRAMES = 1_000_000


class Rig:
    """docs/python.md describes the options."""

    def __init__(
        self,
        game: str,
        *,
        opponent: Bot | Sequence[Bot] = "house:random",
        teams: int | None = None,
        seat: int = 0,
        teammate: Bot | None = None,
        actions: Encoding = "continuous",
        frame_skip: int = 1,
        reward: Mapping[str, float] | None = None,
        setup: Mapping[str, Any] | None = None,
        record: bool = False,
        render_mode: str | None = None,
        **config: Any,
    ) -> None:
        if "seed" in config:
            raise TypeError("an environment takes its seed in `reset(seed=...)`")
        self.game = known(game)
        for name in config.keys() - self.game.settings.keys():
            if meant := difflib.get_close_matches(name, OPTIONS, 1, 0.8):
                raise TypeError(f"there is no option `{name}`; did you mean `{meant[0]}`?")
        if not isinstance(reward, Mapping | None):
            raise TypeError(f"`reward` must be a dict of weights by part, not {reward!r}")
        self.is_discrete = one_of("actions", actions, "continuous", "discrete") == "discrete"
        self.render_mode = one_of("render_mode", render_mode, "rgb_array", None)
        self.frame_skip = whole("frame_skip", frame_skip, 1, MOST_FRAMES)
        self.action_names = list(self.game.choices if self.is_discrete else self.game.controls)
        self.weights = [(part, weight_of(part, weight)) for part, weight in (reward or {}).items()]
        self.setup, self.record, self.config = None if setup is None else encode(setup), record, config

        team_size = whole("team_size", config.get("team_size", 1), 1, MOST_SEATS)
        opponents: list[Bot]
        self.bots: list[Bot]
        if isinstance(opponent, Sequence) and not isinstance(opponent, str):
            opponents = list(opponent)
            one_of("teams", teams, len(opponents) + 1, None)
        else:
            opponents = [opponent] * (whole("teams", 2 if teams is None else teams, 1, MOST_SEATS) - 1)
        all_seats = (len(opponents) + 1) * team_size
        if isinstance(opponent, str) and opponent == SELF_PLAY:
            one_of("teammate", teammate, None)
            self.seats, self.bots = list(range(all_seats)), ["house:idle" for _ in [*opponents, None]]
        else:
            self.seats = [whole("seat", seat, 0, all_seats - 1)]
            own = "house:idle" if team_size == 1 else opponents[0] if teammate is None else teammate
            opponents.insert(seat // team_size, own)
            self.bots = opponents

    def batch(self, matches: int = 1, threads: int = 1) -> native.Batch:
        return call(native.Lineup, self.game.id, self.bots, self.config).batch(
            matches=matches,
            seats=self.seats,
            setup=self.setup,
            weights=self.weights,
            frame_skip=self.frame_skip,
            threads=threads,
            record=self.record,
        )

    def metadata(self) -> dict[str, Any]:
        frames = max(1, round(1 / (self.game.step_seconds * self.frame_skip)))
        return {
            "name": f"{self.game.id}_v{self.game.rules}",
            "render_modes": ["rgb_array"],
            "render_fps": frames,
        }

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (len(self.game.features),), np.float32)

    def action_space(self) -> spaces.Space[Any]:
        if self.is_discrete:
            return spaces.MultiDiscrete(list(self.game.choices.values()))
        return spaces.Box(-1, 1, (len(self.game.controls),), np.float32)

    def arrays(self, rows: int) -> Arrays:
        features = np.empty((rows, len(self.game.features)), np.float32)
        return features, np.empty(rows, np.float32), np.zeros((3, rows), np.bool_)

    def numbers(self, actions: Any, *rows: int) -> NDArray[Any]:
        """As the engine reads them. It checks their values."""
        given, shape = np.asarray(actions), (*rows, len(self.action_names))
        if given.dtype.kind not in "biuf":
            raise TypeError(f"an action is made of numbers, not of {given.dtype.name}: {actions!r:.80}")
        if given.shape != shape:
            names = ", ".join(self.action_names)
            raise ValueError(f"expected actions of shape {shape}, not {given.shape}; an action is: {names}")
        if not self.is_discrete:
            return np.ascontiguousarray(given, np.float32)
        if given.dtype.kind == "f" and (broken := np.argwhere(given % 1 != 0)).size:
            name, value = self.action_names[broken[0, -1]], given[tuple(broken[0])]
            raise ValueError(f"`{name}` is {value}, but a discrete action is made of whole numbers")
        return np.ascontiguousarray(given, np.int64)


OPTIONS = [*(Rig.__init__.__kwdefaults__ or ())]


def weight_of(part: str, weight: Any) -> float:
    try:
        return float(weight)
    except (TypeError, ValueError):
        raise TypeError(f"the weight of `{part}` must be a number, not {weight!r}") from None


def parse(text: str) -> dict[str, Any]:
    return dict(json.loads(text))
