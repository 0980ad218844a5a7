"""Speaks Botyard's protocol on behalf of the Python file named by the first argument."""

from __future__ import annotations

import sys

# With -c the working folder comes first, where a user's json.py would shadow the real one.
sys.path[:] = [folder for folder in sys.path if folder]

import json
import os
import random
from types import ModuleType

TYPE_CHECKING = False  # Importing typing would slow every bot's start.
if TYPE_CHECKING:
    from typing import Any, BinaryIO


def take_over_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keeps the protocol's pipes private, so that nothing the bot prints or reads can disturb them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def load(path: str) -> ModuleType:
    bot = sys.modules["bot"] = ModuleType("bot")
    bot.__file__ = path
    sys.path.insert(0, os.path.dirname(path))
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(bot))
    if not callable(getattr(bot, "act", None)):
        sys.exit(
            f'{path} has no `def act(obs)`. If it speaks the protocol itself, name it "cmd:python3 {path}".'
        )
    return bot


def report(error: Exception) -> str:
    """Logs the traceback without this file's frames, and returns one line that says what and where."""
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    frames = traceback.extract_tb(trace)
    own = [frame for frame in frames if os.path.dirname(frame.filename) == os.path.dirname(sys.argv[0])]
    place = f" ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {str(error)[:500]}{place}"


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays are fine in an action."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an action cannot hold a {type(value).__name__}")


encode = json.JSONEncoder(default=plain, separators=(",", ":"), ensure_ascii=False).encode


def answer(bot: ModuleType, request: dict[str, Any]) -> str:
    step = request["step"]
    try:
        action = bot.act(request["obs"])
        if action is None:
            raise TypeError("act(obs) returned None instead of an action")
        reply = {"step": step, "action": action}
        if isinstance(action, dict) and ("log" in action or "draw" in action):
            reply["action"] = action = dict(action)
            reply.update(log=action.pop("log", None), draw=action.pop("draw", None))
        return encode(reply)
    except Exception as error:
        return encode({"step": step, "error": report(error)})


def main() -> None:
    requests, replies = take_over_streams()
    del sys.argv[0]

    def send(reply: str) -> None:
        replies.write(reply.encode(errors="replace") + b"\n")
        replies.flush()

    info = json.loads(requests.readline() or sys.exit())
    random.seed(int(info["seed"]))
    try:
        bot = load(sys.argv[0])
        setup = bot.start(info) if callable(getattr(bot, "start", None)) else None
        send(encode({"type": "ready", "setup": setup}))
    except Exception as error:
        report(error)
        sys.exit(1)
    for line in requests:
        request = json.loads(line)
        if request["type"] == "turn":
            send(answer(bot, request))
        elif request["type"] == "end" and callable(getattr(bot, "end", None)):
            bot.end(request)


main()
