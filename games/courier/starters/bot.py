"""A courier bot to build on. It visits the bases, takes what fits, and delivers it.

Ideas: pack by destination, follow what others drop, bid higher near water, push.
`botyard rules courier` has the rules.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `botyard new` writes these for your editor
    from botyard_types import Action, Direction, Obs, Start

Square = tuple[int, int]
Move = tuple[Square, "Direction"]  # where it starts, and its direction
PARAMS = {"bid": 1.0}  # what it pays for each turn
STEPS: dict[Direction, Square] = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}

land: set[Square] = set()
sources: set[Square] = set()  # squares that may still have packages for us
route: list[Move] = []  # the moves still to make, last first


def start(info: Start) -> None:
    PARAMS.update(info["params"])
    for y, row in enumerate(info["brief"]["board"], 1):
        land.update((x, y) for x, tile in enumerate(row, 1) if tile in ".@")
        sources.update((x, y) for x, tile in enumerate(row, 1) if tile == "@")


def act(obs: Obs) -> Action:
    at = (obs["at"][0], obs["at"][1])
    bid = max(min(round(PARAMS["bid"]), obs["money"]), 1)
    if any(p["weight"] <= obs["capacity"] for p in obs["here"]):
        sources.add(at)
    else:
        sources.discard(at)

    if arrived := [p["id"] for p in obs["carrying"] if p["to"] == obs["at"]]:
        return {"bid": bid, "drop": arrived}

    room, wanted = obs["capacity"] - obs["load"], []
    for package in obs["here"]:
        if package["weight"] <= room:
            room -= package["weight"]
            wanted.append(package["id"])
    if wanted:
        return {"bid": bid, "pick": wanted}

    # Neighbours take turns to give way, or they could knock a package from each other for ever.
    beside = any(abs(r["at"][0] - at[0]) + abs(r["at"][1] - at[1]) == 1 for r in obs["robots"])
    if beside and (obs["turn"] // 4 + obs["id"]) % 3 == 0:
        return {"bid": bid, "drop": []}

    # Plan again at the end of the route, or when a push has taken us off it.
    if not route or route[-1][0] != at:
        route[:] = shortest_walk(at, {(p["to"][0], p["to"][1]) for p in obs["carrying"]} or sources)
    if route:
        return {"bid": bid, "move": route.pop()[1]}
    # Nothing is left to do. Spending everything retires the robot, which keeps its score.
    return {"bid": max(obs["money"], 1), "drop": []}


def shortest_walk(origin: Square, goals: set[Square]) -> list[Move]:
    entered: dict[Square, Move | None] = {origin: None}
    queue = deque([origin])
    while queue:
        x, y = square = queue.popleft()
        if square in goals:
            moves = []
            while move := entered[square]:
                moves.append(move)
                square = move[0]
            return moves
        for direction, (east, north) in STEPS.items():
            ahead = (x + east, y + north)
            if ahead in land and ahead not in entered:
                entered[ahead] = (square, direction)
                queue.append(ahead)
    return []
