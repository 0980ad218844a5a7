// Ground seen from the side. Strata and stones are fixed in the world, so a crater lays them bare.

import { clamp, lerp, noise, ramp, randomStream, TAU } from "../math.ts";
import { heightAt, type ItemOf, type Point } from "../replay/scene.ts";
import { polygon, polyline, trace, upright } from "./brush.ts";
import type { Lens } from "./camera.ts";
import type { Context, Frame, Painter } from "./frame.ts";
import { faint, INK, mix } from "./palette.ts";

const STRATA = ["#7a4f3c", "#6a4336", "#835842", "#5f3d35", "#734a3a", "#8a6048", "#654036"];

interface Ground {
  context: Context;
  lens: Lens;
  heights: readonly number[];
  /** The size of the texture's details, in units of the world. */
  grain: number;
  peak: number;
  seed: number;
}

export const terrain: Painter<ItemOf<"terrain">> = {
  ground({ context: target, lens, layers, scenery: seed }, { id, heights }) {
    if (heights.length === 0) return;
    layers.show(target, `terrain ${id}`, [heights, lens.scale, lens.left, lens.bottom], (context) => {
      const peak = Math.min(
        lens.worldY(0),
        heights.reduce((a, b) => Math.max(a, b)),
      );
      const ground = { context, lens, heights, grain: Math.max(1, heights.length / 200), peak, seed };
      context.lineJoin = "round";
      context.lineCap = "round";
      context.save();
      traceGround(context, lens, heights);
      context.fillStyle = "#6a4336";
      context.fill();
      context.clip();
      paintStrata(ground);
      paintStones(ground);
      paintShade(ground);
      context.restore();
      paintTurf(ground);
      dimOutside(ground);
    });
  },
};

function surface(lens: Lens, heights: readonly number[]): Point[] {
  const points = heights.map((height, x): Point => [lens.x(x), lens.y(height)]);
  const [left, right] = [Math.min(0, lens.x(0)) - 9, Math.max(lens.width, lens.x(heights.length)) + 9];
  return [[left, lens.y(heights[0] ?? 0)], ...points, [right, lens.y(heights.at(-1) ?? 0)]];
}

function traceGround(context: Context, lens: Lens, heights: readonly number[]): void {
  const below = Math.max(lens.height, lens.y(0)) + 9;
  trace(context, [...surface(lens, heights), [lens.width + 9, below], [-9, below]]);
  context.closePath();
}

/** Keeps what is painted next inside the ground. False if there is no ground. */
export function clipToGround({ context, lens, ground }: Frame): boolean {
  if (!ground) return false;
  traceGround(context, lens, ground);
  context.clip();
  return true;
}

function paintStrata({ context, lens, grain, peak, seed }: Ground): void {
  const thickness = 4.2 * grain;
  const lowest = Math.floor(lens.worldY(lens.height) / thickness) - 3;
  const xs = Array.from({ length: 97 }, (_, index) => lens.worldX((lens.width * index) / 96));
  const folds = xs.map((x) => 9 * noise(seed, x / grain / 46));
  const edge = (band: number) =>
    xs.map((x, index): Point => {
      const wave = (folds[index] ?? 0) + 3.2 * noise(seed + band, x / grain / 15);
      return [lens.x(x), lens.y(band * thickness + wave * grain)];
    });
  let lower = edge(lowest);
  for (let band = lowest + 1; (band - 1) * thickness < peak; band++) {
    const upper = edge(band);
    polygon(context, [...upper, ...lower.reverse()], STRATA.at(band % STRATA.length) ?? INK);
    polyline(context, lower, "#24141c30", 0.16 * grain * lens.scale);
    lower = upper;
  }
}

function paintStones({ context, lens, heights, grain, seed }: Ground): void {
  const cell = 2.6 * grain;
  const [grit, shadows, stones, glints] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const oval = (path: Path2D, x: number, y: number, radius: number, tilt: number) => {
    path.moveTo(x + radius * Math.cos(tilt), y + radius * Math.sin(tilt));
    path.ellipse(x, y, radius, radius * 0.66, tilt, 0, TAU);
  };
  for (let column = Math.floor(lens.left / cell) - 1; lens.x((column - 1) * cell) < lens.width; column++) {
    const top = Math.min(lens.worldY(0), heightAt(heights, column * cell)) + 2 * cell;
    for (let row = Math.floor(lens.bottom / cell) - 1; row * cell < top; row++) {
      const random = randomStream(seed + column * 1009 + row * 9176);
      const [x, y] = [lens.x((column + random()) * cell), lens.y((row + random()) * cell)];
      const [size, tilt] = [random(), random() - 0.5];
      const radius = grain * lens.scale * (0.13 + 0.85 * size ** 14);
      if (size < 0.88) {
        grit.rect(x, y, radius * 1.7, radius * lerp(0.7, 1.5, random()));
        continue;
      }
      oval(shadows, x - radius * 0.1, y + radius * 0.2, radius * 1.06, tilt);
      oval(stones, x, y, radius, tilt);
      oval(glints, x + radius * 0.18, y - radius * 0.2, radius * 0.58, tilt);
    }
  }
  const fills = [
    [grit, "#ffd9b026"],
    [shadows, "#1d101866"],
    [stones, "#86695f"],
    [glints, "#a68774"],
  ] as const;
  for (const [path, color] of fills) {
    context.fillStyle = color;
    context.fill(path);
  }
}

function paintShade({ context, lens, heights, grain }: Ground): void {
  context.fillStyle = upright(context, lens.y(55 * grain), lens.y(0), [
    "#140f2600",
    "#140f2650",
    "#140f26c8",
  ]);
  context.fillRect(0, 0, lens.width, lens.height);
  const edge = surface(lens, heights);
  polyline(context, edge, "#2b181a38", 7 * grain * lens.scale);
  polyline(context, edge, "#2b181a70", 4 * grain * lens.scale);
}

/** Grass grows on gentle slopes and not in pits, so craters and cliffs show bare earth. */
function paintTurf({ context, lens, heights, grain, seed }: Ground): void {
  const at = (x: number) => heightAt(heights, x);
  const lushness = (x: number) => {
    const slope = Math.abs(at(x + 1) - at(x - 1)) / 2;
    const dip = (reach: number) => (at(x - reach) + at(x + reach)) / 2 - at(x);
    const pit = Math.max(dip(3), dip(6) / 2.6);
    return (1 - ramp(slope, 1.3, 2.4)) * (1 - ramp(pit, 0.45, 1));
  };
  const xs: number[] = [];
  const stride = 0.5 * Math.round(grain);
  for (let x = (Math.floor(lens.left / stride) - 1) * stride; lens.x(x - stride) < lens.width; x += stride) {
    xs.push(x);
  }
  const top = xs.map((x): Point => [lens.x(x), lens.y(at(x))]);
  const band = (depth: number, ragged: number, color: string) => {
    const under = xs.map((x): Point => {
      const thickness = (depth + ragged * noise(seed, (x / grain) * 0.9)) * grain * lushness(x);
      return [lens.x(x), lens.y(at(x) - thickness)];
    });
    polygon(context, [...top, ...under.reverse()], color);
  };
  band(1.3, 1.1, "#23513f");
  band(0.7, 0.5, "#3f8652");

  const width = Math.max(1.2, 0.28 * grain * lens.scale);
  for (const [index, x] of xs.entries()) {
    const lush = lushness(x);
    // The sun is to the right.
    const light = clamp(0.55 - (at(x + 1) - at(x - 1)) * 0.45);
    const color = mix(mix("#8a5d48", "#e0a674", light), mix("#5aa05c", "#d3e283", light), lush);
    polyline(context, top.slice(index, index + 2), color, width);

    const random = randomStream(seed + Math.round(x / stride));
    if (random() > 0.42 * lush || lens.scale * grain < 3) continue;
    const [rootX, rootY] = [lens.x(x), lens.y(at(x)) + width / 2];
    for (const lean of [-0.4, 0.05, 0.45]) {
      const tall = lerp(0.45, 1.1, random()) * grain * lens.scale;
      const tip: Point = [rootX + lean * tall, rootY - tall];
      polygon(context, [[rootX - width / 2, rootY], tip, [rootX + width / 2, rootY]], color);
    }
  }
}

/** Where the picture is wider than the world, the ground goes on in shadow. */
function dimOutside({ context, lens, heights }: Ground): void {
  context.globalCompositeOperation = "source-atop";
  context.fillStyle = faint(INK, 0.55);
  const [left, right] = [lens.x(0), lens.x(heights.length - 1)];
  if (left > 1) context.fillRect(0, 0, left, lens.height);
  if (right < lens.width - 1 - lens.scale) context.fillRect(right, 0, lens.width, lens.height);
}
