// Packages: where they lie, where they must go, and their changing hands.

import { clamp, easeOut, ramp } from "../math.ts";
import { type Effect, TOP_LINGER_SECONDS } from "../play/effects.ts";
import type { EventOf, ItemOf, Pile } from "../replay/scene.ts";
import { count } from "../text.ts";
import { bodyIn } from "./body.ts";
import { glow, label, polygon, polyline, ring } from "./brush.ts";
import type { Lens } from "./camera.ts";
import type { Context, Painter } from "./frame.ts";
import { faint, PAPER, seatColor } from "./palette.ts";

export const CRATE_COLOR = "#dba463";
const CRATE_PIXELS = 10;
const COUNTED_PIXELS = 22;
/** With more piles than this in the picture, each is only a dot. */
const MOST_CRATES = 600;
const MOST_FLAGS = 60;
/** Lines from carriers to their destinations. More would be a cobweb, so the seats share these. */
const MOST_LEADS = 16;

export function paintCrate(context: Context, x: number, y: number, side: number): void {
  const box = (color: string, width: number, height: number) => {
    context.fillStyle = color;
    context.fillRect(x - (side * width) / 2, y - (side * height) / 2, side * width, side * height);
  };
  box("#3d2612", 1, 1);
  box(CRATE_COLOR, 0.86, 0.86);
  box("#b57c41", 0.86, 0.06);
  box("#fbe6bd", 0.2, 0.86);
}

function inPicture(lens: Lens, all: readonly Pile[]): Pile[] {
  const [right, top] = [lens.worldX(lens.width), lens.worldY(0)];
  return all.filter(({ x, y }) => x + 1 > lens.left && x < right && y + 1 > lens.bottom && y < top);
}

function paintDots(context: Context, lens: Lens, shown: readonly Pile[], color: string, side: number): void {
  context.fillStyle = color;
  for (const { x, y } of shown) {
    context.fillRect(
      Math.round(lens.x(x + 0.5) - side / 2),
      Math.round(lens.y(y + 0.5) - side / 2),
      side,
      side,
    );
  }
}

export const piles: Painter<ItemOf<"piles">> = {
  ground({ context, lens }, item) {
    const [shown, side] = [inPicture(lens, item.piles), lens.scale];
    if (side < CRATE_PIXELS || shown.length > MOST_CRATES) {
      paintDots(context, lens, shown, CRATE_COLOR, Math.max(2, Math.round(side * 0.65)));
      return;
    }
    for (const pile of shown) {
      const [x, y] = [lens.x(pile.x + 0.5), lens.y(pile.y + 0.5)];
      if (pile.count === 1) {
        paintCrate(context, x, y, side * 0.56);
        continue;
      }
      for (const along of [-0.17, 0.17]) paintCrate(context, x + side * along, y + side * 0.13, side * 0.42);
      paintCrate(context, x, y - side * 0.15, side * 0.42);
      if (side < COUNTED_PIXELS) continue;
      label(context, String(pile.count), x + side * 0.34, y - side * 0.36, clamp(side * 0.38, 11, 19), PAPER);
    }
  },
};

export const destinations: Painter<ItemOf<"destinations">> = {
  traces({ context, lens, replay, moment, singledOut }, item) {
    const color = seatColor(replay.header, item.seat);
    const carrier = item.seat === undefined ? undefined : moment.bodies.get(item.seat);
    const mostLeads = singledOut === item.seat ? MOST_LEADS : MOST_LEADS / replay.header.seats.length;
    if (carrier && item.piles.length <= mostLeads) {
      for (const { x, y } of item.piles) {
        const [from, to] = [bodyIn(lens, carrier).middle, [lens.x(x + 0.5), lens.y(y + 0.5)] as const];
        polyline(context, [from, to], faint(color, 0.35), 1.2 * lens.textScale);
      }
    }
    const shown = inPicture(lens, item.piles);
    if (shown.length > MOST_FLAGS) {
      paintDots(context, lens, shown, color, Math.max(3, Math.round(lens.scale * 0.4)));
      return;
    }
    const side = Math.max(lens.scale, 10 * lens.textScale);
    for (const pile of shown) {
      const [x, y] = [lens.x(pile.x + 0.5), lens.y(pile.y + 0.5)];
      const at = (across: number, down: number) => [x + across * side, y + down * side] as const;
      if (lens.scale >= CRATE_PIXELS) ring(context, x, y, side * 0.42, faint(color, 0.55), side * 0.06);
      polyline(context, [at(-0.12, 0.26), at(-0.12, -0.42)], PAPER, side * 0.07);
      polygon(context, [at(-0.09, -0.46), at(0.42, -0.25), at(-0.09, -0.04)], color);
    }
  },
};

export const cargo: Painter<Effect<EventOf<"cargo">>> = {
  effects({ context, lens, calm }, { event, anchor, age }) {
    const life = age / 0.7;
    if (!anchor || calm || life >= 1) return;
    const { middle, size } = bodyIn(lens, anchor);
    const isDelivered = event.handling === "delivered";
    const color = isDelivered ? "#ffe27a" : CRATE_COLOR;
    const spread = event.handling === "picked" ? 1 - easeOut(life) : easeOut(life);
    if (isDelivered) glow(context, ...middle, size * 2, color, 0.55 * (1 - life));
    ring(context, ...middle, size * (0.6 + spread), faint(color, 1 - life), size * 0.1);
  },

  labels({ context, lens, calm, replay }, { event, anchor, age }) {
    if (!anchor) return;
    const { x, y, size } = bodyIn(lens, anchor);
    const [unit, life] = [lens.textScale, age / TOP_LINGER_SECONDS.cargo];
    const drift = (calm ? 0.5 : easeOut(clamp(life))) * 14 * unit;
    context.globalAlpha *= 1 - ramp(life, 0.7, 1);
    if (event.handling === "delivered") {
      const color = seatColor(replay.header, event.seat);
      label(context, `+${event.weight}`, x, y + size * 0.6 + 10 * unit + drift, 21 * unit, color);
    } else if (lens.scale >= CRATE_PIXELS) {
      const text = `${event.handling === "picked" ? "picks" : "drops"} ${count(event.count, "package")}`;
      label(context, text, x, y + size * 0.6 + drift, 10.5 * unit, PAPER);
    }
  },
};
