import { clamp, easeOut, lerp, radians, ramp, randomStream } from "../math.ts";
import { type Effect, LINGER_SECONDS } from "../play/effects.ts";
import type { EventOf, Point } from "../replay/scene.ts";
import { bodyIn } from "./body.ts";
import { disc, glow, label, polygon, polyline, shine } from "./brush.ts";
import type { Frame, Painter } from "./frame.ts";
import { faint, INK, mix, PAPER, seatColor } from "./palette.ts";

type Shot = Effect<EventOf<"shot">>;

/** A radius is in pixels of an ordinary picture. A projectile with no `fire` does not glow. */
const PROJECTILES: Record<Shot["event"]["projectile"], { radius: number; color: string; fire?: string }> = {
  shell: { radius: 3.2, color: "#fff8e0", fire: "#ffb347" },
  heavy: { radius: 5, color: "#ffe3c0", fire: "#ff5f24" },
  dirt: { radius: 5, color: "#b07d50" },
  dud: { radius: 2.6, color: "#b6bccb" },
};

const FLASH_SECONDS = 0.16;
const GUN_SMOKE_SECONDS = 1.1;

export const shot: Painter<Shot> = {
  traces(frame, effect) {
    const { context, lens } = frame;
    const { points, landedFor } = flight(frame, effect);
    const color = mix(seatColor(frame.replay.header, effect.event.seat), "#ffffff", 0.3);
    context.globalAlpha *=
      lerp(1, 0.8, ramp(landedFor, 0, 0.8)) * (1 - ramp(landedFor, 2, LINGER_SECONDS - 0.5));
    polyline(context, points, faint(color, 0.22), 1.2 * lens.textScale);
    context.setLineDash([0.01, 9 * lens.textScale]);
    polyline(context, points, faint(INK, 0.4), 5.4 * lens.textScale);
    polyline(context, points, color, 3.5 * lens.textScale);
  },

  effects(frame, effect) {
    const { points, landedFor } = flight(frame, effect);
    if (landedFor <= 0) paintProjectile(frame, effect, points);
    if (effect.event.from === 0 && !frame.calm) paintMuzzle(frame, effect);
  },

  /** Points at a projectile that is above the picture, and gives its height. */
  labels(frame, effect) {
    const { context, lens } = frame;
    const { points, landedFor } = flight(frame, effect);
    const head = points.at(-1);
    if (!head || landedFor > 0 || head[1] >= 0) return;
    const unit = lens.textScale;
    const x = clamp(head[0], 18 * unit, lens.width - 18 * unit);
    const color = seatColor(frame.replay.header, effect.event.seat);
    polygon(
      context,
      [
        [x - 8 * unit, 15 * unit],
        [x, 3 * unit],
        [x + 8 * unit, 15 * unit],
      ],
      color,
    );
    context.strokeStyle = INK;
    context.lineWidth = 1.5;
    context.stroke();
    const beside = x + (x < lens.width / 2 ? 26 : -26) * unit;
    label(context, String(Math.round(lens.worldY(head[1]))), beside, 9.5 * unit, 12 * unit, PAPER);
  },
};

/** The path so far, in pixels, and the seconds since it ended. */
function flight({ lens }: Frame, { event, age, beatSeconds, anchor }: Shot) {
  const [start, end] = [event.from * beatSeconds, event.to * beatSeconds];
  const landedFor = age - end;
  if (age < start || event.path.length === 0) return { points: [], landedFor };
  const reached = ramp(age, start, end) * (event.path.length - 1);
  const path = event.path.slice(0, Math.ceil(reached) + 1).map(([x, y]): Point => [lens.x(x), lens.y(y)]);
  const [last, next] = [path[Math.floor(reached)], path.at(-1)];
  if (last && next) path[path.length - 1] = between(last, next, reached % 1);
  if (!anchor || event.from > 0) return { points: path, landedFor };

  // The rules fire from a point of their own, so the start of the path is bent to leave by the barrel.
  const { pivot, muzzle, size } = bodyIn(lens, anchor);
  const [originX, originY] = path[0] ?? pivot;
  const reach = ([x, y]: Point) => Math.hypot(x - originX, y - originY) / size;
  const clear = path.findIndex((point) => reach(point) > 0.7);
  if (clear < 0) return { points: [], landedFor };
  const bent = path.slice(clear).map((point, index): Point => {
    const pull = (1 - ramp(reach(point), 0.7, 5)) * (1 - ramp(clear + index, 0, event.path.length / 2));
    return [point[0] + (pivot[0] - originX) * pull, point[1] + (pivot[1] - originY) * pull];
  });
  return { points: [muzzle, ...bent], landedFor };
}

const between = (from: Point, to: Point, t: number): Point => [
  lerp(from[0], to[0], t),
  lerp(from[1], to[1], t),
];

function paintProjectile({ context, lens }: Frame, { event }: Shot, points: readonly Point[]): void {
  const head = points.at(-1);
  if (!head) return;
  const look = PROJECTILES[event.projectile] ?? PROJECTILES.shell;
  const radius = look.radius * Math.max(lens.textScale, lens.scale / 9);

  const tail = radius * 24;
  let [from, behind] = [head, 0];
  for (let index = points.length - 2; index >= 0 && behind < tail; index--) {
    const point = points[index] ?? head;
    const gap = Math.hypot(point[0] - from[0], point[1] - from[1]);
    const origin = from;
    for (let along = 0; along < gap && behind + along < tail; along += radius / 2) {
      const near = 1 - (behind + along) / tail;
      const color = faint(mix(look.fire ?? look.color, look.color, near ** 3), 0.45 * near);
      disc(context, ...between(origin, point, along / gap), radius * lerp(0.2, 0.9, near), color);
    }
    [from, behind] = [point, behind + gap];
  }
  const { fire } = look;
  if (fire) glow(context, ...head, radius * 4.5, fire, 0.95, 0.15);
  else disc(context, ...head, radius * 1.25, INK);
  disc(context, ...head, radius, look.color);
}

function paintMuzzle({ context, lens }: Frame, { anchor, age, seed }: Shot): void {
  if (!anchor || age > GUN_SMOKE_SECONDS) return;
  const { muzzle, size } = bodyIn(lens, anchor);
  context.translate(...muzzle);
  context.rotate(-radians(anchor.turret));
  context.scale(size, size);

  const random = randomStream(seed);
  const life = age / GUN_SMOKE_SECONDS;
  for (let puff = 0; puff < 7; puff++) {
    const [x, y] = [easeOut(life) * random() * 0.9, easeOut(life) * (random() - 0.5) * 0.6];
    glow(context, x, y, lerp(0.1, 0.36, easeOut(life)), "#e8dfe0", 0.42 * (1 - life), 0.3);
  }
  const flash = 1 - age / FLASH_SECONDS;
  if (flash <= 0) return;
  shine(context, () => glow(context, 0.15, 0, 1.3, "#ffa040", 0.8 * flash));
  for (const [reach, color] of [
    [1, "#ffb040"],
    [0.6, "#fffbe8"],
  ] as const) {
    const half: Point[] = [
      [0, 0.03],
      [0.14, 0.3],
      [0.2, 0.1],
      [0.48, 0.2],
      [0.42, 0.07],
      [0.9, 0],
    ];
    const star = [...half, ...half.map(([x, y]): Point => [x, -y]).reverse()];
    const grown = reach * Math.sqrt(flash);
    polygon(
      context,
      star.map(([x, y]): Point => [x * grown, y * grown]),
      color,
    );
  }
}
