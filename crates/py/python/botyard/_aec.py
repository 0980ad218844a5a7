"""PettingZoo's agent-by-agent environment. Its own adapter would also select the seats that are waiting."""

import copy
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from numpy.typing import NDArray

from botyard._envs import Info, ParallelEnv
from botyard._match import Match
from botyard._replay import Replay
from botyard._rig import Features


class AECEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """Selects each seat that is to act. The match moves on when the last of them has acted."""

    def __init__(self, game: str, **options: Any) -> None:
        super().__init__()
        self._all = together = ParallelEnv(game, **options)
        self.metadata, self.render_mode = together.metadata, together.render_mode
        self.possible_agents = together.possible_agents
        self.observation_spaces, self.action_spaces = together.observation_spaces, together.action_spaces
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        self._features, self.infos = self._all.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self._select({})

    def observe(self, agent: str) -> Features:
        return self._features[agent]

    def step(self, action: Any) -> None:
        if not self.agents:
            raise RuntimeError("call reset() before step()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        # A copy, since the caller may write the next agent's action into the same array.
        actions = self._actions | {agent: copy.deepcopy(action)}
        if self._awaited(actions):
            self._clear_rewards()
        else:
            # If one of the actions is refused, all are asked for again.
            self._select({})
            stepped = self._all.step(actions)
            self._features, self.rewards, self.terminations, self.truncations, self.infos = stepped
            actions = {}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._select(actions)

    def render(self) -> NDArray[np.uint8] | None:
        return self._all.render()

    def close(self) -> None:
        self._all.close()

    def clone_match(self) -> Match:
        """The match as it stood before this step's actions, with every seat yours."""
        return self._all.clone_match()

    def replay(self) -> Replay:
        return self._all.replay()

    def _awaited(self, actions: dict[str, Any]) -> list[str]:
        return [agent for agent in self.agents if self.infos[agent]["to_act"] and agent not in actions]

    def _select(self, actions: dict[str, Any]) -> None:
        self._actions: dict[str, Any] = actions
        self.agent_selection: str = (self._awaited(actions) or self.agents)[0]


def env(game: str, **config: Any) -> AECEnv:
    return AECEnv(game, **config)
