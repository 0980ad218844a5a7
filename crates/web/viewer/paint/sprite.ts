// A body, and what goes with any body: its shield, its smoke and its name tag.

import { clamp, lerp, modulo, radians, ramp, randomStream } from "../math.ts";
import { heightAt, type ItemOf } from "../replay/scene.ts";
import { shorten } from "../text.ts";
import { type Body, bodyIn } from "./body.ts";
import { disc, font, glow, pill, polygon, polyline, ring, shine } from "./brush.ts";
import type { Context, Frame, Painter } from "./frame.ts";
import { faint, INK, mix, PAPER, seatColor } from "./palette.ts";
import { paintTank, TANK_HEIGHT, type TankPose } from "./tank.ts";
import { clipToGround } from "./terrain.ts";

type Sprite = ItemOf<"sprite">;

const SPRITES: Record<Sprite["sprite"], (context: Context, pose: TankPose) => void> = {
  side_tank: paintTank,
};

export const SHIELD_RADIUS = 0.86;
export const SHIELD_COLOR = "#a8ecff";
const LONGEST_NAME = 20;

export const sprite: Painter<Sprite> = {
  bodies(frame, item) {
    const { context, lens } = frame;
    const body = bodyIn(lens, item);
    const color = seatColor(frame.replay.header, item.seat);
    const buried = isBuried(frame, item);
    if (item.belief) context.globalAlpha *= 0.45;
    if (buried) {
      context.save();
      clipToGround(frame);
      glow(context, ...body.middle, body.size * 1.05, INK, 0.75, 0.5);
      context.restore();
    }
    if (buried || item.belief) {
      context.setLineDash([body.size * 0.09, body.size * 0.1]);
      ring(context, ...body.middle, body.size * 0.76, color, Math.max(1.5, body.size * 0.03));
      context.setLineDash([]);
    }
    if (item.wrecked) paintSmoke(frame, body, item.id);

    context.save();
    context.translate(body.x, body.y);
    context.scale(body.size, -body.size);
    context.rotate(radians(item.heading));
    SPRITES[item.sprite]?.(context, {
      color,
      gun: item.turret - item.heading,
      recoil: recoilOf(frame, item),
      rolled: item.x / item.size,
      wrecked: Boolean(item.wrecked),
    });
    context.restore();
    if (item.shielded) paintShield(frame, body);
  },
  labels: paintTag,
};

function isBuried({ ground }: Frame, { x, y, size }: Sprite): boolean {
  return ground !== undefined && heightAt(ground, x) > y + size * TANK_HEIGHT * 0.5;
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

/** The tag floats above the ground, so that it leads to a buried sprite too. */
function paintTag(frame: Frame, item: Sprite): void {
  const { context, lens, replay, ground, moment } = frame;
  if (item.seat === undefined) return;
  const body = bodyIn(lens, item);
  if (body.x < -body.size || body.x > lens.width + body.size) return;
  const color = seatColor(replay.header, item.seat);
  const unit = lens.textScale;
  const buried = isBuried(frame, item);
  const remark = item.belief ? " (last seen)" : buried ? " (buried)" : "";
  const name = shorten(replay.nameOf(item.seat), LONGEST_NAME) + remark;
  const gauge = moment.items
    .map((each) => each.item)
    .find((each) => each.kind === "gauge" && each.style === "bar" && each.seat === item.seat);
  const filled = gauge?.kind === "gauge" && !item.belief ? clamp(gauge.value / gauge.max || 0) : undefined;

  context.font = font(11.5 * unit);
  const width = Math.max(context.measureText(name).width + 29 * unit, 60 * unit);
  const height = (filled === undefined ? 20 : 27) * unit;
  const tip = Math.min(
    body.y - body.size * 1.25,
    ground ? lens.y(heightAt(ground, item.x)) - 6 * unit : Infinity,
  );
  const [left, top] = [clamp(body.x - width / 2, 2, lens.width - width - 2), tip - 5 * unit - height];
  const plate = faint(INK, 0.82);
  if (item.belief) context.globalAlpha *= 0.75;

  if (buried)
    polyline(
      context,
      [
        [body.x, tip],
        [body.x, body.middle[1] - body.size * 0.76],
      ],
      color,
      1.5 * unit,
    );
  pill(context, [left, top, width, height], 6 * unit, plate);
  polygon(
    context,
    [
      [body.x - 5 * unit, top + height],
      [body.x, tip],
      [body.x + 5 * unit, top + height],
    ],
    plate,
  );
  pill(context, [left + 4 * unit, top + 3.5 * unit, 14 * unit, 13 * unit], 3.5 * unit, color);
  context.textBaseline = "middle";
  context.textAlign = "left";
  context.fillStyle = PAPER;
  context.fillText(name, left + 23 * unit, top + 10.5 * unit);
  context.font = font(10 * unit, 800);
  context.textAlign = "center";
  context.fillStyle = INK;
  context.fillText(String(item.seat), left + 11 * unit, top + 10.5 * unit);
  if (filled === undefined) return;
  const [barX, barY, barWidth] = [left + 4 * unit, top + 19.5 * unit, width - 8 * unit];
  pill(context, [barX, barY, barWidth, 4 * unit], 2 * unit, "#ffffff2c");
  pill(context, [barX, barY, barWidth * filled, 4 * unit], 2 * unit, color);
}
