// What lies still in a top view: a lit floor with a grid that suits the zoom, and the tiles on it.

import { randomStream } from "../math.ts";
import type { ItemOf } from "../replay/scene.ts";
import type { Lens } from "./camera.ts";
import type { Context, Frame } from "./frame.ts";
import { paintTiles } from "./tiles.ts";

const FINEST_GRID_PIXELS = 18;
const OUTSIDE = "#0c1120";
const FLOOR = "#202a45";

export function paintFloor({ context: target, lens, layers, grids, moment: { stage } }: Frame): void {
  layers.showWorld(target, lens, [stage.width, stage.height, ...grids], (context, lens) => {
    context.fillStyle = OUTSIDE;
    context.fillRect(0, 0, lens.width, lens.height);
    const [left, top] = [lens.x(0), lens.y(stage.height)];
    const box = [left, top, lens.x(stage.width) - left, lens.y(0) - top] as const;
    for (const [color, width] of [
      ["#56b4e90a", 26],
      ["#56b4e914", 14],
      ["#6f81ad", 5],
    ] as const) {
      context.strokeStyle = color;
      context.lineWidth = width;
      context.lineJoin = "round";
      context.strokeRect(...box);
    }
    context.fillStyle = FLOOR;
    context.fillRect(...box);
    paintPlates(context, lens, stage, grids[0]?.cell);
    for (const grid of grids) paintTiles(context, lens, grid);
  });
}

/** The lines keep to the tiles' edges, if there are tiles. */
function paintPlates(context: Context, lens: Lens, stage: ItemOf<"stage">, tile = stage.width / 20): void {
  const cell = tile * 2 ** Math.max(0, Math.ceil(Math.log2(FINEST_GRID_PIXELS / (tile * lens.scale))));
  if (!(cell > 0)) return;
  const between = (from: number, to: number) => {
    const first = Math.floor(Math.max(0, from) / cell);
    return Array.from({ length: Math.max(0, Math.ceil(to / cell) - first) }, (_, index) => first + index);
  };
  const columns = between(lens.left, Math.min(stage.width, lens.worldX(lens.width)));
  const rows = between(lens.bottom, Math.min(stage.height, lens.worldY(0)));
  const x = (column: number) => Math.round(lens.x(Math.min(stage.width, column * cell)));
  const y = (row: number) => Math.round(lens.y(Math.min(stage.height, row * cell)));

  context.fillStyle = "#ffffff05";
  for (const column of columns) {
    for (const row of rows) {
      if (randomStream(column * 4513 + row * 7877)() > 0.3) continue;
      context.fillRect(x(column), y(row + 1), x(column + 1) - x(column), y(row) - y(row + 1));
    }
  }
  const [left, right] = [Math.max(0, x(0)), Math.min(lens.width, lens.x(stage.width))];
  const [top, bottom] = [Math.max(0, lens.y(stage.height)), Math.min(lens.height, y(0))];
  const line = (index: number, ...box: [number, number, number, number]) => {
    context.fillStyle = index % 4 ? "#a9c1ff0d" : "#a9c1ff1a";
    context.fillRect(...box);
  };
  for (const column of columns) line(column, x(column), top, 1, bottom - top);
  for (const row of rows) line(row, left, y(row), right - left, 1);
}
