// Walls, water, holes, bases and obstacles. The cost is bounded by the picture's size, whatever the board's.

import { clamp, lerp, ramp, randomStream, TAU } from "../math.ts";
import { memoized } from "../recent.ts";
import type { Point } from "../replay/scene.ts";
import { disc, pill, polygon, ring } from "./brush.ts";
import type { Lens } from "./camera.ts";
import type { Context } from "./frame.ts";
import { BASE, type Grid, HOLE, isSolid, strengthOf, WALL, WATER } from "./grid.ts";
import { contextOf } from "./layers.ts";
import { mix } from "./palette.ts";

export const WALL_COLOR = "#6b7899";
export const WATER_COLOR = "#17639f";
const HOLE_COLOR = "#04060c";
const BASE_COLOR = "#ffc66e";
const obstacleColor = (strength: number) => mix("#7d4636", "#7f86ab", ((strength - 1) / 8) ** 1.5);

/** With more tiles than this in the picture, each is only a dot of colour. */
const MOST_DRAWN_TILES = 14_000;
const DETAILED_PIXELS = 11;

/** The part of a grid that is in the picture. */
interface Patch {
  context: Context;
  grid: Grid;
  /** A tile's side, in pixels. */
  side: number;
  /** The pixel at which a column or row begins. */
  x(column: number): number;
  y(row: number): number;
  columns: [first: number, end: number];
  rows: [first: number, end: number];
}

export function paintTiles(context: Context, lens: Lens, grid: Grid): void {
  const side = grid.cell * lens.scale;
  if (!(side > 0 && grid.columns > 0)) return;
  const [left, top] = [lens.x(grid.left), lens.y(grid.top)];
  const span = (from: number, pixels: number, most: number): [number, number] => [
    clamp(Math.floor(-from / side) - 1, 0, most),
    clamp(Math.ceil((pixels - from) / side) + 1, 0, most),
  ];
  // Edges that fall between the screen's pixels would leave seams.
  const snap = (pixels: number) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
  const patch: Patch = {
    context,
    grid,
    side,
    x: (column) => snap(left + column * side),
    y: (row) => snap(top + row * side),
    columns: span(left, lens.width, grid.columns),
    rows: span(top, lens.height, grid.rows),
  };
  const [across, down] = [patch.columns[1] - patch.columns[0], patch.rows[1] - patch.rows[0]];
  if (across * down > MOST_DRAWN_TILES) {
    context.imageSmoothingEnabled = side * devicePixelRatio < 2;
    const [column, row] = [patch.columns[0], patch.rows[0]];
    const box = [left + column * side, top + row * side, across * side, down * side] as const;
    // Fine detail is noise from afar, and what moves on it has to stand out.
    context.globalAlpha = lerp(0.5, 1, ramp(side, 1, 6));
    context.drawImage(dotsOf(grid), column, row, across, down, ...box);
    context.globalAlpha = 1;
    return;
  }
  paintWater(patch);
  eachTile(patch, (tile) => tile === HOLE, paintHole);
  eachTile(patch, (tile) => tile === BASE, paintBase);
  paintSolids(patch);
}

/** The grid with one pixel to a tile. */
const dotsOf = memoized((grid: Grid) => {
  const colors = new Map([
    [WALL, WALL_COLOR],
    [WATER, WATER_COLOR],
    [HOLE, HOLE_COLOR],
    [BASE, BASE_COLOR],
  ]);
  const palette = new DataView(new ArrayBuffer(4 * 256));
  for (let tile = 0; tile < 256; tile++) {
    const color = strengthOf(tile) ? obstacleColor(strengthOf(tile)) : colors.get(tile);
    if (color) palette.setUint32(4 * tile, Number.parseInt(`${color.slice(1)}ff`, 16));
  }
  const image = new ImageData(grid.columns, grid.rows);
  const [words, pixels] = [new Uint32Array(palette.buffer), new Uint32Array(image.data.buffer)];
  for (let index = 0; index < pixels.length; index++)
    pixels[index] = words[grid.tiles[index] as number] as number;
  const canvas = Object.assign(document.createElement("canvas"), { width: grid.columns, height: grid.rows });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
});

type TileTest = (tile: number) => boolean;

function eachTile(
  patch: Patch,
  test: TileTest,
  paint: (patch: Patch, column: number, row: number) => void,
): void {
  for (let row = patch.rows[0]; row < patch.rows[1]; row++) {
    for (let column = patch.columns[0]; column < patch.columns[1]; column++) {
      if (test(patch.grid.at(column, row))) paint(patch, column, row);
    }
  }
}

/** Fills the tiles that pass the test, a row's run at a time, shifted by `offset` pixels. */
function fillRuns(patch: Patch, test: TileTest, color: string, offset = 0): void {
  const { context, grid, x, y, columns, rows } = patch;
  context.fillStyle = color;
  for (let row = rows[0]; row < rows[1]; row++) {
    for (let column = columns[0]; column < columns[1]; column++) {
      const first = column;
      while (column < columns[1] && test(grid.at(column, row))) column++;
      if (column > first)
        context.fillRect(x(first) + offset, y(row) + offset, x(column) - x(first), y(row + 1) - y(row));
    }
  }
}

type Rim = [toward: Point, color: string, pixels: number];

/** Paints a strip inside each side on which such a tile meets another kind. */
function paintRims(patch: Patch, test: TileTest, rims: Rim[]): void {
  const { context, grid, x, y } = patch;
  for (const [[across, down], color, pixels] of rims) {
    const depth = Math.max(1, Math.round(pixels));
    context.fillStyle = color;
    eachTile(patch, test, (_, column, row) => {
      if (test(grid.at(column + across, row + down))) return;
      const [left, top, right, bottom] = [x(column), y(row), x(column + 1), y(row + 1)];
      const [width, height] = [across ? depth : right - left, down ? depth : bottom - top];
      context.fillRect(across > 0 ? right - depth : left, down > 0 ? bottom - depth : top, width, height);
    });
  }
}

const chanceAt = (column: number, row: number) => randomStream(column * 7349 + row * 9176 + 1);

function paintWater(patch: Patch): void {
  const { context, side, x, y } = patch;
  const isWater = (tile: number) => tile === WATER;
  fillRuns(patch, isWater, WATER_COLOR);
  paintRims(patch, isWater, [
    [[0, -1], "#0c3560", side * 0.2],
    [[-1, 0], "#0f4679", side * 0.1],
    [[1, 0], "#4ea3d6", side * 0.05],
    [[0, 1], "#7cc6ec", side * 0.06],
  ]);
  if (side < DETAILED_PIXELS) return;
  context.strokeStyle = "#8fd3f555";
  context.lineWidth = Math.max(1, side * 0.045);
  eachTile(patch, isWater, (_, column, row) => {
    const random = chanceAt(column, row);
    if (random() > side / 70) return;
    const [left, level] = [
      x(column) + side * lerp(0.15, 0.4, random()),
      y(row) + side * lerp(0.35, 0.75, random()),
    ];
    context.beginPath();
    context.moveTo(left, level);
    for (const crest of [0, 0.22]) {
      context.quadraticCurveTo(
        left + side * (crest + 0.11),
        level + side * 0.11,
        left + side * (crest + 0.22),
        level,
      );
    }
    context.stroke();
  });
}

function paintHole({ context, side, x, y }: Patch, column: number, row: number): void {
  const [middleX, middleY] = [x(column + 0.5), y(row + 0.5)];
  pill(context, [x(column), y(row), side, side], side * 0.26, "#141a2c");
  disc(context, middleX, middleY + side * 0.03, side * 0.46, "#46527a");
  disc(context, middleX, middleY, side * 0.45, "#0b0f1c");
  disc(context, middleX, middleY - side * 0.04, side * 0.36, HOLE_COLOR);
  if (side < DETAILED_PIXELS) return;
  context.save();
  context.lineCap = "butt";
  context.setLineDash([(side * 0.47 * TAU) / 16]);
  ring(context, middleX, middleY, side * 0.47, "#d9a441b0", side * 0.055);
  context.restore();
}

function paintBase({ context, side, x, y }: Patch, column: number, row: number): void {
  const [left, top] = [x(column), y(row)];
  const isDetailed = side >= DETAILED_PIXELS;
  pill(
    context,
    [left + side * 0.05, top + side * 0.05, side * 0.9, side * 0.9],
    side * 0.16,
    isDetailed ? "#4d4334" : BASE_COLOR,
  );
  if (!isDetailed) return;
  context.strokeStyle = BASE_COLOR;
  context.lineWidth = side * 0.06;
  context.stroke();
  // A house, to the east and west of its middle line.
  const half: Point[] = [
    [0.07, 0.56],
    [0.07, 0.73],
    [0.19, 0.73],
    [0.19, 0.49],
    [0.28, 0.49],
    [0, 0.24],
  ];
  const house = [...half, ...half.map(([across, down]): Point => [-across, down]).reverse()];
  polygon(
    context,
    house.map(([across, down]) => [left + side * (0.5 + across), top + side * down]),
    "#ffc66ec0",
  );
}

function paintSolids(patch: Patch): void {
  const { context, grid, side, x, y } = patch;
  fillRuns(patch, isSolid, "#05081466", Math.round(clamp(side * 0.22, 2, 12)));
  fillRuns(patch, (tile) => tile === WALL, WALL_COLOR);
  eachTile(patch, isSolid, (_, column, row) => {
    const [left, top, strength] = [x(column), y(row), strengthOf(grid.at(column, row))];
    const [width, height] = [x(column + 1) - left, y(row + 1) - top];
    const random = chanceAt(column, row);
    if (strength) {
      context.fillStyle = mix(obstacleColor(strength), "#3c4166", random() * 0.16);
      context.fillRect(left, top, width, height);
    }
    if (side < DETAILED_PIXELS) return;
    context.fillStyle = "#10162b30";
    context.fillRect(left, top + height - 1, width, 1);
    context.fillRect(left + width - 1, top, 1, height);
    if (strength && strength < 9) paintCracks(patch, [left, top], Math.ceil((9 - strength) / 2), random);
  });
  const bevel = clamp(side * 0.08, 1, 5);
  paintRims(patch, isSolid, [
    [[-1, 0], "#ffffff30", bevel],
    [[1, 0], "#10162b58", bevel],
    [[0, -1], "#ffffff60", bevel],
    [[0, 1], "#161c36a8", clamp(side * 0.24, 1, 16)],
  ]);
}

function paintCracks(
  { context, side }: Patch,
  [left, top]: Point,
  cracks: number,
  random: () => number,
): void {
  context.beginPath();
  for (let crack = 0; crack < cracks; crack++) {
    const angle = crack * 2.4 + random() * 1.5;
    context.moveTo(left + side / 2, top + side / 2);
    for (const [reach, bend] of [
      [0.24, random() - 0.5],
      [0.48, 0],
    ] as const) {
      context.lineTo(
        left + side * (0.5 + reach * Math.cos(angle + bend)),
        top + side * (0.5 + reach * Math.sin(angle + bend)),
      );
    }
  }
  context.strokeStyle = "#1d1118c0";
  context.lineWidth = Math.max(1, side * 0.05);
  context.stroke();
}
