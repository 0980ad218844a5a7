"""Speaks Botyard's protocol on behalf of a Python file, which the first line of input names.

With the argument `warm` it loads no bot itself, and forks a process for one match after another. A second
argument names the user's terminal. With `confined` it is the interpreter that `nursery.rs` describes.
"""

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
    from collections.abc import Callable
    from typing import Any, BinaryIO

# What bots often import. A warm interpreter does it once for all of them.
POPULAR = ("collections", "dataclasses", "enum", "functools", "heapq", "itertools", "traceback", "typing")
# What a confined bot may not do, in words for its author.
reminder = ""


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
    line = f"{type(error).__name__}: {str(error)[:500]}".removesuffix(": ") + place
    if reminder and (isinstance(error, (OSError, MemoryError, ImportError)) or "new thread" in line):
        print(f"note: {reminder}", file=sys.stderr)
        return f"{line}; {reminder}"
    return line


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


def modules_beside(path: str) -> set[str]:
    try:
        return {name.removesuffix(".py") for name in os.listdir(os.path.dirname(path))}
    except PermissionError:
        return set()


def play(modules_at_start: set[str]) -> bool:
    """Plays one match, and returns whether it was told of the end."""
    requests, replies = take_over_streams()

    def send(reply: str) -> None:
        replies.write(reply.encode(errors="replace") + b"\n")
        replies.flush()

    path, folder = (
        os.fsdecode(bytes.fromhex(word.decode())) for word in requests.readline().split() or sys.exit()
    )
    sys.argv[:] = [path]
    os.chdir(folder)
    # The bot's own modules win over those imported ahead, as they would in a new interpreter.
    if imported_ahead := sys.modules.keys() - modules_at_start:
        for name in imported_ahead & modules_beside(path):
            del sys.modules[name]

    info = json.loads(requests.readline() or sys.exit())
    random.seed(int(info["seed"]))
    try:
        bot = load(path)
        setup = bot.start(info) if callable(getattr(bot, "start", None)) else None
        send(encode({"type": "ready", "setup": setup}))
    except Exception as error:
        report(error)
        sys.exit(1)
    for line in requests:
        request = json.loads(line)
        if request["type"] == "end":
            if callable(getattr(bot, "end", None)):
                bot.end(request)
            return True
        send(answer(bot, request))
    return False


def warm_up() -> None:
    import gc

    for name in POPULAR:
        __import__(name)
    # A child's collections would otherwise touch, and so copy, every page that it shares with us.
    gc.freeze()


def fork_for_each(match: Callable[[], bool]) -> None:
    """Returns only in a child. After a child that did not see its match out, it exits as that child did."""
    import mmap
    import signal

    saw_it_out = mmap.mmap(-1, 1)
    warm_up()
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status < 0:
            if -status != signal.SIGKILL:
                signal.signal(-status, signal.SIG_DFL)
            signal.raise_signal(-status)
        if status or not saw_it_out[0]:
            os._exit(status)
        saw_it_out[0] = False
        os.write(1, b"idle\n")
    saw_it_out[0] = match()


def fork_confined(seccomp_filter: bytes, own_id: bytes) -> None:
    """Returns only in a child that is confined, and holds nothing but its own three pipes."""
    import _socket
    import ctypes
    import struct

    landlock_restrict_self, pr_set_seccomp, seccomp_mode_filter = map(ctypes.c_long, (446, 22, 2))
    libc = ctypes.CDLL(None, use_errno=True)
    syscall, prctl = libc.syscall, libc.prctl
    control = _socket.socket(fileno=0)
    warm_up()
    while True:
        parcels = control.recvmsg(1, _socket.CMSG_SPACE(struct.calcsize("4i")))[1] or sys.exit()
        *streams, ruleset = descriptors = struct.unpack("4i", parcels[0][2])
        if not (child := os.fork()):
            break
        for descriptor in descriptors:
            os.close(descriptor)
        os.write(0, struct.pack("i", ~os.waitpid(child, 0)[1]))

    child_id = struct.pack("i", os.getpid())
    code = ctypes.create_string_buffer(seccomp_filter.replace(own_id, child_id))
    program = struct.pack("HP", len(seccomp_filter) // 8, ctypes.addressof(code))
    if syscall(landlock_restrict_self, ruleset, 0) or prctl(pr_set_seccomp, seccomp_mode_filter, program):
        sys.exit(os.strerror(ctypes.get_errno()))
    os.write(control.detach(), child_id)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    os.closerange(3, max(descriptors) + 1)

    def system(command: object) -> int:
        raise PermissionError(1, os.strerror(1))

    # The real one fails too, but in silence.
    os.system = system


def debug_on(terminal: str) -> None:
    """Makes `breakpoint()` open pdb on the user's terminal, since the bot's own streams lead to the host."""

    def enter() -> None:
        import pdb

        device = os.open(terminal, os.O_RDWR | os.O_NOCTTY)
        debugger = pdb.Pdb(stdin=os.fdopen(device), stdout=os.fdopen(os.dup(device), "w", buffering=1))
        debugger.set_trace(sys._getframe(1))

    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = enter


def main() -> None:
    global reminder
    modules = set(sys.modules)
    if sys.argv[1] == "confined":
        reminder = sys.argv[2]
        fork_confined(*map(bytes.fromhex, sys.argv[3:]))
        play(modules)
        return
    for terminal in sys.argv[2:]:
        debug_on(terminal)
    if sys.argv[1] == "warm":
        fork_for_each(lambda: play(modules))
    else:
        play(modules)


main()
