// The scene vocabulary of crates/core/src/scene, as replays store it.

export type Point = readonly [x: number, y: number];
export type ColorName = "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "white" | "grey";

export interface Shown {
  seat?: number;
  seen_by?: number[];
  belief?: boolean;
}

export type Sketch = { color?: ColorName } & (
  | { kind: "line"; points: Point[] }
  | { kind: "circle"; x: number; y: number; radius: number }
  | { kind: "rect"; x: number; y: number; width: number; height: number }
  | { kind: "text"; x: number; y: number; text: string }
);

export interface Pile {
  x: number;
  y: number;
  count: number;
  weight: number;
}

export type Shape =
  | { kind: "stage"; width: number; height: number; view: "side" | "top" }
  | { kind: "terrain"; heights: number[] }
  | { kind: "tiles"; x: number; y: number; cell: number; rows: string[] }
  | {
      kind: "sprite";
      sprite: "side_tank" | "tank" | "laser_tank" | "rover" | "courier";
      x: number;
      y: number;
      size: number;
      heading: number;
      turret: number;
      shielded?: boolean;
      wrecked?: boolean;
    }
  | { kind: "badge"; badge: "thinking" | "boosting" | "cloaked" | "laden" }
  | {
      kind: "sector";
      style: "vision" | "radar" | "scan" | "contact";
      direction: number;
      width: number;
      radius: number;
    }
  | { kind: "shell"; x: number; y: number; heading: number }
  | { kind: "piles"; piles: Pile[] }
  | { kind: "destinations"; piles: Pile[] }
  | { kind: "gauge"; label: string; value: number; max: number; style: "bar" | "pips" }
  | { kind: "readout"; label: string; text: string }
  | { kind: "wind"; value: number; max: number }
  | Sketch;

export type Item = Shape & Shown & { id: number };
export type ItemOf<K extends Item["kind"]> = Extract<Item, { kind: K }>;

/** Items in order of id. */
export type Scene = readonly Item[];

export type SceneEvent = Shown &
  (
    | {
        kind: "shot";
        projectile: "shell" | "heavy" | "dirt" | "dud";
        path: Point[];
        from: number;
        to: number;
      }
    | {
        kind: "blast";
        style: "fire" | "dirt" | "dust" | "splash" | "sparks";
        x: number;
        y: number;
        radius: number;
      }
    | { kind: "beam"; from: Point; to: Point; width: number }
    | { kind: "radio"; channel: number; heard_by: number[] }
    | { kind: "push"; target: number; direction: number }
    | { kind: "cargo"; handling: "picked" | "dropped" | "delivered"; count: number; weight: number }
    | { kind: "call"; text: string }
    | { kind: "hit"; target: number; damage: number; absorbed: boolean }
    | { kind: "destroyed"; target: number }
    | { kind: "banner"; text: string }
    | { kind: "caption"; text: string }
  );
export type EventOf<K extends SceneEvent["kind"]> = Extract<SceneEvent, { kind: K }>;

export function ofKind<T extends { kind: string }, K extends T["kind"]>(list: readonly T[], kind: K) {
  return list.filter((entry): entry is Extract<T, { kind: K }> => entry.kind === kind);
}

export function changeScene(scene: Scene, set: readonly Item[] = [], remove: readonly number[] = []): Scene {
  if (set.length + remove.length === 0) return scene;
  const changes = set.toSorted((a, b) => a.id - b.id);
  const gone = new Set(remove);
  const merged: Item[] = [];
  let next = 0;
  for (const item of scene) {
    while ((changes[next]?.id ?? Infinity) < item.id) merged.push(changes[next++] as Item);
    if (changes[next]?.id !== item.id && !gone.has(item.id)) merged.push(item);
  }
  return merged.concat(changes.slice(next));
}

/** The ground's height at `x`. It runs level beyond its ends. */
export function heightAt(heights: readonly number[], x: number): number {
  const inside = Math.min(Math.max(x, 0), heights.length - 1);
  const left = heights[Math.floor(inside)] ?? 0;
  return left + ((heights[Math.ceil(inside)] ?? left) - left) * (inside % 1);
}
