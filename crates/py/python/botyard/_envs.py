"""One match at a time: a Gymnasium environment for one seat, and a PettingZoo environment for them all."""

from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from numpy.typing import NDArray

from botyard._arguments import LARGEST_SEED, whole
from botyard._match import Match, Series
from botyard._replay import Replay
from botyard._rig import SELF_PLAY, Features, Rig, parse

Info = dict[str, Any]


class OneMatch:
    """What the two kinds have besides their libraries' methods."""

    def __init__(self, rig: Rig) -> None:
        self._series = Series(rig)

    def clone_match(self) -> Match:
        """The match as it stands, with every seat yours."""
        return Match._forked(self._series.rig, self._series.batch, 0)

    def replay(self) -> Replay:
        return self._series.replay()

    def _frame(self) -> NDArray[np.uint8] | None:
        return self._series.batch.render(0) if self._series.rig.render_mode else None

    def _info(self, row: int) -> Info:
        info: Info = {"to_act": self._series.to_act[row]}
        if self._series.is_over:
            info["result"] = parse(self._series.batch.result(0))
        return info

    def _hang_up(self) -> None:
        self._series.batch.close()


class Env(OneMatch, gymnasium.Env[Features, Any]):
    """Plays one seat against bots. `gymnasium.make("botyard/laser-v1")` gives one."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}

    def __init__(self, game: str, **options: Any) -> None:
        rig = Rig(game, **options)
        if len(rig.seats) > 1:
            raise ValueError("this environment has one seat; for self-play use `parallel_env` or `make_vec`")
        super().__init__(rig)
        self.metadata, self.render_mode = rig.metadata(), rig.render_mode
        self.observation_space, self.action_space = rig.observation_space(), rig.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Features, Info]:
        super().reset(seed=None if seed is None else whole("seed", seed, 0, LARGEST_SEED))
        self._series.reset(seed)
        return self._series.arrays[0][0], self._info(0)

    def step(self, action: Any) -> tuple[Features, float, bool, bool, Info]:
        series = self._series
        series.step(series.gather({series.seats[0]: action}))
        features, rewards, flags = series.arrays
        return features[0], rewards.item(), flags.item(1), flags.item(2), self._info(0)

    def render(self) -> Any:
        return self._frame()

    def close(self) -> None:
        self._hang_up()


class ParallelEnv(OneMatch, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """Has an agent for every seat, named `seat_0` and so on. All of them stay until the match ends."""

    def __init__(self, game: str, **options: Any) -> None:
        if "opponent" in options:
            raise TypeError(
                "every seat is an agent here; for an `opponent` use `gymnasium.make` or `make_vec`"
            )
        rig = Rig(game, opponent=SELF_PLAY, **options)
        super().__init__(rig)
        self.metadata, self.render_mode = rig.metadata(), rig.render_mode
        self._seats = {f"seat_{seat}": seat for seat in rig.seats}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {agent: rig.observation_space() for agent in self._seats}
        self.action_spaces = {agent: rig.action_space() for agent in self._seats}

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Features], dict[str, Info]]:
        self._series.reset(seed)
        self.agents = list(self._seats)
        return self._each(self._series.arrays[0]), self._infos()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Features], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        if unknown := actions.keys() - self._seats.keys():
            raise ValueError(f"there is no agent {unknown.pop()!r}; the agents are: {', '.join(self._seats)}")
        series = self._series
        series.step(series.gather({self._seats[agent]: action for agent, action in actions.items()}))
        if series.is_over:
            self.agents = []
        features, rewards, flags = series.arrays
        _, terminated, truncated = flags.tolist()
        each = self._each
        return each(features), each(rewards.tolist()), each(terminated), each(truncated), self._infos()

    def render(self) -> NDArray[np.uint8] | None:
        return self._frame()

    def close(self) -> None:
        self._hang_up()

    def _each(self, values: Any) -> dict[str, Any]:
        return dict(zip(self._seats, values, strict=True))

    def _infos(self) -> dict[str, Info]:
        return {agent: self._info(seat) for agent, seat in self._seats.items()}


def parallel_env(game: str, **config: Any) -> ParallelEnv:
    return ParallelEnv(game, **config)
