"""One match, stepped by hand."""

import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _botyard import native
from botyard._arguments import LARGEST_SEED, whole
from botyard._bots import encode
from botyard._replay import Replay
from botyard._rig import SELF_PLAY, Arrays, Features, Rig, parse


class Table:
    """A batch of one match, and what its last step gave."""

    def __init__(self, rig: Rig, batch: native.Batch, seats: list[int]) -> None:
        self.rig, self.batch, self.seats = rig, batch, seats
        self.arrays: Arrays = rig.arrays(len(seats))
        self.to_act: list[bool] = []
        self.is_over = False

    def observe(self) -> None:
        arrays = self.rig.arrays(len(self.seats))
        self.batch.observe(arrays)
        self.keep(arrays)

    def keep(self, arrays: Arrays) -> None:
        self.to_act, terminated, truncated = arrays[2].tolist()
        self.arrays, self.is_over = arrays, terminated[0] or truncated[0]

    def gather(self, actions: Mapping[int, Any]) -> NDArray[Any] | list[str]:
        """Takes an action for each seat that is to act: all as numbers, or all as a bot would write them."""
        if not self.to_act or self.is_over:
            raise RuntimeError("the match is over" if self.is_over else "call reset() before step()")
        given = {}
        for row, seat in enumerate(self.seats):
            if self.to_act[row]:
                if actions.get(seat) is None:
                    raise ValueError(f"seat {seat} is to act, and has no action")
                given[row] = actions[seat]
        if any(isinstance(action, dict) for action in given.values()):
            return [encode(given.get(row)) for row in range(len(self.seats))]
        rows = np.zeros((len(self.seats), len(self.rig.action_names)), "i8" if self.rig.is_discrete else "f4")
        for row, action in given.items():
            rows[row] = self.rig.numbers(action)
        return rows

    def step(self, actions: NDArray[Any] | list[str]) -> None:
        arrays = self.rig.arrays(len(self.seats))
        try:
            self.batch.step(actions, arrays)
        except native.BadAction as error:
            problem, row = error.args
            raise ValueError(f"the action of seat {self.seats[row]}: {problem}") from None
        self.keep(arrays)

    def replay(self) -> Replay:
        return replay_of(self.batch, 0)


class Series(Table):
    """Match after match. Bots cannot be copied, so a copy or a pickle plays the match again up to now."""

    def __init__(self, rig: Rig) -> None:
        super().__init__(rig, rig.batch(), rig.seats)
        self.place: tuple[int, int] | None = None
        self.history: list[NDArray[Any] | list[str]] = []

    def reset(self, seed: int | None) -> None:
        if seed is not None or self.place is None:
            self.begin((secrets.randbits(128) if seed is None else whole("seed", seed, 0, LARGEST_SEED), 0))
        else:
            self.begin((self.place[0], self.place[1] + 1))

    def begin(self, place: tuple[int, int]) -> None:
        self.batch.restart([place])
        self.place, self.history = place, []
        self.observe()

    def step(self, actions: NDArray[Any] | list[str]) -> None:
        super().step(actions)
        self.history.append(actions)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.rig, self.place, self.history, self.place and parse(self.batch.result(0))["digest"]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rig, place, history, digest = state
        Series.__init__(self, rig)
        if place is not None:
            self.begin(place)
            for actions in history:
                self.step(actions)
            if parse(self.batch.result(0))["digest"] != digest:
                raise RuntimeError(
                    "the match cannot be copied, because its bots did not play it the same again"
                )


class Match:
    """A match in which you play every seat, and which can be cloned: a forward model for search.

    It holds the hidden state too, so a search through it sees more than a bot could.
    """

    def __init__(self, game: str, seed: int | None = None, **options: Any) -> None:
        rig = Rig(game, opponent=SELF_PLAY, **options)
        self._table = Table(rig, rig.batch(), rig.seats)
        self._table.batch.restart([True if seed is None else (whole("seed", seed, 0, LARGEST_SEED), 0)])
        self._table.observe()

    @classmethod
    def _forked(cls, rig: Rig, batch: native.Batch, index: int) -> "Match":
        match, (fork, seats) = cls.__new__(cls), batch.fork(index)
        match._table = Table(rig, fork, list(range(seats)))
        match._table.observe()
        return match

    def clone(self) -> "Match":
        match, table = Match.__new__(Match), Table.__new__(Table)
        # A step replaces the arrays and never writes to them, so the two can share those that they have.
        table.__dict__ |= vars(self._table)
        match._table, table.batch = table, self._table.batch.fork(0)[0]
        return match

    def __copy__(self) -> "Match":
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Match":
        return self.clone()

    def __reduce__(self) -> str:
        raise TypeError("a Match cannot be pickled; send its seed and its actions, or fork the process")

    def step(self, actions: Mapping[int, Any]) -> list[float]:
        """Takes an action for each seat in `to_act`, as numbers or a bot's dict. Gives each seat's reward."""
        if not isinstance(actions, Mapping):
            raise TypeError(f"expected a dict from seats to their actions, not {type(actions).__name__}")
        self._table.step(self._table.gather(actions))
        return list(self._table.arrays[1].tolist())

    @property
    def seats(self) -> int:
        return len(self._table.seats)

    @property
    def to_act(self) -> list[int]:
        return [seat for seat, is_asked in enumerate(self._table.to_act) if is_asked]

    @property
    def is_over(self) -> bool:
        return self._table.is_over

    @property
    def result(self) -> dict[str, Any]:
        """As `fight` gives it. Until the match is over nobody has a rank."""
        return parse(self._table.batch.result(0))

    def features(self, seat: int) -> Features:
        return np.array(self._table.arrays[0][self._seat(seat)])

    def observation(self, seat: int) -> dict[str, Any]:
        """What a bot in this seat would be sent."""
        return parse(self._table.batch.observation(0, self._seat(seat)))

    def brief(self, seat: int) -> dict[str, Any]:
        return parse(self._table.batch.brief(0, self._seat(seat)))

    def render(self) -> NDArray[np.uint8]:
        return self._table.batch.render(0)

    def replay(self) -> Replay:
        return self._table.replay()

    def _seat(self, seat: int) -> int:
        return whole("seat", seat, 0, self.seats - 1)


def replay_of(batch: native.Batch, index: int) -> Replay:
    replay = batch.replay(index)
    if replay is None:
        raise RuntimeError(
            "there is a replay only with `record=True`, once the match is over, and not of a clone"
        )
    return Replay(replay)
