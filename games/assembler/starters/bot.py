"""A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.

Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
`botyard rules assembler` has the rules.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `botyard new` writes these for your editor
    from botyard_types import Action, Config, Obs, Start

PARAMS = {
    "cruise": 15.0,  # m/s
    "rest": 44.0,  # ticks to sleep after a shot, which is most of a reload
}

rules: Config
last_range = 0.0  # of the last thing seen


def start(info: Start) -> None:
    global rules
    PARAMS.update(info["params"])
    rules = info["brief"]["rules"]


def act(obs: Obs) -> Action:
    global last_range
    middle, widest = rules["arena_size"] / 2, rules["scan_max_width"]
    to_middle = math.degrees(math.atan2(middle - obs["y"], middle - obs["x"]))
    action: Action = {"drive": round(to_middle), "speed": max(PARAMS["cruise"], rules["min_speed"])}
    bearing, width = obs["scan_direction"], obs["scan_width"]

    if width == 0 or (width == widest and not obs["scan_distance"]):
        return {**action, "scan": {"direction": bearing + width, "width": widest}}

    # Keep the half of the sector that holds the target, until it is under a degree wide.
    if obs["scan_distance"]:
        last_range = obs["scan_distance"]
    else:
        bearing -= width
    if width > 1:
        return {**action, "scan": {"direction": bearing + width / 4, "width": width / 2}}

    if last_range <= rules["max_range"]:
        action["fire"] = {"direction": bearing, "range": max(last_range, rules["min_range"])}
    # A scan of width 0 notes where the next sweep starts.
    return {**action, "scan": {"direction": bearing, "width": 0}, "sleep": round(PARAMS["rest"])}
