// Bodies seen from above. Each is drawn one unit long about the origin, facing +x, with y upward.

import { modulo, radians } from "../math.ts";
import type { Point } from "../replay/scene.ts";
import { disc, pill, polygon } from "./brush.ts";
import type { Context } from "./frame.ts";
import { mix } from "./palette.ts";
import { paintCrate } from "./parcels.ts";
import type { Pose } from "./tank.ts";

const OUTLINE = "#0a0e1b";

/** The colours of one body, which a wreck has lost. */
function paints({ color, wrecked }: Pose) {
  const main = wrecked ? mix(color, "#23222b", 0.76) : color;
  return {
    main,
    light: mix(main, "#ffffff", wrecked ? 0.06 : 0.4),
    dark: mix(main, OUTLINE, 0.38),
    steel: wrecked ? "#3b3b46" : "#c2cadb",
    lamp: wrecked ? "#23222b" : "#f2fdff",
  };
}

const mirrored = (half: Point[]) => [...half, ...half.map(([x, y]): Point => [x, -y]).reverse()];

function outlined(context: Context): void {
  context.strokeStyle = OUTLINE;
  context.lineWidth = 0.035;
  context.stroke();
}

function paintTreads(
  context: Context,
  { rolled, wrecked }: Pose,
  length: number,
  outer: number,
  width: number,
): void {
  for (const y of [outer - width, -outer]) {
    pill(context, [-length / 2, y, length, width], 0.06, "#12172a");
    outlined(context);
    context.fillStyle = wrecked ? "#34343e" : "#66708c";
    const links = 7;
    for (let link = 0; link < links; link++) {
      const along = modulo(link / links + rolled, 1) - 0.5;
      context.fillRect(along * (length - 0.1) - 0.025, y + 0.02, 0.05, width - 0.04);
    }
  }
}

function aim(context: Context, { gun, wrecked }: Pose): void {
  if (wrecked) context.translate(-0.08, 0.07);
  context.rotate(radians(gun));
}

export function paintTopTank(context: Context, pose: Pose): void {
  const { main, light, dark, steel } = paints(pose);
  paintTreads(context, pose, 1, 0.43, 0.22);
  polygon(
    context,
    mirrored([
      [0.47, 0.17],
      [0.38, 0.28],
      [-0.44, 0.28],
    ]),
    dark,
  );
  outlined(context);
  polygon(
    context,
    mirrored([
      [0.44, 0.15],
      [0.36, 0.24],
      [0.27, 0.24],
    ]),
    main,
  );
  context.fillStyle = OUTLINE;
  for (const x of [-0.39, -0.33]) context.fillRect(x, -0.16, 0.028, 0.32);

  aim(context, pose);
  const length = pose.wrecked ? 0.42 : 0.72;
  pill(context, [0, -0.052, length, 0.104], 0.01, steel);
  outlined(context);
  pill(context, [length - 0.1, -0.072, 0.13, 0.144], 0.025, steel);
  outlined(context);
  polygon(
    context,
    mirrored([
      [0.28, 0.1],
      [0.14, 0.22],
      [-0.17, 0.22],
      [-0.27, 0.12],
    ]),
    main,
  );
  outlined(context);
  disc(context, -0.04, 0, 0.115, light);
  disc(context, -0.04, 0, 0.05, dark);
}

export function paintLaserTank(context: Context, pose: Pose): void {
  const { main, light, dark, steel, lamp } = paints(pose);
  paintTreads(context, pose, 0.78, 0.42, 0.18);
  polygon(
    context,
    mirrored([
      [0.52, 0.07],
      [0.24, 0.31],
      [-0.3, 0.31],
      [-0.48, 0.2],
      [-0.42, 0],
    ]),
    dark,
  );
  outlined(context);
  polygon(
    context,
    mirrored([
      [0.49, 0.05],
      [0.25, 0.25],
      [0.16, 0.25],
      [0.3, 0],
    ]),
    light,
  );

  aim(context, pose);
  for (const y of [0.04, -0.125]) {
    pill(context, [0, y, pose.wrecked ? 0.38 : 0.66, 0.085], 0.03, steel);
    outlined(context);
  }
  context.fillStyle = light;
  context.fillRect(0, -0.028, pose.wrecked ? 0.3 : 0.58, 0.056);
  polygon(
    context,
    mirrored([
      [0.25, 0.12],
      [0, 0.25],
      [-0.24, 0.13],
    ]),
    main,
  );
  outlined(context);
  disc(context, 0, 0, 0.13, dark);
  disc(context, 0, 0, 0.085, lamp);
}

export function paintRover(context: Context, pose: Pose): void {
  const { main, light, dark, steel, lamp } = paints(pose);
  for (const x of [-0.44, 0.12]) {
    pill(context, [x, -0.45, 0.3, 0.9], 0.08, "#39425c");
    outlined(context);
  }
  polygon(
    context,
    mirrored([
      [0.52, 0.14],
      [0.36, 0.29],
      [-0.38, 0.29],
      [-0.48, 0.19],
    ]),
    main,
  );
  outlined(context);
  for (const y of [-0.13, 0.13]) disc(context, 0.4, y, 0.055, lamp);

  aim(context, pose);
  pill(context, [0, -0.06, pose.wrecked ? 0.3 : 0.56, 0.12], 0.03, steel);
  outlined(context);
  disc(context, 0, 0, 0.22, dark);
  outlined(context);
  disc(context, 0, 0, 0.12, light);
}

export function paintCourier(context: Context, pose: Pose): void {
  const { main, light, lamp } = paints(pose);
  pill(context, [-0.26, -0.49, 0.46, 0.98], 0.08, "#39425c");
  outlined(context);
  pill(context, [-0.45, -0.38, 0.9, 0.76], 0.24, main);
  outlined(context);
  pill(context, [0.1, -0.28, 0.27, 0.56], 0.13, OUTLINE);
  for (const y of [-0.125, 0.125]) disc(context, 0.24, y, 0.075, lamp);
  if (pose.laden) paintCrate(context, -0.22, 0, 0.54);
  else pill(context, [-0.35, -0.22, 0.36, 0.44], 0.08, light);
}
