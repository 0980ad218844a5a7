"""An arena in which programs fight, and its games as Gymnasium and PettingZoo environments."""

import gymnasium

from _botyard import native
from botyard._aec import AECEnv, env
from botyard._bots import Bot, Policy
from botyard._envs import Env, ParallelEnv, parallel_env
from botyard._export import export
from botyard._games import Game, describe, games
from botyard._match import Match
from botyard._playing import Result, compare, fight, tournament
from botyard._replay import Replay
from botyard._vector import VectorEnv, make_vec

__version__ = native.VERSION
__all__ = [
    "AECEnv",
    "Bot",
    "Env",
    "Game",
    "Match",
    "ParallelEnv",
    "Policy",
    "Replay",
    "Result",
    "VectorEnv",
    "compare",
    "describe",
    "env",
    "export",
    "fight",
    "games",
    "make_vec",
    "parallel_env",
    "tournament",
]

for _game, _rules in native.game_ids():
    gymnasium.register(
        f"botyard/{_game}-v{_rules}",
        entry_point="botyard:Env",
        vector_entry_point="botyard:VectorEnv",
        kwargs={"game": _game},
    )
