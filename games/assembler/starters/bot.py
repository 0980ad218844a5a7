"""A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.

Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
`botyard rules assembler` has the rules.
"""

import math
from typing import Any

MIDDLE = 512
GUN_RANGE = 700
TICK_MS = 20
last_range = 0.0


def act(obs: dict[str, Any]) -> dict[str, Any]:
    global last_range
    bearing, width = obs["scan_direction"], obs["scan_width"]
    to_middle = math.degrees(math.atan2(MIDDLE - obs["y"], MIDDLE - obs["x"]))
    action: dict[str, Any] = {"drive": round(to_middle), "speed": 15}

    if obs["scan_distance"]:
        last_range = obs["scan_distance"]
    elif 0 < width < 20:
        bearing -= width  # it is in the other half of the sector
    else:
        return action | {"scan": {"direction": bearing + 20, "width": 20}}

    if width > 1:
        return action | {"scan": {"direction": bearing + width / 4, "width": width / 2}}

    if last_range <= GUN_RANGE:
        action["fire"] = {"direction": bearing, "range": last_range}
    # Sleep through most of the reload, and then look again in the same place.
    return action | {"scan": {"direction": bearing - 20, "width": 0}, "sleep": 880 // TICK_MS}
