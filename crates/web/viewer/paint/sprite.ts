// A body, and what goes with any body: its track, shadow, badges, shield and smoke.

import { lerp, modulo, radians, ramp, randomStream } from "../math.ts";
import { type ItemOf, ofKind, type Point } from "../replay/scene.ts";
import { type Body, bodyIn, isSideOn } from "./body.ts";
import { disc, glow, polygon, polyline, ring, shine } from "./brush.ts";
import type { Context, Frame, Painter } from "./frame.ts";
import { faint, INK, mix, seatColor } from "./palette.ts";
import { isBuried, paintTag, paintThought } from "./tag.ts";
import { type Pose, paintTank } from "./tank.ts";
import { clipToGround } from "./terrain.ts";
import { paintCourier, paintLaserTank, paintRover, paintTopTank } from "./vehicles.ts";

type Sprite = ItemOf<"sprite">;

const SPRITES: Record<Sprite["sprite"], (context: Context, pose: Pose) => void> = {
  side_tank: paintTank,
  tank: paintTopTank,
  laser_tank: paintLaserTank,
  rover: paintRover,
  courier: paintCourier,
};

export const SHIELD_RADIUS = 0.86;
export const SHIELD_COLOR = "#a8ecff";

/** From above, the living drive over the wrecks. */
const liesLow = (item: Sprite) => item.wrecked && !isSideOn(item);

export const sprite: Painter<Sprite> = {
  ground: (frame, item) => (liesLow(item) ? paintBody(frame, item) : paintTrack(frame, item)),
  bodies: (frame, item) => liesLow(item) || paintBody(frame, item),
  // From above, bodies come close to each other, and a tag must not hide its neighbour.
  tags: (frame, item) => isSideOn(item) || paintTag(frame, item),
  labels(frame, item) {
    if (isSideOn(item)) paintTag(frame, item);
    if (wears(frame, item, "thinking")) paintThought(frame, bodyIn(frame.lens, item));
  },
};

function wears({ moment }: Frame, { seat, belief }: Sprite, wanted: ItemOf<"badge">["badge"]): boolean {
  return !belief && ofKind(moment.owned.get(seat) ?? [], "badge").some(({ badge }) => badge === wanted);
}

function paintBody(frame: Frame, item: Sprite): void {
  const { context, lens } = frame;
  const body = bodyIn(lens, item);
  const margin = 4 * body.size;
  if (body.x < -margin || body.y < -margin || body.x > lens.width + margin || body.y > lens.height + margin)
    return;
  const color = seatColor(frame.replay.header, item.seat);
  const [buried, isFaint] = [isBuried(frame, item), item.belief || wears(frame, item, "cloaked")];
  if (buried) {
    context.save();
    clipToGround(frame);
    glow(context, ...body.middle, body.size * 1.05, INK, 0.75, 0.5);
    context.restore();
  }
  if (isFaint) context.globalAlpha *= 0.45;
  if (buried || isFaint) {
    context.setLineDash([body.size * 0.09, body.size * 0.1]);
    ring(context, ...body.middle, body.size * 0.76, color, Math.max(1.5, body.size * 0.03));
    context.setLineDash([]);
  }
  if (!isSideOn(item)) paintUnderlay(frame, item, body, color);
  else if (item.wrecked) paintSmoke(frame, body, item.id);

  context.save();
  context.translate(body.x, body.y);
  context.scale(body.size, -body.size);
  context.rotate(radians(item.heading));
  if (wears(frame, item, "boosting")) paintExhaust(frame);
  SPRITES[item.sprite]?.(context, {
    color,
    gun: item.turret - item.heading,
    recoil: isSideOn(item) ? recoilOf(frame, item) : 0,
    rolled: (item.x + (isSideOn(item) ? 0 : item.y * 0.6)) / item.size,
    wrecked: Boolean(item.wrecked),
    laden: wears(frame, item, "laden"),
  });
  context.restore();
  if (item.shielded) paintShield(frame, body);
}

/** A scorch under a wreck, and a shadow under the living. */
function paintUnderlay(
  { context, singledOut }: Frame,
  item: Sprite,
  { x, y, size }: Body,
  color: string,
): void {
  if (item.wrecked) {
    glow(context, x, y, size * 1.1, "#05060c", 0.85, 0.4);
    return;
  }
  disc(context, x + size * 0.07, y + size * 0.1, size * 0.56, "#05081460");
  if (item.seat === singledOut) ring(context, x, y, size * 0.95, faint(color, 0.55), 1.5);
}

function paintTrack({ context, lens, moment, replay, calm }: Frame, item: Sprite): void {
  const track = item.seat === undefined || item.belief || calm ? undefined : moment.tracks.get(item.seat);
  const points = track?.map(([x, y]): Point => [lens.x(x), lens.y(y)]) ?? [];
  const [head, tail] = [points[0], points.at(-1)];
  if (!head || !tail || Math.hypot(head[0] - tail[0], head[1] - tail[1]) < 2) return;
  const color = seatColor(replay.header, item.seat);
  const fading = context.createLinearGradient(...head, ...tail);
  fading.addColorStop(0, faint(color, 0.3));
  fading.addColorStop(1, faint(color, 0));
  polyline(context, points, fading, bodyIn(lens, item).size * 0.4);
}

function paintExhaust({ context, moment, calm }: Frame): void {
  const length = calm ? 0.8 : 0.8 + 0.18 * Math.sin(moment.clock * 47);
  for (const y of [-0.15, 0.15]) {
    for (const [share, color] of [
      [1, "#ff8a30d0"],
      [0.55, "#fff3c4"],
    ] as const) {
      polygon(
        context,
        [
          [-0.4, y - 0.14 * share],
          [-0.4 - length * share, y],
          [-0.4, y + 0.14 * share],
        ],
        color,
      );
    }
  }
}

function recoilOf({ moment }: Frame, item: Sprite): number {
  let recoil = 0;
  for (const { event, anchor, age } of moment.effects) {
    if (event.kind !== "shot" || event.from > 0 || anchor?.id !== item.id) continue;
    recoil = Math.max(recoil, ramp(age, 0, 0.04) * (1 - ramp(age, 0.04, 0.5)) ** 2);
  }
  return recoil;
}

function paintShield({ context, moment, calm }: Frame, { middle: [x, y], size }: Body): void {
  const radius = size * SHIELD_RADIUS * (calm ? 1 : 1 + 0.015 * Math.sin(moment.clock * 4));
  const fill = context.createRadialGradient(x, y, radius * 0.5, x, y, radius);
  fill.addColorStop(0, faint(SHIELD_COLOR, 0.04));
  fill.addColorStop(0.75, faint(SHIELD_COLOR, 0.16));
  fill.addColorStop(1, faint(SHIELD_COLOR, 0.5));
  disc(context, x, y, radius, fill);
  ring(context, x, y, radius, faint(SHIELD_COLOR, 0.9), Math.max(1, size * 0.022));
  context.beginPath();
  context.arc(x, y, radius * 0.86, radians(-70), radians(-30));
  context.strokeStyle = "#ffffffc0";
  context.lineWidth = size * 0.04;
  context.stroke();
}

function paintSmoke({ context, moment, calm }: Frame, { pivot: [x, y], size }: Body, seed: number): void {
  const clock = calm ? 0 : moment.clock;
  const random = randomStream(seed);
  const puffs = 16;
  for (let puff = 0; puff < puffs; puff++) {
    const life = modulo(clock * 0.3 + puff / puffs, 1);
    const drift = (random() - 0.2) * life + 0.5 * life ** 2;
    const opacity = 0.75 * ramp(life, 0, 0.08) * (1 - life);
    const color = mix("#1c1a22", "#6d6678", life);
    glow(
      context,
      x + drift * size * 0.8,
      y - life * size * 2.8,
      size * lerp(0.2, 0.7, life),
      color,
      opacity,
      0.4,
    );
  }
  shine(context, () => {
    glow(context, x, y, size * 0.7, "#ff6a1f", 0.4);
    for (let flame = 0; flame < 9; flame++) {
      const life = modulo(clock * 1.5 + flame / 9, 1);
      const [flameX, flameY] = [x + (random() - 0.5) * size * 0.4 * (1 - life), y - life * size * 0.6];
      glow(context, flameX, flameY, size * 0.22 * (1 - life), mix("#ffd070", "#ff5010", life), 0.9, 0.3);
    }
  });
}
