// Small strokes that many painters share.

import { TAU } from "../math.ts";
import type { Point } from "../replay/scene.ts";
import type { Context } from "./frame.ts";
import { faint, INK } from "./palette.ts";

export const font = (pixels: number, weight = 600) =>
  `${weight} ${pixels.toFixed(1)}px Rubik, system-ui, sans-serif`;

export function disc(context: Context, x: number, y: number, radius: number, fill: string | CanvasGradient) {
  if (!(radius > 0)) return;
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  context.fillStyle = fill;
  context.fill();
}

export function ring(context: Context, x: number, y: number, radius: number, color: string, width: number) {
  if (!(radius > 0 && width > 0)) return;
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/** A disc that fades to nothing at its rim. It is at full strength out to the fraction `core`. */
export function glow(
  context: Context,
  x: number,
  y: number,
  radius: number,
  color: string,
  opacity: number,
  core = 0,
) {
  if (!(radius > 0 && opacity > 0.004)) return;
  const fill = context.createRadialGradient(x, y, radius * core, x, y, radius);
  fill.addColorStop(0, faint(color, opacity));
  fill.addColorStop(0.45, faint(color, opacity * 0.36));
  fill.addColorStop(1, faint(color, 0));
  disc(context, x, y, radius, fill);
}

/** A gradient from `from` to `to` along y, through evenly spaced colours. */
export function upright(context: Context, from: number, to: number, colors: readonly string[]) {
  const fill = context.createLinearGradient(0, from, 0, to);
  for (const [index, color] of colors.entries()) fill.addColorStop(index / (colors.length - 1), color);
  return fill;
}

export function trace(context: Context, points: readonly Point[]) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

export function polygon(context: Context, points: readonly Point[], fill: string | CanvasGradient) {
  trace(context, points);
  context.closePath();
  context.fillStyle = fill;
  context.fill();
}

export function polyline(
  context: Context,
  points: readonly Point[],
  color: string | CanvasGradient,
  width: number,
) {
  trace(context, points);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

export function pill(
  context: Context,
  [x, y, width, height]: readonly [number, number, number, number],
  radius: number,
  fill: string | CanvasGradient,
) {
  context.beginPath();
  context.roundRect(x, y, width, height, radius);
  context.fillStyle = fill;
  context.fill();
}

/** Centred text with a dark rim, which reads on any background. */
export function label(context: Context, text: string, x: number, y: number, pixels: number, color: string) {
  context.font = font(pixels, pixels > 20 ? 800 : 600);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineWidth = pixels * 0.24;
  context.strokeStyle = faint(INK, 0.85);
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}

/** Runs `paint` with its colours added to the picture, as light is. */
export function shine(context: Context, paint: () => void) {
  context.globalCompositeOperation = "lighter";
  paint();
  context.globalCompositeOperation = "source-over";
}
