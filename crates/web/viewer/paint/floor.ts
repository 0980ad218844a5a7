// What lies still in a top view: the ground, with a grid that suits the zoom, and the tiles on it.

import { randomStream } from "../math.ts";
import { bodiesIn } from "../play/sight.ts";
import type { ItemOf } from "../replay/scene.ts";
import type { Lens } from "./camera.ts";
import type { Context, Frame } from "./frame.ts";
import { type Ground, groundFor, MOTTLE_PIXELS, mottleTexture } from "./grounds.ts";
import { faint, INK } from "./palette.ts";
import { paintTiles } from "./tiles.ts";

type Stage = ItemOf<"stage">;

const FINEST_GRID_PIXELS = 18;
const SMALLEST_DECORATED_PIXELS = 11;
const SQUARES_WITHOUT_TILES = 20;
const MOTTLE_SQUARES = 32;

export function paintFloor({ context: target, lens, layers, grids, moment }: Frame): void {
  const { stage } = moment;
  const ground = groundFor(bodiesIn(moment.scene).values().next().value);
  layers.showWorld(target, lens, [stage.width, stage.height, ground, ...grids], (context, lens) => {
    context.fillStyle = INK;
    context.fillRect(0, 0, lens.width, lens.height);
    const [left, top] = [lens.x(0), lens.y(stage.height)];
    const box = [left, top, lens.x(stage.width) - left, lens.y(0) - top] as const;
    context.lineJoin = "round";
    for (const [opacity, width] of [
      [0.05, 26],
      [0.1, 14],
      [1, 5],
    ] as const) {
      context.strokeStyle = faint(ground.rim, opacity);
      context.lineWidth = width;
      context.strokeRect(...box);
    }
    context.fillStyle = ground.color;
    context.fillRect(...box);

    const square = grids[0]?.cell ?? stage.width / SQUARES_WITHOUT_TILES;
    if (square > 0) {
      context.save();
      context.beginPath();
      context.rect(...box);
      context.clip();
      paintMottle(context, lens, ground, Math.max(square * MOTTLE_SQUARES, stage.width / 4));
      paintDecorations(context, lens, stage, ground, square);
      paintLines(context, lens, stage, ground, square);
      context.restore();
    }
    for (const grid of grids) paintTiles(context, lens, grid);
  });
}

/** The columns and rows of the stage's squares that are in the picture, counted from the south-west. */
function squaresIn(lens: Lens, stage: Stage, side: number) {
  const between = (from: number, to: number) => {
    const first = Math.floor(Math.max(0, from) / side);
    return Array.from({ length: Math.max(0, Math.ceil(to / side) - first) }, (_, index) => first + index);
  };
  return {
    columns: between(lens.left - side, Math.min(stage.width, lens.worldX(lens.width) + side)),
    rows: between(lens.bottom - side, Math.min(stage.height, lens.worldY(0) + side)),
  };
}

function paintMottle(context: Context, lens: Lens, ground: Ground, span: number): void {
  const pattern = context.createPattern(mottleTexture(), "repeat");
  if (!pattern) return;
  const scale = (span * lens.scale) / MOTTLE_PIXELS;
  pattern.setTransform(new DOMMatrix([scale, 0, 0, scale, lens.x(0), lens.y(0)]));
  context.globalAlpha = ground.mottle;
  context.fillStyle = pattern;
  context.fillRect(0, 0, lens.width, lens.height);
  context.globalAlpha = 1;
}

function paintDecorations(context: Context, lens: Lens, stage: Stage, ground: Ground, square: number): void {
  const side = square * lens.scale;
  if (side < SMALLEST_DECORATED_PIXELS) return;
  const { columns, rows } = squaresIn(lens, stage, square);
  context.lineCap = "round";
  for (const column of columns) {
    for (const row of rows) {
      const [left, top] = [lens.x(column * square), lens.y((row + 1) * square)];
      const random = randomStream(column * 4513 + row * 7877);
      ground.decorate(context, { left, top, side, isOdd: (column + row) % 2 === 1, random });
    }
  }
}

function paintLines(context: Context, lens: Lens, stage: Stage, ground: Ground, square: number): void {
  const gap = square * 2 ** Math.max(0, Math.ceil(Math.log2(FINEST_GRID_PIXELS / (square * lens.scale))));
  const { columns, rows } = squaresIn(lens, stage, gap);
  const line = (index: number, ...box: [number, number, number, number]) => {
    context.fillStyle = faint("#c4d4ff", ground.lines * (index % 4 ? 0.05 : 0.1));
    context.fillRect(...box);
  };
  for (const column of columns) line(column, Math.round(lens.x(column * gap)), 0, 1, lens.height);
  for (const row of rows) line(row, 0, Math.round(lens.y(row * gap)), lens.width, 1);
}
