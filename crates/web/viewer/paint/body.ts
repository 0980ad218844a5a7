import { radians } from "../math.ts";
import type { Effect } from "../play/effects.ts";
import type { ItemOf, Point } from "../replay/scene.ts";
import type { Lens } from "./camera.ts";
import type { Frame } from "./frame.ts";
import { BARREL_LENGTH, PIVOT_HEIGHT } from "./tank.ts";

/** On a phone, or on a large board, a true-to-scale sprite would be a speck. */
const SMALLEST_SIDE_PIXELS = 26;
const SMALLEST_TOP_PIXELS = 21;

/** Where a sprite is in the picture, in pixels. */
export interface Body {
  x: number;
  y: number;
  size: number;
  /** The height above which a tag clears it. */
  crown: number;
  middle: Point;
  pivot: Point;
  muzzle: Point;
}

export const isSideOn = (sprite: ItemOf<"sprite">) => sprite.sprite === "side_tank";

export function bodyIn(lens: Lens, sprite: ItemOf<"sprite">): Body {
  const [x, y, side] = [lens.x(sprite.x), lens.y(sprite.y), isSideOn(sprite)];
  const smallest = side ? SMALLEST_SIDE_PIXELS : SMALLEST_TOP_PIXELS * lens.textScale;
  const size = Math.max(sprite.size * lens.scale, smallest);
  const toward = ([fromX, fromY]: Point, degrees: number, lengths: number): Point => [
    fromX + Math.cos(radians(degrees)) * lengths * size,
    fromY - Math.sin(radians(degrees)) * lengths * size,
  ];
  const pivot = toward([x, y], sprite.heading + 90, side ? PIVOT_HEIGHT : 0);
  const middle = toward([x, y], sprite.heading + 90, side ? 0.3 : 0);
  const crown = y - size * (side ? 1.25 : 0.68);
  return { x, y, size, crown, middle, pivot, muzzle: toward(pivot, sprite.turret, BARREL_LENGTH) };
}

/** The body that an effect belongs to. An effect outlasts its step, so from above it goes along with the body. */
export function anchoredBody({ lens, moment }: Frame, { anchor }: Effect): Body | undefined {
  if (anchor?.seat === undefined) return undefined;
  return bodyIn(lens, isSideOn(anchor) ? anchor : (moment.bodies.get(anchor.seat) ?? anchor));
}
