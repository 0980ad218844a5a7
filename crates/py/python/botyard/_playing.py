"""The command's `fight`, `compare` and `tournament`."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from _botyard import native
from botyard._arguments import call
from botyard._bots import Bot
from botyard._replay import Replay


class Result(dict[str, Any]):
    """What `botyard fight --json` prints. In a notebook it shows its replay."""

    def __init__(self, fields: dict[str, Any], record: Callable[[], native.Replay | None]) -> None:
        super().__init__(fields)
        self._record = record

    @cached_property
    def replay(self) -> Replay:
        replay = self._record()
        if replay is None:
            raise ValueError("this match was played with `record=False`, and may not repeat")
        return Replay(replay)

    def _repr_html_(self) -> str:
        return self.replay._repr_html_()

    def __reduce__(self) -> tuple[type[dict[str, Any]], tuple[dict[str, Any]]]:
        return dict, (dict(self),)


def fight(
    game: str,
    bots: Sequence[Bot],
    seed: int | str | None = None,
    *,
    strict: bool = False,
    record: bool = True,
    **config: Any,
) -> Result:
    """Plays one match. `record=False` saves the cost of recording one that could not be played again."""
    lineup = call(native.Lineup, game, bots, {**config, "seed": seed})
    text, replay = lineup.play(record and not lineup.repeatable, strict)
    result = json.loads(text)
    warn_of_faults(result["bots"])
    # Recording costs more than playing, so a match that is sure to repeat is recorded when it is looked at.
    return Result(result, (lambda: lineup.play(True, strict)[1]) if lineup.repeatable else lambda: replay)


def compare(
    game: str,
    new: Bot,
    old: Bot,
    seed: int | str | None = None,
    *,
    against: Sequence[Bot] = (),
    margin: int | None = None,
    max_games: int | None = None,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    **config: Any,
) -> dict[str, Any]:
    """Finds out whether `new` is better than `old`, and gives what `botyard compare --json` prints."""
    flags = {"margin": margin, "max_games": max_games, "jobs": jobs, "out": out}
    result = dict(
        json.loads(call(native.compare, game, [new, old], {**config, "seed": seed}, flags, against))
    )
    warn_of_faults([result["new"], result["old"]])
    return result


def tournament(
    game: str,
    bots: Sequence[Bot],
    seed: int | str | None = None,
    *,
    games: int | None = None,
    format: Literal["round-robin", "gauntlet", "swiss", "knockout", "free-for-all"] | None = None,
    seats: int | None = None,
    swiss_rounds: int | None = None,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    replays: Literal["none", "sample", "all"] | None = None,
    **config: Any,
) -> dict[str, Any]:
    """Rates many bots, and gives what `botyard tournament --json` prints."""
    flags = {"games": games, "format": format, "seats": seats, "rounds": swiss_rounds}
    running = {"jobs": jobs, "out": out, "replays": replays}
    result = dict(json.loads(call(native.tournament, game, bots, {**config, "seed": seed}, flags | running)))
    warn_of_faults(result["standings"])
    return result


def warn_of_faults(bots: Iterable[dict[str, Any]]) -> None:
    """A fault is part of a result, where it is easily overlooked."""
    for bot in bots:
        if fault := bot.get("first_fault"):
            cause = fault.get("cause") or f"{fault['kind']}: {fault.get('detail')}"
            warnings.warn(f"{bot['name']}: fault at step {fault['step']}: {cause}", RuntimeWarning, 3)
