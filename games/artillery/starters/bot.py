"""An artillery bot to build on. It lobs shells, and corrects each one by the last miss.

Ideas: work out the wind, check the terrain before firing, dodge, buy heavy shells.
`botyard rules artillery` has the rules.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `botyard new` writes these for your editor
    from botyard_types import Action, Obs, Start

SWEEP = (0.5, 0.5, 0.25, 0.75, 0.1, 0.9)  # places to try in the target window
PARAMS = {
    "elevation": 60.0,  # degrees above the horizon, which is enough for most ridges
    "trust": 0.7,  # the share of a miss that the next shot corrects
}

target = 0.0  # the x that the last shot was meant to hit
allowance = 0.0  # metres of extra range, for wind and slope


def start(info: Start) -> None:
    PARAMS.update(info["params"])


def act(obs: Obs) -> Action:
    global target, allowance
    me = next(t for t in obs["tanks"] if t["bot_id"] == obs["active_bot_id"])
    enemy = next(t for t in obs["tanks"] if t is not me)
    forward = 1 if me["bot_id"] == "left" else -1
    shots = [h for h in obs["turn_history"] if h["bot_id"] == me["bot_id"]]

    if not shots:
        allowance = 0.0  # a new round
    elif tail := shots[-1]["projectile_path_tail"]:
        allowance += PARAMS["trust"] * (target - tail[-1]["x"]) * forward

    if enemy["x"] is not None:
        target = enemy["x"]
    elif (sight := enemy.get("visibility")) and not (shots and shots[-1]["hit_bot_id"] == enemy["bot_id"]):
        low, high = sight["target_window_x"]
        target = low + (high - low) * SWEEP[len(shots) % len(SWEEP)]

    # On flat ground with no wind, range = speed² * sin(2 * elevation) / gravity.
    rules, elevation = obs["ruleset"], PARAMS["elevation"]
    reach = max(abs(target - (me["x"] or 0)) + allowance, 10.0)
    speed = math.sqrt(reach * rules["gravity"] / math.sin(math.radians(2 * elevation)))
    print(f"aiming at x = {target:.1f}, allowing {allowance:+.1f} m")
    return {
        "angle": elevation if forward > 0 else 180 - elevation,
        "power": min(speed / rules["max_power_ms"], 1.0),
        "move": forward if me["buried"] else 0,  # a buried gun hits its own tank
    }
