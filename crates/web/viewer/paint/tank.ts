// A tank seen from the side. It is drawn one unit long with y upward, standing on the origin.

import { lerp, radians, TAU } from "../math.ts";
import type { Point } from "../replay/scene.ts";
import { disc, pill, polygon, polyline, upright } from "./brush.ts";
import type { Context } from "./frame.ts";
import { mix } from "./palette.ts";

export const PIVOT_HEIGHT = 0.45;
export const BARREL_LENGTH = 0.66;
export const TANK_HEIGHT = 0.6;

const OUTLINE = "#0e1220";
const STEEL = "#8b94a8";

export interface Pose {
  color: string;
  /** Where the gun points, in degrees from the hull's own +x. */
  gun: number;
  /** How far the gun has kicked back, from 0 to 1. */
  recoil: number;
  /** How far it has rolled, in its own lengths. */
  rolled: number;
  wrecked: boolean;
  laden: boolean;
}

export function paintTank(context: Context, pose: Pose): void {
  const color = pose.wrecked ? mix(pose.color, "#26232b", 0.8) : pose.color;
  const facing = Math.cos(radians(pose.gun)) < 0 ? -1 : 1;
  context.strokeStyle = OUTLINE;
  context.lineWidth = 0.022;

  context.save();
  context.rotate(pose.recoil * 0.06 * Math.cos(radians(pose.gun)));
  context.save();
  if (pose.wrecked) {
    context.translate(-0.07 * facing, -0.03);
    context.rotate(-0.22 * facing);
  }
  paintBarrel(context, color, pose.wrecked ? 90 - 92 * facing : pose.gun, pose.recoil, pose.wrecked);
  paintTurret(context, color, pose);
  context.restore();
  paintHull(context, color);
  context.restore();
  paintTracks(context, color, pose);
}

const armour = (context: Context, color: string, top: number, bottom: number) =>
  upright(context, top, bottom, [mix(color, "#ffffff", 0.38), color, mix(color, OUTLINE, 0.42)]);

function paintBarrel(
  context: Context,
  color: string,
  degrees: number,
  recoil: number,
  broken: boolean,
): void {
  context.save();
  context.translate(0, PIVOT_HEIGHT);
  context.rotate(radians(degrees));
  if (Math.cos(radians(degrees)) < 0) context.scale(1, -1);
  const length = (broken ? 0.46 : BARREL_LENGTH) - 0.16 * recoil;
  const steel = armour(context, broken ? color : STEEL, 0.04, -0.04);
  pill(context, [0, -0.034, length, 0.068], 0.01, steel);
  context.stroke();
  if (!broken) {
    pill(context, [length - 0.1, -0.05, 0.1, 0.1], 0.02, steel);
    context.stroke();
  }
  pill(context, [0, -0.056, 0.31, 0.112], 0.03, armour(context, color, 0.06, -0.06));
  context.stroke();
  context.restore();
}

function paintTurret(context: Context, color: string, { gun, wrecked }: Pose): void {
  if (!wrecked) {
    // The aerial keeps to the side away from the gun.
    const x = -0.16 * Math.cos(radians(gun)) - 0.02;
    polyline(
      context,
      [
        [x, 0.52],
        [x * 1.15, 0.7],
        [x * 1.5, 0.84],
      ],
      OUTLINE,
      0.013,
    );
    disc(context, x * 1.5, 0.84, 0.02, color);
    context.lineWidth = 0.022;
    pill(context, [-0.085, 0.54, 0.17, 0.06], 0.025, mix(color, OUTLINE, 0.3));
    context.stroke();
  }
  context.beginPath();
  context.moveTo(-0.26, 0.34);
  context.bezierCurveTo(-0.27, 0.5, -0.2, 0.56, -0.09, 0.56);
  context.lineTo(0.09, 0.56);
  context.bezierCurveTo(0.2, 0.56, 0.27, 0.5, 0.26, 0.34);
  context.closePath();
  context.fillStyle = armour(context, color, 0.56, 0.33);
  context.fill();
  context.stroke();
  polyline(
    context,
    [
      [-0.1, 0.522],
      [0.11, 0.522],
    ],
    wrecked ? "#ffffff18" : "#ffffff90",
    0.02,
  );
  disc(context, 0, PIVOT_HEIGHT - 0.01, 0.05, mix(color, OUTLINE, 0.55));
  disc(context, 0, PIVOT_HEIGHT - 0.01, 0.024, mix(color, "#ffffff", wrecked ? 0.1 : 0.6));
}

function paintHull(context: Context, color: string): void {
  const hull: Point[] = [
    [-0.52, 0.19],
    [-0.5, 0.27],
    [-0.37, 0.37],
    [0.37, 0.37],
    [0.5, 0.27],
    [0.52, 0.19],
  ];
  polygon(context, hull, armour(context, color, 0.38, 0.17));
  context.stroke();
  const seam = mix(color, OUTLINE, 0.55);
  for (const x of [-0.33, -0.28, -0.23])
    polyline(
      context,
      [
        [x, 0.275],
        [x + 0.02, 0.325],
      ],
      seam,
      0.018,
    );
  for (const x of [0.1, 0.2, 0.3]) disc(context, x, 0.295, 0.013, seam);
}

function paintTracks(context: Context, color: string, { rolled, wrecked }: Pose): void {
  pill(context, [-0.49, 0, 0.98, 0.225], 0.1125, "#191d2b");
  context.strokeStyle = OUTLINE;
  context.lineWidth = 0.04;
  context.stroke();
  context.save();
  context.lineCap = "butt";
  context.setLineDash([0.04, 0.029]);
  context.lineDashOffset = rolled;
  context.strokeStyle = wrecked ? "#34343e" : "#626b82";
  context.lineWidth = 0.026;
  context.stroke();
  context.restore();

  for (let wheel = 0; wheel < 5; wheel++) {
    if (wrecked && wheel === 3) continue;
    const x = lerp(-0.368, 0.368, wheel / 4);
    disc(context, x, 0.112, 0.078, wrecked ? "#3b3b46" : STEEL);
    disc(context, x, 0.112, 0.056, "#363d52");
    for (let bolt = 0; bolt < 3; bolt++) {
      const angle = (bolt * TAU) / 3 - rolled / 0.078;
      disc(context, x + 0.041 * Math.cos(angle), 0.112 + 0.041 * Math.sin(angle), 0.009, STEEL);
    }
    disc(context, x, 0.112, 0.024, color);
  }
}
