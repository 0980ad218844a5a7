"""An artillery bot to build on. It lobs shells, and corrects each one by the last miss.

Ideas: work out the wind, check the terrain before firing, dodge, buy heavy shells.
`botyard rules artillery` has the rules.
"""

import math
from dataclasses import dataclass
from typing import Any

PARAMS = {
    "elevation": 60.0,  # degrees above the horizon, which is enough for most ridges
    "trust": 0.7,  # the share of each miss that the next shot corrects
}
SWEEP = (0.5, 0.5, 0.25, 0.75, 0.1, 0.9)  # places to try in the target window


@dataclass
class Memory:
    target: float = 0.0  # the x that the last shot was meant to hit
    allowance: float = 0.0  # metres of extra range, for wind and slope


memory = Memory()


def start(info: dict[str, Any]) -> None:
    PARAMS.update(info["params"])  # `botyard tune` searches for better values


def act(obs: dict[str, Any]) -> dict[str, Any]:
    me = next(t for t in obs["tanks"] if t["bot_id"] == obs["active_bot_id"])
    enemy = next(t for t in obs["tanks"] if t is not me)
    forward = 1 if me["bot_id"] == "left" else -1
    shots = [h for h in obs["turn_history"] if h["bot_id"] == me["bot_id"]]

    if shots:
        landed = shots[-1]["projectile_path_tail"][-1]["x"]
        memory.allowance += PARAMS["trust"] * (memory.target - landed) * forward
    else:
        memory.allowance = 0.0  # a new round

    if enemy["x"] is not None:
        memory.target = enemy["x"]
    elif not shots or shots[-1]["hit_bot_id"] != enemy["bot_id"]:
        low, high = enemy["visibility"]["target_window_x"]
        memory.target = low + (high - low) * SWEEP[len(shots) % len(SWEEP)]

    # On flat ground with no wind, range = speed² * sin(2 * elevation) / gravity.
    rules, elevation = obs["ruleset"], PARAMS["elevation"]
    reach = max(abs(memory.target - me["x"]) + memory.allowance, 10.0)
    speed = math.sqrt(reach * rules["gravity"] / math.sin(math.radians(2 * elevation)))
    print(f"aiming at x = {memory.target:.1f}, allowing {memory.allowance:+.1f} m")
    return {
        "angle": elevation if forward > 0 else 180 - elevation,
        "power": min(speed / rules["max_power_ms"], 1.0),
        "move": forward if me["buried"] else 0,  # a buried gun hits its own tank
    }
