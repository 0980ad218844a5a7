"""A Gems bot to build on. It goes for the nearest gem. `botyard rules gems` has the rules."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `botyard new` writes these for your editor
    from botyard_types import Action, Obs


def act(obs: Obs) -> Action:
    me = obs["me"]["at"]
    ways = [(gem["x"] - me["x"], gem["y"] - me["y"]) for gem in obs["gems"]]
    dx, dy = min(ways, key=lambda way: math.hypot(*way))
    share = obs["speed"] / max(obs["speed"], math.hypot(dx, dy))
    return {"dx": dx * share, "dy": dy * share}
