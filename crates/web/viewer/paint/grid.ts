// Tiles as bytes, which is how the board's painter and a cone of vision read them.

import { memoized } from "../recent.ts";
import type { ItemOf } from "../replay/scene.ts";

const code = (letter: string) => letter.charCodeAt(0);
export const [BARE, WALL, WATER, HOLE, BASE] = [code("."), code("#"), code("~"), code("O"), code("@")];
const NO_STRENGTH = code("0");

/** An obstacle's strength in ninths, or 0 for any other tile. */
export const strengthOf = (tile: number) =>
  tile > NO_STRENGTH && tile <= NO_STRENGTH + 9 ? tile - NO_STRENGTH : 0;
export const isSolid = (tile: number) => tile === WALL || strengthOf(tile) > 0;

/** Rows count from the north, as in the item. */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: number;
  /** The world's coordinates of the north-west corner. */
  readonly left: number;
  readonly top: number;
  readonly tiles: Uint8Array;

  constructor({ x, y, cell, rows }: ItemOf<"tiles">) {
    this.columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
    this.rows = rows.length;
    this.cell = cell;
    this.left = x;
    this.top = y + rows.length * cell;
    this.tiles = new TextEncoder().encode(rows.map((row) => row.padEnd(this.columns, ".")).join(""));
  }

  at(column: number, row: number): number {
    const isInside = column >= 0 && row >= 0 && column < this.columns && row < this.rows;
    return isInside ? (this.tiles[row * this.columns + column] as number) : BARE;
  }

  /** How far a ray from a point of the world goes before it enters a solid tile, up to `most`. */
  reach(x: number, y: number, angle: number, most: number): number {
    const [fromX, fromY] = [(x - this.left) / this.cell, (this.top - y) / this.cell];
    const [across, down] = [Math.cos(angle), -Math.sin(angle)];
    let [column, row] = [Math.floor(fromX), Math.floor(fromY)];
    const [columnGap, rowGap] = [1 / Math.abs(across), 1 / Math.abs(down)];
    let nextColumn = across === 0 ? Infinity : (across > 0 ? column + 1 - fromX : fromX - column) * columnGap;
    let nextRow = down === 0 ? Infinity : (down > 0 ? row + 1 - fromY : fromY - row) * rowGap;
    for (let crossed = 0; crossed < this.columns + this.rows; crossed++) {
      const distance = Math.min(nextColumn, nextRow) * this.cell;
      if (distance >= most) break;
      if (nextColumn < nextRow) {
        column += Math.sign(across);
        nextColumn += columnGap;
      } else {
        row += Math.sign(down);
        nextRow += rowGap;
      }
      if (isSolid(this.at(column, row))) return distance;
    }
    return most;
  }
}

export const gridOf = memoized((item: ItemOf<"tiles">) => new Grid(item));
