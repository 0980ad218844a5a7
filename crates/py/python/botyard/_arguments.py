"""Python's keywords as the command's arguments, so that both are read by the same code."""

import json
import operator
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from botyard._bots import Bot, Callables, write_down
from botyard._games import known

T = TypeVar("T")

MATCH_FLAGS = ("seed", "map", "config", "team_size", "timeout", "confine")
LARGEST_SEED = 2**128 - 1


def call(
    command: Callable[[list[str], Callables], T],
    game: str,
    bots: Sequence[Bot],
    options: Mapping[str, Any],
    flags: Mapping[str, Any] | None = None,
    against: Sequence[Bot] = (),
) -> T:
    """`options` are settings and the flags that every match takes. `flags` are the command's own."""
    written, callables = write_down([*listed(bots), *listed(against)])
    arguments = [f"--against={bot}" for bot in written[len(bots) :]]
    for name, value in (flags or {}).items():
        arguments += flag(name, value)
    description = known(game)
    for name, value in options.items():
        if name == "config" and isinstance(value, Mapping):
            arguments += (word for key, setting in value.items() for word in assignments(key, setting))
        elif name == "timeout" and value == float("inf"):
            arguments.append("--no-timeout")
        elif name in MATCH_FLAGS or is_games_own_flag(name, value, description.flags, description.settings):
            arguments += flag(name, value)
        else:
            arguments += assignments(name, value)
    try:
        return command([*arguments, "--", game, *written[: len(bots)]], callables)
    except ValueError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise  # It is a bot's own.
        raise ValueError(in_pythons_words(str(error))) from None


def listed(bots: Sequence[Bot]) -> Sequence[Bot]:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise TypeError(f"expected a list of bots, not {bots!r}")
    return bots


def is_games_own_flag(name: str, value: Any, flags: list[str], settings: dict[str, Any]) -> bool:
    return name.replace("_", "-") in flags and (name not in settings or isinstance(value, (str, os.PathLike)))


def flag(name: str, value: Any) -> list[str]:
    if value is None or value is False:
        return []
    word = f"--{name.replace('_', '-')}"
    values = value if isinstance(value, (list, tuple)) else [value]
    return [word] if value is True else [f"{word}={each}" for each in values]


def assignments(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, part in value.items():
            yield from assignments(f"{key}.{name}", part)
        return
    try:
        # JSON's numbers, strings and lists are TOML's too, but for two words.
        text = json.dumps(value, default=operator.methodcaller("tolist"), ensure_ascii=False)
    except AttributeError:
        raise TypeError(f"the setting `{key}` cannot be a {type(value).__name__}") from None
    if not isinstance(value, str):
        text = text.replace("NaN", "nan").replace("Infinity", "inf")
    yield f"--set={key}={text}"


def in_pythons_words(message: str) -> str:
    keyword = re.sub(r"^--set .*?: (?=unknown|`)", "", message)
    return re.sub(r"'?--([a-z-]+)( <[^>]*>)?'?", lambda match: f"`{match[1].replace('-', '_')}`", keyword)


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"`{name}` must be {least} to {most}, not {number}")
    return number


def one_of(name: str, value: T, *allowed: Any) -> T:
    if value not in allowed:
        raise ValueError(f"`{name}` must be {' or '.join(map(repr, allowed))}, not {value!r}")
    return value
