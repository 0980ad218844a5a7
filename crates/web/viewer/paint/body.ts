import { radians } from "../math.ts";
import type { ItemOf, Point } from "../replay/scene.ts";
import type { Lens } from "./camera.ts";
import { BARREL_LENGTH, PIVOT_HEIGHT } from "./tank.ts";

/** On a phone a true-to-scale sprite would be a speck. */
const SMALLEST_PIXELS = 26;

/** Where a sprite is in the picture, in pixels. */
export interface Body {
  x: number;
  y: number;
  size: number;
  middle: Point;
  pivot: Point;
  muzzle: Point;
}

export function bodyIn(lens: Lens, sprite: ItemOf<"sprite">): Body {
  const [x, y] = [lens.x(sprite.x), lens.y(sprite.y)];
  const size = Math.max(sprite.size * lens.scale, SMALLEST_PIXELS);
  const toward = ([fromX, fromY]: Point, degrees: number, lengths: number): Point => [
    fromX + Math.cos(radians(degrees)) * lengths * size,
    fromY - Math.sin(radians(degrees)) * lengths * size,
  ];
  const pivot = toward([x, y], sprite.heading + 90, PIVOT_HEIGHT);
  const middle = toward([x, y], sprite.heading + 90, 0.3);
  return { x, y, size, middle, pivot, muzzle: toward(pivot, sprite.turret, BARREL_LENGTH) };
}
