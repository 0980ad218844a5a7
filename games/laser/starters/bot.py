"""A laser tank to build on. It roams with its turret spinning, and stops to shoot at what it sees.

Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
`botyard rules laser` has the rules.
"""

import math
import random
from typing import Any

TILE = 32  # metres along the side of a tile
CRUISE = 4.0  # metres a tick: slow enough to stop within the distance that is_open looks ahead

arena: dict[str, Any] = {}  # the brief
goal: dict[str, float] = {}  # where to look for the enemy
course = 0  # the heading that the tank is trying to hold


def start(info: dict[str, Any]) -> dict[str, int]:
    arena.update(info["brief"])
    return {"engine": 3, "laser": 3, "shield": 3, "sensor": 3}


def bearing(start: dict[str, Any], end: dict[str, Any]) -> int:
    return round(math.degrees(math.atan2(end["y"] - start["y"], end["x"] - start["x"])))


def turn(start: float, end: float) -> float:
    """The short way round, from -180 to 180 degrees."""
    return (end - start + 180) % 360 - 180


def is_open(obs: dict[str, Any], heading: float) -> bool:
    """Whether a strip wider than the tank is free of obstacles and edges, a little way ahead."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    for ahead in (8, 24, 40):
        for aside in (-15, 15):
            column = (obs["x"] % TILE + ahead * cos - aside * sin) // TILE
            row = (obs["y"] % TILE + ahead * sin + aside * cos) // TILE
            if obs["nearby"][int((row + 3) * 7 + column + 3)] == "#":
                return False
    return True


def act(obs: dict[str, Any]) -> dict[str, Any]:
    global course
    enemy = next((tank for tank in obs["tanks"] if tank["enemy"]), None)
    if enemy:
        turret = bearing(obs, enemy)
        is_ready = obs["charge"] >= 1 and abs(turn(obs["turret"], turret)) < 5
        return {"speed": 0, "turret": turret, "fire": 1 if is_ready else 0}

    if not goal:  # in a duel, the enemy starts opposite
        goal.update(x=arena["width"] - obs["x"], y=arena["height"] - obs["y"])
    if math.hypot(goal["x"] - obs["x"], goal["y"] - obs["y"]) < 150 or obs["tick"] % 400 == 399:
        goal.update(x=random.uniform(0, arena["width"]), y=random.uniform(0, arena["height"]))
    if obs["tick"] % 40 == 0:
        course = bearing(obs, goal)
    can_go = abs(turn(obs["heading"], course)) < 1 and is_open(obs, course)
    action = {"speed": CRUISE if can_go else 0, "turret": round(obs["turret"] + 45)}
    if obs["speed"] == 0:
        # It turns only at rest, so that it never swerves into something.
        if not is_open(obs, course):
            course += 30
        action["heading"] = course
    return action
