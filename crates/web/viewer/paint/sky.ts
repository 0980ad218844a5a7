// The evening behind a side view. It is far away, so it stays put when the camera moves.

import { lerp, noise, randomStream, TAU } from "../math.ts";
import type { Point } from "../replay/scene.ts";
import { disc, glow, polygon, upright } from "./brush.ts";
import type { Context, Frame } from "./frame.ts";
import { faint, mix } from "./palette.ts";

const SKY = ["#101a3e", "#1d2f66", "#3d4a8a", "#80629c", "#d6848d", "#ffbb8a"];
const HAZE = "#f2a58f";

interface Landscape {
  context: Context;
  width: number;
  height: number;
  horizon: number;
  /** The measure of everything in the distance, in pixels. */
  unit: number;
  sunX: number;
  seed: number;
}

export function paintSky({ context: target, lens: { width, height }, layers, scenery: seed }: Frame): void {
  layers.show(target, "sky", [], (context) => {
    const unit = Math.min(height, width * 0.85);
    const sunX = width * lerp(0.58, 0.74, randomStream(seed)());
    const land = { context, width, height, horizon: height * 0.66, unit, sunX, seed };
    context.fillStyle = upright(context, 0, land.horizon, SKY);
    context.fillRect(0, 0, width, height);
    paintStars(land);
    paintSun(land);
    paintClouds(land);
    paintRange(land, 1, 0.0, 0.27, "#86699f");
    paintRange(land, 2, 0.07, 0.22, "#5e5491");
    paintForest(land, 3, 0.12, "#41437c");
    paintForest(land, 4, 0.19, "#2b3262");
  });
}

function paintStars({ context, width, horizon, unit, seed }: Landscape): void {
  const random = randomStream(seed + 1);
  for (let star = 0; star < 170; star++) {
    const [x, depth, size] = [random() * width, random() ** 1.6, random() ** 3];
    const color = faint("#ffffff", (1 - depth) * lerp(0.25, 0.9, size));
    disc(context, x, depth * horizon * 0.55, Math.max(0.5, unit * lerp(0.0006, 0.0016, size)), color);
  }
}

function paintSun({ context, horizon, unit, sunX }: Landscape): void {
  const y = horizon - unit * 0.2;
  glow(context, sunX, y, unit * 0.75, "#ff9d6b", 0.55);
  glow(context, sunX, y, unit * 0.24, "#ffdca0", 0.9);
  disc(
    context,
    sunX,
    y,
    unit * 0.052,
    upright(context, y - unit * 0.05, y + unit * 0.05, ["#fffdf2", "#ffeec4"]),
  );
}

/** Each cloud is a stack of long wisps, lit from below. */
function paintClouds({ context, width, horizon, unit, seed }: Landscape): void {
  const random = randomStream(seed + 2);
  const clouds = 9;
  for (let cloud = 0; cloud < clouds; cloud++) {
    const low = random();
    const [x, y] = [((cloud + random()) / clouds) * width, horizon * lerp(0.24, 0.72, low)];
    const length = unit * lerp(0.14, 0.3, random());
    for (let wisp = 0; wisp < 16; wisp++) {
      const under = wisp / 16;
      const color = mix(mix("#6670b0", "#b98ab4", low), mix("#c792b8", "#ffd0a8", low), under);
      context.save();
      context.translate(x + (random() - 0.5) * length * 1.5, y + (under - 0.5) * length * 0.2);
      context.scale(1, lerp(0.11, 0.05, under));
      glow(context, 0, 0, length * lerp(0.35, 0.9, random()), color, 0.3, 0.3);
      context.restore();
    }
  }
}

/** Sharp peaks, with the faces that are turned from the sun in shade. */
function paintRange(land: Landscape, layer: number, drop: number, tallest: number, color: string): void {
  const { context, width, height, horizon, unit, sunX } = land;
  const random = randomStream(land.seed + layer * 101);
  const foot = horizon + unit * (drop + 0.06);
  const peaks: Point[] = [];
  for (let x = -unit * 0.1; x < width + unit * 0.2; x += unit * lerp(0.1, 0.24, random())) {
    // The range dips where the sun is, so that it always shows.
    const dip = Math.min(1, 0.62 + (Math.abs(x - sunX) / unit) * 0.8);
    peaks.push([x, unit * (tallest + 0.06) * lerp(0.55, 1, random()) * dip]);
  }
  for (const [x, tall] of peaks.sort((a, b) => b[1] - a[1])) {
    const edge = (lean: number, rough: number) =>
      Array.from({ length: 13 }, (_, index): Point => {
        const wobble = index && (random() - 0.5) * tall * rough;
        return [x + (lean * tall * index) / 12 + wobble, foot - tall * (1 - index / 12)];
      });
    const away = x < sunX ? -1 : 1;
    const [lit, shaded, spine] = [edge(-away * 1.5, 0.12), edge(away * 1.5, 0.12), edge(-away * 0.3, 0.16)];
    const base = mix(color, HAZE, 0.42 / layer);
    const face = (top: string) => upright(context, foot - tall, foot, [top, base]);
    polygon(context, [...[...lit].reverse(), ...shaded], face(mix(color, "#ffc4a8", 0.26 / layer)));
    polygon(context, [...[...spine].reverse(), ...shaded], face(mix(color, "#3c4287", 0.3)));
  }
  context.fillStyle = mix(color, HAZE, 0.42 / layer);
  context.fillRect(0, foot - 1, width, height);
}

function paintForest(land: Landscape, layer: number, drop: number, color: string): void {
  const { context, width, height, horizon, unit } = land;
  const seed = land.seed + layer * 101;
  const random = randomStream(seed);
  const level = horizon + unit * drop;
  const crest = (x: number) => level - unit * 0.11 * noise(seed, (x / unit) * 2.6);
  const fill = upright(context, level - unit * 0.12, level + unit * 0.12, [
    color,
    mix(color, "#a47ca6", 0.4),
  ]);
  const outline = Array.from({ length: 121 }, (_, index): Point => {
    const x = (width * index) / 120;
    return [x, crest(x)];
  });
  polygon(context, [...outline, [width, height], [0, height]], fill);
  for (let x = 0; x < width; x += unit * layer * lerp(0.0008, 0.0028, random())) {
    const tall = unit * layer * lerp(0.004, 0.009, random());
    if (Math.sin(noise(seed + 1, (x / unit) * 4) * TAU) < -0.5) continue;
    const y = crest(x) + tall * 0.2;
    for (const tier of [1, 0.72, 0.45]) {
      const [half, skirt] = [tall * 0.24 * tier, y - tall * (1 - tier)];
      polygon(
        context,
        [
          [x - half, skirt],
          [x, y - tall * (1.05 - tier * 0.25)],
          [x + half, skirt],
        ],
        fill,
      );
    }
  }
}
