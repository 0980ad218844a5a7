// Plain marks, from a game or from a bot. A bot may send any numbers at all.

import { clamp, TAU } from "../math.ts";
import type { Point, Shown, Sketch } from "../replay/scene.ts";
import { shorten } from "../text.ts";
import { disc, glow, label, ring } from "./brush.ts";
import { type Box, clipSegment } from "./clip.ts";
import type { Frame, Painter } from "./frame.ts";
import { faint, INK, NAMED_COLORS, seatColor } from "./palette.ts";

const MARGIN_PIXELS = 200;
const LARGEST_RADIUS_PIXELS = 1e6;
const LARGEST_ORB_PIXELS = 200;
const LONGEST_TEXT = 120;

export const sketch: Painter<Sketch & Shown> = {
  marks(frame, mark) {
    const { context, lens } = frame;
    const color = (mark.color && NAMED_COLORS[mark.color]) ?? seatColor(frame.replay.header, mark.seat);
    const box = {
      left: -MARGIN_PIXELS,
      top: -MARGIN_PIXELS,
      right: lens.width + MARGIN_PIXELS,
      bottom: lens.height + MARGIN_PIXELS,
    };
    if (mark.kind === "text") {
      const [x, y] = [lens.x(mark.x), lens.y(mark.y)];
      if (x < box.left || x > box.right || y < box.top || y > box.bottom) return;
      label(context, shorten(mark.text, LONGEST_TEXT), x, y, 13 * lens.textScale, color);
      return;
    }
    // A circle that is nobody's is a thing that lies in the world, rather than a remark about it.
    if (mark.kind === "circle" && mark.seat === undefined && mark.radius * lens.scale < LARGEST_ORB_PIXELS) {
      paintOrb(frame, [lens.x(mark.x), lens.y(mark.y)], Math.max(4, mark.radius * lens.scale), color);
      return;
    }
    context.beginPath();
    outline(frame, mark, box);
    if (mark.kind !== "line") {
      context.fillStyle = faint(color, 0.14);
      context.fill();
    }
    if (mark.belief) context.setLineDash([6 * lens.textScale, 6 * lens.textScale]);
    for (const [stroke, width] of [
      [faint(INK, 0.55), 4],
      [color, 2.2],
    ] as const) {
      context.strokeStyle = stroke;
      context.lineWidth = width * lens.textScale;
      context.stroke();
    }
  },
};

function paintOrb({ context, moment, calm }: Frame, [x, y]: Point, radius: number, color: string): void {
  glow(context, x, y, radius * (calm ? 2.6 : 2.6 + 0.3 * Math.sin(moment.clock * 4)), color, 0.5);
  ring(context, x, y, radius, color, radius * 0.16);
  disc(context, x, y, radius * 0.62, color);
  disc(context, x - radius * 0.15, y - radius * 0.15, radius * 0.3, "#ffffff");
}

function outline({ context, lens }: Frame, mark: Exclude<Sketch, { kind: "text" }>, box: Box): void {
  switch (mark.kind) {
    case "line": {
      const points = mark.points.map(([x, y]): Point => [lens.x(x), lens.y(y)]);
      let pen: Point | undefined;
      for (const [index, point] of points.entries()) {
        const segment = clipSegment(points[index - 1] ?? point, point, box);
        if (!segment) continue;
        const [from, to] = segment;
        if (!pen || Math.hypot(pen[0] - from[0], pen[1] - from[1]) > 0.01) context.moveTo(...from);
        context.lineTo(...to);
        pen = to;
      }
      return;
    }
    case "circle": {
      const [x, y, radius] = [
        lens.x(mark.x),
        lens.y(mark.y),
        Math.max(2, Math.abs(mark.radius) * lens.scale),
      ];
      const gap = Math.hypot(x - clamp(x, box.left, box.right), y - clamp(y, box.top, box.bottom));
      if (gap <= radius && radius < LARGEST_RADIUS_PIXELS) context.arc(x, y, radius, 0, TAU);
      return;
    }
    case "rect": {
      const across = (x: number) => clamp(lens.x(x), box.left, box.right);
      const down = (y: number) => clamp(lens.y(y), box.top, box.bottom);
      const [x, y] = [across(mark.x), down(mark.y)];
      context.rect(x, y, across(mark.x + mark.width) - x, down(mark.y + mark.height) - y);
    }
  }
}
