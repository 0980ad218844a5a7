// What a watcher is allowed to see.

import { memoized } from "../recent.ts";
import type { Beat } from "../replay/block.ts";
import { type ItemOf, ofKind, type Scene, type SceneEvent, type Shown } from "../replay/scene.ts";

/** A seat, or `null` for the spectators. */
export type Watcher = number | null;

export function sees(watcher: Watcher, { seen_by, belief }: Shown): boolean {
  return watcher === null ? !belief : (seen_by?.includes(watcher) ?? true);
}

export const visibleScene = (watcher: Watcher, scene: Scene) => scene.filter((item) => sees(watcher, item));

/** Each seat's own sprite. */
export const bodiesIn = memoized(
  (scene: Scene) =>
    new Map(ofKind(scene, "sprite").flatMap((body) => (body.belief ? [] : [[body.seat, body]]))),
);

const bodyOf = (scene: Scene, seat: number | undefined) =>
  seat === undefined ? undefined : bodiesIn(scene).get(seat);

/** The seat to which an event happens. */
export const subjectOf = (event: SceneEvent) => ("target" in event ? event.target : event.seat);

/** The sprite at which an event happens: a shot's gun, or a hit's target. Absent if the watcher cannot see it. */
export function anchorOf(watcher: Watcher, event: SceneEvent, beat: Beat): ItemOf<"sprite"> | undefined {
  const seat = subjectOf(event);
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
