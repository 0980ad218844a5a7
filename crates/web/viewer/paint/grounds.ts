// The kinds of ground under a top view. A scene names none, so each kind of sprite brings its own.

import { easeInOut, lerp, randomStream, TAU } from "../math.ts";
import type { ItemOf } from "../replay/scene.ts";
import { disc, polyline } from "./brush.ts";
import type { Context } from "./frame.ts";
import { contextOf } from "./layers.ts";

/** One square of the ground, in pixels, with the random numbers that belong to it. */
export interface Square {
  left: number;
  top: number;
  side: number;
  isOdd: boolean;
  random(): number;
}

export interface Ground {
  /** Dark enough for every team's colour to stand out. */
  color: string;
  rim: string;
  /** The strength of the grid's lines, and of the light and dark patches, from 0 to 1. */
  lines: number;
  mottle: number;
  decorate(context: Context, square: Square): void;
}

const PLATES: Ground = {
  color: "#202a45",
  rim: "#6f81ad",
  lines: 1,
  mottle: 0.25,
  decorate(context, square) {
    if (square.random() < 0.3) tint(context, square, "#ffffff06");
  },
};

const SCRUB: Ground = {
  color: "#4a4430",
  rim: "#b3a06a",
  lines: 0.35,
  mottle: 1,
  decorate(context, square) {
    const chance = square.random();
    if (chance < 0.3) paintTuft(context, square, "#8a965080");
    else if (chance < 0.55) paintPebbles(context, square, "#8f846690");
    else if (chance < 0.575) paintCrater(context, square);
  },
};

const REGOLITH: Ground = {
  color: "#40303a",
  rim: "#a8807a",
  lines: 0.35,
  mottle: 0.9,
  decorate(context, square) {
    const chance = square.random();
    if (chance < 0.05) paintCrater(context, square);
    else if (chance < 0.25) paintPebbles(context, square, "#94747880");
  },
};

const LAWN: Ground = {
  color: "#2c4a38",
  rim: "#7fa784",
  lines: 0.3,
  mottle: 0.6,
  decorate(context, square) {
    if (square.isOdd) tint(context, square, "#e6ffc00b");
    if (square.random() < 0.22) paintTuft(context, square, "#79ad6b70");
  },
};

const GROUNDS: Partial<Record<ItemOf<"sprite">["sprite"], Ground>> = {
  tank: SCRUB,
  rover: REGOLITH,
  courier: LAWN,
};

export const groundFor = (body: ItemOf<"sprite"> | undefined) => (body && GROUNDS[body.sprite]) ?? PLATES;

function tint(context: Context, { left, top, side }: Square, color: string): void {
  context.fillStyle = color;
  context.fillRect(left, top, side, side);
}

const spotIn = ({ left, top, side, random }: Square) =>
  [left + side * lerp(0.2, 0.8, random()), top + side * lerp(0.25, 0.85, random())] as const;

function paintTuft(context: Context, square: Square, color: string): void {
  const [[x, y], size] = [spotIn(square), square.side * lerp(0.1, 0.17, square.random())];
  const blades = [-0.7, 0.05, 0.75].flatMap((lean) => [
    [x + lean * size * 0.3, y] as const,
    [x + lean * size, y - size * (1.2 - Math.abs(lean) * 0.5)] as const,
    [x + lean * size * 0.3, y] as const,
  ]);
  polyline(context, blades, color, Math.max(1, size * 0.2));
}

function paintPebbles(context: Context, square: Square, color: string): void {
  for (const share of [1, 0.55]) {
    const [[x, y], radius] = [spotIn(square), square.side * share * lerp(0.03, 0.07, square.random())];
    disc(context, x + radius * 0.4, y + radius * 0.6, radius, "#00000038");
    disc(context, x, y, radius, color);
  }
}

/** Shallow and faint, so that it is not taken for a hole. */
function paintCrater(context: Context, square: Square): void {
  const [[x, y], radius] = [spotIn(square), square.side * lerp(0.22, 0.5, square.random())];
  disc(context, x, y, radius, "#00000018");
  context.lineWidth = radius * 0.16;
  for (const [from, color] of [
    [-0.08, "#ffe6c81c"],
    [0.42, "#00000026"],
  ] as const) {
    context.beginPath();
    context.arc(x, y, radius, from * TAU, (from + 0.42) * TAU);
    context.strokeStyle = color;
    context.stroke();
  }
}

export const MOTTLE_PIXELS = 256;
let mottle: HTMLCanvasElement | undefined;

/** Light and dark patches of several sizes, which join up at the edges. */
export function mottleTexture(): HTMLCanvasElement {
  if (mottle) return mottle;
  const shades = new Float32Array(MOTTLE_PIXELS ** 2);
  for (const [knots, strength] of [
    [4, 1],
    [9, 0.8],
    [23, 0.5],
    [61, 0.3],
  ] as const) {
    const random = randomStream(knots);
    const heights = Float32Array.from({ length: knots ** 2 }, () => strength * (random() - 0.5));
    const at = (column: number, row: number) => heights[(row % knots) * knots + (column % knots)] as number;
    for (let index = 0; index < shades.length; index++) {
      const x = ((index % MOTTLE_PIXELS) * knots) / MOTTLE_PIXELS;
      const y = (Math.floor(index / MOTTLE_PIXELS) * knots) / MOTTLE_PIXELS;
      const column = Math.floor(x);
      const row = Math.floor(y);
      const across = easeInOut(x - column);
      const upper = lerp(at(column, row), at(column + 1, row), across);
      const lower = lerp(at(column, row + 1), at(column + 1, row + 1), across);
      shades[index] = (shades[index] as number) + lerp(upper, lower, easeInOut(y - row));
    }
  }
  const image = new ImageData(MOTTLE_PIXELS, MOTTLE_PIXELS);
  shades.forEach((shade, index) => {
    image.data.set(shade > 0 ? [255, 225, 170, shade * 34] : [4, 12, 16, -shade * 85], 4 * index);
  });
  mottle = Object.assign(document.createElement("canvas"), { width: MOTTLE_PIXELS, height: MOTTLE_PIXELS });
  contextOf(mottle).putImageData(image, 0, 0);
  return mottle;
}
