"""Many matches, stepped by one native call."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from _botyard import native
from botyard._arguments import LARGEST_SEED, whole
from botyard._bots import Bot
from botyard._match import Match, replay_of
from botyard._replay import Replay
from botyard._rig import Arrays, Features, Rig, parse

MOST_ENVS = 65_536
MOST_THREADS = 1024

Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Features, Any, NDArray[Any]]):
    """In self-play each seat is an environment, and those of one match are next to each other."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, game: str, num_envs: int, threads: int = 1, copy: bool = True, **options: Any) -> None:
        self._rig = rig = Rig(game, **options)
        self.num_envs, self._seats = whole("num_envs", num_envs, 1, MOST_ENVS), len(rig.seats)
        self._matches, spare = divmod(self.num_envs, self._seats)
        if spare:
            raise ValueError(f"`num_envs` counts seats, so here it must be a multiple of {self._seats}")
        self._batch = rig.batch(self._matches, whole("threads", threads, 1, MOST_THREADS))
        self._kept = None if copy else rig.arrays(self.num_envs)
        # Gymnasium marks which environments have each key of `info`.
        self._everyone = np.broadcast_to(np.True_, self.num_envs)

        self.metadata, self.render_mode = self.metadata | rig.metadata(), rig.render_mode
        self.single_observation_space, self.single_action_space = rig.observation_space(), rig.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Match `i` gets `seed + i`, or takes its own from a list."""
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self._matches
        elif not isinstance(seed, (Sequence, np.ndarray)):
            first = whole("seed", seed, 0, LARGEST_SEED + 1 - self._matches)
            super().reset(seed=first)
            seeds = range(first, first + self._matches)
        elif len(seeds := list(seed)) != self._matches:
            raise ValueError(f"expected a seed for each of {self._matches} matches, not {len(seeds)}")
        mask = np.asarray((options or {}).get("reset_mask", self._everyone), np.bool_)
        if mask.shape != (self.num_envs,):
            raise ValueError(f"expected a `reset_mask` of shape {(self.num_envs,)}, not {mask.shape}")
        chosen = map(any, mask.reshape(self._matches, -1).tolist())
        self._batch.restart(
            [
                (whole("seed", own, 0, LARGEST_SEED), 0) if is_chosen and own is not None else is_chosen
                for own, is_chosen in zip(seeds, chosen, strict=True)
            ]
        )
        arrays = self._arrays()
        self._batch.observe(arrays)
        return arrays[0], {"to_act": arrays[2][0], "_to_act": self._everyone}

    def step(self, actions: Any) -> tuple[Features, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        features, rewards, flags = arrays = self._arrays()
        try:
            self._batch.step(self._rig.numbers(actions, self.num_envs), arrays)
        except native.BadAction as error:
            problem, row = error.args
            raise ValueError(f"the action of environment {row}: {problem}") from None
        return features, rewards, flags[1], flags[2], {"to_act": flags[0], "_to_act": self._everyone}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        frames = map(self._batch.render, range(self._matches))
        return tuple(frame for frame in frames for _ in range(self._seats))

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def result(self, index: int) -> dict[str, Any]:
        """Of this environment's match, as `fight` gives it. It has ranks after the match's last step."""
        return parse(self._batch.result(self._match(index)))

    def replay(self, index: int) -> Replay:
        return replay_of(self._batch, self._match(index))

    def clone_match(self, index: int) -> Match:
        """This environment's match as it stands, with every seat yours."""
        return Match._forked(self._rig, self._batch, self._match(index))

    def _match(self, index: int) -> int:
        return whole("index", index, 0, self.num_envs - 1) // self._seats

    def _arrays(self) -> Arrays:
        return self._kept or self._rig.arrays(self.num_envs)


def make_vec(
    game: str,
    num_envs: int,
    opponent: Bot | Sequence[Bot] = "house:random",
    threads: int = 1,
    frame_skip: int = 1,
    **config: Any,
) -> VectorEnv:
    """`opponent="self"` gives you every seat. `copy=False` returns the same arrays from every step."""
    return VectorEnv(game, num_envs, threads, opponent=opponent, frame_skip=frame_skip, **config)
