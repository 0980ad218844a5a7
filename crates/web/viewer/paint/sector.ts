// Cones of vision, radar beams and scans.

import { clamp, radians } from "../math.ts";
import type { ItemOf, Point } from "../replay/scene.ts";
import { polygon } from "./brush.ts";
import type { Frame, Painter } from "./frame.ts";
import { faint, mix, seatColor } from "./palette.ts";

type Sector = ItemOf<"sector">;

/** The opacity at the point and at the rim. */
const STRENGTHS: Record<Sector["style"], [near: number, far: number]> = {
  vision: [0.34, 0.07],
  radar: [0.42, 0.05],
  scan: [0.36, 0.05],
  contact: [0.26, 0.46],
};
const NARROWEST_DEGREES = 1;
/** The gap at the rim between the rays that look for obstacles. */
const RAY_GAP_PIXELS = 5;
const MOST_RAYS = 360;

export const sector: Painter<Sector> = {
  traces(frame, item) {
    const { context, lens, moment, replay, singledOut } = frame;
    const body = item.seat === undefined ? undefined : moment.bodies.get(item.seat);
    const radius = item.radius * lens.scale;
    if (!body || !(radius > 0)) return;
    const [x, y] = [lens.x(body.x), lens.y(body.y)];
    const half = radians(clamp(item.width, NARROWEST_DEGREES, 360)) / 2;
    const [from, to] = [radians(item.direction) - half, radians(item.direction) + half];
    const color = seatColor(replay.header, item.seat);
    // Many sectors at full strength would bury the match.
    if (singledOut !== item.seat)
      context.globalAlpha *= clamp(
        2 / Math.sqrt(moment.bodies.size),
        item.style === "vision" ? 0.45 : 0.65,
        1,
      );

    const [near, far] = STRENGTHS[item.style] ?? STRENGTHS.scan;
    const fill = context.createRadialGradient(x, y, 0, x, y, radius);
    fill.addColorStop(0, faint(color, near));
    fill.addColorStop(1, faint(color, far));
    const rim = rimOf(frame, item, body, from, to);
    polygon(context, [[x, y], ...rim], fill);
    if (item.style === "scan") return;
    if (item.style === "contact") {
      const spread = Math.max(half, (5 * lens.textScale) / radius);
      context.beginPath();
      context.arc(x, y, radius, -radians(item.direction) - spread, -radians(item.direction) + spread);
    }
    context.strokeStyle =
      item.style === "contact" ? faint(mix(color, "#ffffff", 0.3), 0.9) : faint(color, 0.3);
    context.lineWidth = item.style === "contact" ? 1.8 * lens.textScale : 1;
    context.stroke();
  },
};

/** A sector ends at the edge of the stage, and one of vision at the first obstacle. */
function rimOf(
  { lens, grids, moment: { stage } }: Frame,
  item: Sector,
  { x, y }: ItemOf<"sprite">,
  from: number,
  to: number,
) {
  const casters = item.style === "vision" ? grids : [];
  const gap = RAY_GAP_PIXELS * (casters.length ? 1 : 4);
  const rays = clamp(Math.ceil(((to - from) * item.radius * lens.scale) / gap), 1, MOST_RAYS);
  const isInside = x >= 0 && y >= 0 && x <= stage.width && y <= stage.height;
  const toEdge = (at: number, rate: number, end: number) =>
    isInside && rate !== 0 ? ((rate > 0 ? end : 0) - at) / rate : Infinity;
  return Array.from({ length: rays + 1 }, (_, ray): Point => {
    const angle = from + ((to - from) * ray) / rays;
    const [across, up] = [Math.cos(angle), Math.sin(angle)];
    const open = Math.min(item.radius, toEdge(x, across, stage.width), toEdge(y, up, stage.height));
    const reach = casters.reduce((most, grid) => grid.reach(x, y, angle, most), open);
    return [lens.x(x + across * reach), lens.y(y + up * reach)];
  });
}
