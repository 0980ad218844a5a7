import { polyline, upright } from "./brush.ts";
import type { Frame } from "./frame.ts";

const FINEST_GRID_PIXELS = 14;

/** The ground of a top view: a lit floor, with a grid that suits the zoom. */
export function paintFloor({ context, lens, moment: { stage } }: Frame): void {
  context.fillStyle = "#0e1426";
  context.fillRect(0, 0, lens.width, lens.height);
  const [left, right, top, bottom] = [lens.x(0), lens.x(stage.width), lens.y(stage.height), lens.y(0)];
  context.fillStyle = upright(context, top, bottom, ["#2a3654", "#1f2942"]);
  context.fillRect(left, top, right - left, bottom - top);

  const cell = Math.max(1, 10 ** Math.ceil(Math.log10(FINEST_GRID_PIXELS / lens.scale)));
  const lines = (from: number, to: number, draw: (at: number, color: string) => void) => {
    for (let index = Math.ceil(from / cell); index * cell < to; index++) {
      draw(index * cell, index % 5 ? "#ffffff0d" : "#ffffff1f");
    }
  };
  lines(Math.max(0, lens.left), Math.min(stage.width, lens.worldX(lens.width)), (x, color) =>
    polyline(
      context,
      [
        [lens.x(x), top],
        [lens.x(x), bottom],
      ],
      color,
      1,
    ),
  );
  lines(Math.max(0, lens.bottom), Math.min(stage.height, lens.worldY(0)), (y, color) =>
    polyline(
      context,
      [
        [left, lens.y(y)],
        [right, lens.y(y)],
      ],
      color,
      1,
    ),
  );
  context.strokeStyle = "#6f81ad";
  context.lineWidth = 3;
  context.strokeRect(left, top, right - left, bottom - top);
}
