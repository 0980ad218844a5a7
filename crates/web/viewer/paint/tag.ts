// The tag over a sprite: its seat, its name and its first bar.

import { clamp } from "../math.ts";
import { heightAt, type ItemOf, ofKind } from "../replay/scene.ts";
import { shorten } from "../text.ts";
import { type Body, bodyIn, isSideOn } from "./body.ts";
import { disc, font, pill, polygon, polyline } from "./brush.ts";
import type { Frame } from "./frame.ts";
import { faint, INK, PAPER, seatColor } from "./palette.ts";
import { TANK_HEIGHT } from "./tank.ts";

type Sprite = ItemOf<"sprite">;

const LONGEST_NAME = 20;
const MOST_NAMED_SEATS = 16;
const PLATE_ROOM = { across: 105, down: 42 };
const PLATE = faint(INK, 0.82);

export function isBuried({ ground }: Frame, { x, y, size }: Sprite): boolean {
  return ground !== undefined && heightAt(ground, x) > y + size * TANK_HEIGHT * 0.5;
}

export function paintTag(frame: Frame, item: Sprite): void {
  const { context, lens, replay, moment, singledOut } = frame;
  const { seat } = item;
  const body = bodyIn(lens, item);
  if (seat === undefined || body.x < -body.size || body.x > lens.width + body.size) return;
  if (!isSideOn(item) && (item.wrecked || body.y < -body.size || body.y > lens.height + body.size)) return;
  const gauge = ofKind(moment.owned.get(seat) ?? [], "gauge").find(({ style }) => style === "bar");
  const filled = gauge && !item.belief ? clamp(gauge.value / gauge.max || 0) : undefined;
  if (item.belief) context.globalAlpha *= 0.75;

  // A team's colour says whose a body is, and in a crowd names would hide the match.
  const { seats } = replay.header;
  const isAlone = seats.at(-1)?.team === seats.length - 1;
  const hasRoom = seats.length <= (lens.width < 600 ? 2 : MOST_NAMED_SEATS);
  if (isSideOn(item) || seat === singledOut || (isAlone && hasRoom && !isJostled(frame, item)))
    paintPlate(frame, item, seat, body, filled);
  else paintChip(frame, seat, body, filled);
}

/** Whether another living body is so near that their plates would run together. */
function isJostled({ lens, moment }: Frame, { seat, x, y }: Sprite): boolean {
  const unit = lens.textScale / lens.scale;
  const [across, down] = [PLATE_ROOM.across * unit, PLATE_ROOM.down * unit];
  return [...moment.bodies.values()].some(
    (other) =>
      other.seat !== seat && !other.wrecked && Math.abs(other.x - x) < across && Math.abs(other.y - y) < down,
  );
}

function paintNumber(
  { context, replay }: Frame,
  seat: number,
  left: number,
  top: number,
  unit: number,
): void {
  pill(context, [left, top, 15 * unit, 13 * unit], 3.5 * unit, seatColor(replay.header, seat));
  context.font = font(10 * unit, 800);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = INK;
  context.fillText(String(seat), left + 7.5 * unit, top + 7 * unit);
}

function paintChip(frame: Frame, seat: number, { x, crown }: Body, filled: number | undefined): void {
  const { context, lens, replay } = frame;
  const unit = lens.textScale * (replay.header.seats.length > 8 ? 0.74 : 0.9);
  const left = x - (filled === undefined ? 7.5 : 19) * unit;
  const top = Math.max(1, crown - 13 * unit);
  paintNumber(frame, seat, left, top, unit);
  if (filled === undefined) return;
  context.fillStyle = PLATE;
  context.fillRect(left + 15 * unit, top + 3 * unit, 24 * unit, 7 * unit);
  context.fillStyle = seatColor(replay.header, seat);
  context.fillRect(left + 16.5 * unit, top + 4.5 * unit, 21 * unit * filled, 4 * unit);
}

/** The plate floats above the ground, so that it leads to a buried sprite too. */
function paintPlate(frame: Frame, item: Sprite, seat: number, body: Body, filled: number | undefined): void {
  const { context, lens, replay, ground } = frame;
  const color = seatColor(replay.header, seat);
  const unit = lens.textScale * (isSideOn(item) ? 1 : replay.header.seats.length > 8 ? 0.75 : 0.9);
  const buried = isBuried(frame, item);
  const remark = item.belief ? " (last seen)" : buried ? " (buried)" : "";
  const name = shorten(replay.nameOf(seat), LONGEST_NAME) + remark;

  context.font = font(11.5 * unit);
  const width = Math.max(context.measureText(name).width + 29 * unit, 60 * unit);
  const height = (filled === undefined ? 20 : 27) * unit;
  const tip = Math.min(body.crown, ground ? lens.y(heightAt(ground, item.x)) - 6 * unit : Infinity);
  const left = clamp(body.x - width / 2, 2, lens.width - width - 2);
  const isBelow = !isSideOn(item) && tip - 5 * unit < height;
  const top = isBelow ? 2 * body.y - tip + 5 * unit : tip - 5 * unit - height;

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
  pill(context, [left, top, width, height], 6 * unit, PLATE);
  const [foot, point] = isBelow ? [top, top - 5 * unit] : [top + height, tip];
  polygon(
    context,
    [
      [body.x - 5 * unit, foot],
      [body.x, point],
      [body.x + 5 * unit, foot],
    ],
    PLATE,
  );
  context.textBaseline = "middle";
  context.textAlign = "left";
  context.fillStyle = PAPER;
  context.fillText(name, left + 23 * unit, top + 10.5 * unit);
  paintNumber(frame, seat, left + 4 * unit, top + 3.5 * unit, unit);
  if (filled === undefined) return;
  const [barX, barY, barWidth] = [left + 4 * unit, top + 19.5 * unit, width - 8 * unit];
  pill(context, [barX, barY, barWidth, 4 * unit], 2 * unit, "#ffffff2c");
  pill(context, [barX, barY, barWidth * filled, 4 * unit], 2 * unit, color);
}

/** A bubble of three dots, for a bot that has not answered yet. */
export function paintThought({ context, lens, moment, calm }: Frame, { x, y, size }: Body): void {
  const unit = lens.textScale;
  const [left, top] = [x + size * 0.6 + 3 * unit, y - 11 * unit];
  disc(context, left - unit, top + 12 * unit, 1.8 * unit, PAPER);
  pill(context, [left, top, 22 * unit, 11 * unit], 5.5 * unit, PAPER);
  for (const dot of [0, 1, 2]) {
    const strength = calm ? 1 : 0.65 + 0.35 * Math.sin(moment.clock * 9 - dot * 1.2);
    disc(context, left + (5.5 + 5.5 * dot) * unit, top + 5.5 * unit, 1.8 * unit, faint(INK, strength));
  }
}
