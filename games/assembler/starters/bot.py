"""A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.

Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
`botyard rules assembler` has the rules.
"""

import math
from typing import Any

MIDDLE = 512
GUN_RANGE = 700
WIDEST = 20
REST = 44  # ticks, which is most of a reload

last_range = 0.0  # of the last thing seen


def act(obs: dict[str, Any]) -> dict[str, Any]:
    global last_range
    to_middle = math.degrees(math.atan2(MIDDLE - obs["y"], MIDDLE - obs["x"]))
    action: dict[str, Any] = {"drive": round(to_middle), "speed": 15}
    bearing, width = obs["scan_direction"], obs["scan_width"]

    if width == 0 or (width == WIDEST and not obs["scan_distance"]):
        return action | {"scan": {"direction": bearing + width, "width": WIDEST}}

    # Keep the half of the sector that holds the target, until it is under a degree wide.
    if obs["scan_distance"]:
        last_range = obs["scan_distance"]
    else:
        bearing -= width
    if width > 1:
        return action | {"scan": {"direction": bearing + width / 4, "width": width / 2}}

    if last_range <= GUN_RANGE:
        action["fire"] = {"direction": bearing, "range": last_range}
    # A scan of width 0 notes where the next sweep starts.
    return action | {"scan": {"direction": bearing, "width": 0}, "sleep": REST}
