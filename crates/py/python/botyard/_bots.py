"""Bots that live in this interpreter."""

import copy
import json
import os
import random
import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Acts(Protocol):
    def act(self, obs: Any) -> Any: ...


Bot: TypeAlias = str | os.PathLike[str] | Callable[[Any], Any] | Acts | type[Acts]
"""A name as the command takes it, a function of the observation, or an object, module or class with `act`."""
Encoding: TypeAlias = Literal["continuous", "discrete"]
Callables: TypeAlias = dict[str, tuple[str, Callable[[], Callable[[bytes], bytes]]]]


class Policy:
    """Makes a bot of a function from an environment's features to its action."""

    def __init__(
        self,
        function: Callable[[NDArray[np.float32]], ArrayLike],
        *,
        actions: Encoding = "continuous",
        frame_skip: int = 1,
        setup: Mapping[str, Any] | None = None,
        name: str | None = None,
    ) -> None:
        if frame_skip < 1:
            raise ValueError(f"`frame_skip` must be at least 1, not {frame_skip}")
        self.__name__ = name or name_of(function)
        self._function, self._frame_skip = function, frame_skip
        self._setup = {**(setup or {}), "encoding": actions}
        self._turns, self._action = 0, None

    def start(self, info: Any) -> dict[str, Any]:
        self._turns = 0
        return self._setup

    def act(self, obs: Any) -> Any:
        if self._turns % self._frame_skip == 0:
            self._action = np.asarray(self._function(np.array(obs, np.float32))).tolist()
        self._turns += 1
        return self._action


def write_down(bots: Sequence[Bot]) -> tuple[list[str], Callables]:
    """Gives each bot as the command would be given it, and those that only this interpreter can run."""
    written: list[str] = []
    callables: Callables = {}
    for bot in bots:
        if isinstance(bot, (str, os.PathLike)):
            written.append(os.fspath(bot))
        elif callable(getattr(bot, "act", bot)):
            written.append(f"<bot {len(written)}: {name_of(bot)}>")
            callables[written[-1]] = (name_of(bot), partial(Seat, bot))
        else:
            raise TypeError(f"a bot is a name, a path, a function or something with `act`, not {bot!r}")
    return written, callables


def name_of(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__)).strip("<>")


def plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an action cannot hold a {type(value).__name__}")


encode = json.JSONEncoder(default=plain, separators=(",", ":")).encode


class Seat:
    """Answers the protocol's messages for one seat of one match, as the command does for a `.py` file."""

    def __init__(self, bot: Any) -> None:
        self.bot = bot() if isinstance(bot, type) else copy.copy(bot) if isinstance(bot, Policy) else bot
        self.act: Any = getattr(self.bot, "act", self.bot)
        self.random_state: tuple[Any, ...] | None = None

    def __call__(self, message: bytes) -> bytes:
        request = json.loads(message.decode())
        # `random` is the bot's own while it runs, as it would be in a process of its own.
        callers_state = random.getstate()
        if self.random_state is None:
            random.seed(int(request["seed"]))
        else:
            random.setstate(self.random_state)
        try:
            return encode(self.answer(request)).encode()
        except Exception as error:
            return encode({"step": request.get("step"), "error": describe(error)}).encode()
        finally:
            self.random_state = random.getstate()
            random.setstate(callers_state)

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["type"] != "turn":
            hook = getattr(self.bot, request["type"], None)
            setup = hook(request) if callable(hook) else None
            return {"type": "ready", "setup": setup}
        action = self.act(request["obs"])
        if action is None:
            raise TypeError("act(obs) returned None instead of an action")
        if not isinstance(action, dict):
            return {"step": request["step"], "action": action}
        action = dict(action)
        notes = {key: action.pop(key) for key in ("log", "draw") if key in action}
        return {"step": request["step"], "action": action, **notes}


def describe(error: Exception) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    beside = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({os.path.basename(beside[-1].filename)}, line {beside[-1].lineno})" if beside else ""
    return f"{type(error).__name__}: {str(error)[:500]}".removesuffix(": ") + place
