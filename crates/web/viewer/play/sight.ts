// What a watcher is allowed to see.

import type { Beat } from "../replay/replay.ts";
import { type ItemOf, ofKind, type Scene, type SceneEvent, type Shown } from "../replay/scene.ts";

/** A seat, or `null` for the spectators. */
export type Watcher = number | null;

export function sees(watcher: Watcher, { seen_by, belief }: Shown): boolean {
  return watcher === null ? !belief : (seen_by?.includes(watcher) ?? true);
}

export const visibleScene = (watcher: Watcher, scene: Scene) => scene.filter((item) => sees(watcher, item));

function bodyOf(scene: Scene, seat: number | undefined): ItemOf<"sprite"> | undefined {
  if (seat === undefined) return undefined;
  return ofKind(scene, "sprite").find((sprite) => sprite.seat === seat && !sprite.belief);
}

/** The sprite at which an event happens: a shot's gun, or a hit's target. Absent if the watcher cannot see it. */
export function anchorOf(watcher: Watcher, event: SceneEvent, beat: Beat): ItemOf<"sprite"> | undefined {
  const seat = "target" in event ? event.target : event.seat;
  // A shot can open or close a line of sight, so the scene in which the event began is the one that counts.
  const body = bodyOf(beat.before, seat) ?? bodyOf(beat.after, seat);
  return body && sees(watcher, body) ? body : undefined;
}

export function seesEvent(watcher: Watcher, event: SceneEvent, beat: Beat): boolean {
  if (!sees(watcher, event)) return false;
  if (event.kind !== "shot" || event.seen_by) return true;
  // A trail leads back to its gun. Unless the game says who saw it, it is as hidden as the gun is.
  const gun = bodyOf(beat.before, event.seat);
  return !gun || sees(watcher, gun);
}
