"""A laser tank to build on. It roams with its turret spinning, and stops to shoot at what it sees.

Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
`botyard rules laser` has the rules.
"""

from __future__ import annotations

import math
import random
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `botyard new` writes these for your editor
    from botyard_types import Action, Brief, Obs, Setup, Start

TILE = 32  # metres along the side of a tile
PARAMS = {
    "cruise": 4.0,  # metres a tick: slow enough to stop within the distance that is_open looks ahead
    "aim": 5.0,  # it fires when the turret is within this many degrees
}

arena: Brief
goal: list[float] = []  # where to look for the enemy
course = 0  # the heading that the tank is trying to hold


def start(info: Start) -> Setup:
    global arena
    PARAMS.update(info["params"])
    arena = info["brief"]
    return {}  # the loadout. Ratings that are left out share the budget: try {"laser": 5}


def bearing(obs: Obs, x: float, y: float) -> int:
    return round(math.degrees(math.atan2(y - obs["y"], x - obs["x"])))


def turn(start: float, end: float) -> float:
    """The short way round, from -180 to 180 degrees."""
    return (end - start + 180) % 360 - 180


def is_open(obs: Obs, heading: float) -> bool:
    """Whether a strip wider than the tank is free of obstacles and edges, a little way ahead."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    for ahead in (8, 24, 40):
        for aside in (-15, 15):
            column = (obs["x"] % TILE + ahead * cos - aside * sin) // TILE
            row = (obs["y"] % TILE + ahead * sin + aside * cos) // TILE
            if obs["nearby"][int((row + 3) * 7 + column + 3)] == "#":
                return False
    return True


def act(obs: Obs) -> Action:
    global course
    enemy = next((tank for tank in obs["tanks"] if tank["enemy"]), None)
    if enemy:
        turret = bearing(obs, enemy["x"], enemy["y"])
        is_ready = obs["charge"] >= 1 and abs(turn(obs["turret"], turret)) < PARAMS["aim"]
        return {"speed": 0, "turret": turret, "fire": 1 if is_ready else 0}

    if not goal:  # in a duel, the enemy starts opposite
        goal[:] = arena["width"] - obs["x"], arena["height"] - obs["y"]
    if math.dist(goal, (obs["x"], obs["y"])) < 150 or obs["tick"] % 400 == 399:
        goal[:] = random.uniform(0, arena["width"]), random.uniform(0, arena["height"])
    if obs["tick"] % 40 == 0:
        course = bearing(obs, *goal)
    can_go = abs(turn(obs["heading"], course)) < 1 and is_open(obs, course)
    action: Action = {"speed": PARAMS["cruise"] if can_go else 0, "turret": round(obs["turret"] + 45)}
    if obs["speed"] == 0:
        # It turns only at rest, so that it never swerves into something.
        if not is_open(obs, course):
            course += 30
        action["heading"] = course
    return action
