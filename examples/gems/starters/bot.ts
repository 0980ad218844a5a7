// A Gems bot to build on. It goes for the nearest gem. `botyard rules gems` has the rules.

import type { Action, Obs } from "./botyard.js";

export function act({ me, gems, speed }: Obs): Action {
  const ways = gems.map(({ x, y }) => ({ dx: x - me.at.x, dy: y - me.at.y }));
  const { dx, dy } = ways.reduce((best, way) =>
    Math.hypot(way.dx, way.dy) < Math.hypot(best.dx, best.dy) ? way : best,
  );
  const share = speed / Math.max(speed, Math.hypot(dx, dy));
  return { dx: dx * share, dy: dy * share };
}
