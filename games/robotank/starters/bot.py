"""A RoboTank bot to build on. It drives to the middle until its radar finds a tank, then closes in and fires.

Ideas: lead a moving target, circle it instead of stopping, try the `scout` or the `heavy`.
`botyard rules robotank` has the rules.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `botyard new` writes these for your editor
    from botyard_types import Action, Obs, Setup, Specs, Start

PARAMS = {
    "stand_off": 150.0,  # how near to the target it drives
    "aim": 4.0,  # it fires when the gun is within this many degrees
}

specs: Specs


def start(info: Start) -> Setup:
    global specs
    PARAMS.update(info["params"])
    specs = info["brief"]["standard"]
    return {"model": "standard"}


def short_way(degrees: float) -> float:
    """The same turn, from -180 to 180."""
    return (degrees + 180) % 360 - 180


def steer(turn: float, throttle: float) -> list[float]:
    """Chain speeds that turn right by `turn` degrees, and drive once the tank faces that way."""
    spin = max(-1.0, min(1.0, short_way(turn) / 60))
    ahead = throttle * (1 - abs(spin))
    return [round(ahead + spin, 2), round(ahead - spin, 2)]


def act(obs: Obs) -> Action:
    if not obs["contactPoints"]:
        east, north = specs["width"] / 2 - obs["posX"], specs["height"] / 2 - obs["posY"]
        bearing = math.degrees(math.atan2(east, north))  # 0 is north, 90 is east
        return {"speed": steer(bearing - obs["orientation"], 1), "radar": [0, 360]}

    nearest = obs["contactPoints"][0]
    target = round(obs["radarPos"] + nearest["angle"])  # from the tank's front, like the gun
    return {
        "speed": steer(target, 1 if nearest["dist"] > PARAMS["stand_off"] else 0),
        "gun": target,
        "radar": [target - 5, target + 5],
        "fire": abs(short_way(target - obs["gunOrient"])) < PARAMS["aim"],
    }
