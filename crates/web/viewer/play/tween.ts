// The scene part of the way between two others.

import { lerp, modulo } from "../math.ts";
import type { Item, ItemOf, Point, Scene } from "../replay/scene.ts";

export interface Blended<T extends Item = Item> {
  item: T;
  opacity: number;
}

type Tween<T> = (from: T, to: T, t: number) => T;

export const turnShortWay = (from: number, to: number, t: number) =>
  from + (modulo(to - from + 180, 360) - 180) * t;

/** Turns without ever pointing straight down, as a gun that is seen from the side must. */
export const turnOverTheTop = (from: number, to: number, t: number) =>
  lerp(modulo(from + 90, 360), modulo(to + 90, 360), t) - 90;

const halfWay = <T>(from: T, to: T, t: number) => (t < 0.5 ? from : to);

/** Moves the named numbers. All else changes half-way. */
function numbers<K extends string>(...keys: K[]) {
  return <T extends Record<K, number>>(from: T, to: T, t: number): T => {
    const moved = { ...halfWay(from, to, t) };
    for (const key of keys) (moved as Record<K, number>)[key] = lerp(from[key], to[key], t);
    return moved;
  };
}

const TWEENS: { [K in Item["kind"]]: Tween<ItemOf<K>> } = {
  stage: halfWay,
  readout: halfWay,
  wind: halfWay,
  tiles: halfWay,
  badge: halfWay,
  piles: halfWay,
  destinations: halfWay,
  shell: numbers("x", "y"),
  // A scan is one look in one direction, and does not pass through those between.
  sector: (from, to, t) =>
    to.style === "scan" || to.style === "contact"
      ? halfWay(from, to, t)
      : {
          ...numbers("width", "radius")(from, to, t),
          direction: turnShortWay(from.direction, to.direction, t),
        },
  gauge: numbers("value", "max"),
  circle: numbers("x", "y", "radius"),
  rect: numbers("x", "y", "width", "height"),
  text: numbers("x", "y"),
  terrain: (from, to, t) => ({
    ...to,
    heights: to.heights.map((height, x) => lerp(from.heights[x] ?? height, height, t)),
  }),
  line: (from, to, t) => ({
    ...to,
    points: to.points.map(([x, y], index): Point => {
      const [fromX, fromY] = from.points[index] ?? [x, y];
      return [lerp(fromX, x, t), lerp(fromY, y, t)];
    }),
  }),
  sprite: (from, to, t) => ({
    ...numbers("x", "y", "size")(from, to, t),
    heading: turnShortWay(from.heading, to.heading, t),
    turret: (to.sprite === "side_tank" ? turnOverTheTop : turnShortWay)(from.turret, to.turret, t),
  }),
};

/** Items that keep their id move, and the others fade out or in. */
export function blend(from: Scene, to: Scene, t: number): Blended[] {
  if (t <= 0 || t >= 1) return (t <= 0 ? from : to).map((item) => ({ item, opacity: 1 }));
  const leaving = new Map(from.map((item) => [item.id, item]));
  const blended = to.map((item): Blended => {
    const earlier = leaving.get(item.id);
    if (earlier?.kind !== item.kind) return { item, opacity: t };
    leaving.delete(item.id);
    const tween = TWEENS[item.kind] as Tween<Item> | undefined;
    return { item: tween && earlier !== item ? tween(earlier, item, t) : item, opacity: 1 };
  });
  for (const item of leaving.values()) blended.push({ item, opacity: 1 - t });
  return blended.sort((a, b) => a.item.id - b.item.id);
}
