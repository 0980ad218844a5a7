// The events that are playing at one position, or whose traces are still in the air.

import { ramp } from "../math.ts";
import type { Position, Replay } from "../replay/replay.ts";
import type { ItemOf, SceneEvent } from "../replay/scene.ts";
import { anchorOf, seesEvent, subjectOf, type Watcher } from "./sight.ts";

export interface Effect<E extends SceneEvent = SceneEvent> {
  event: E;
  /** Seconds since its beat began. */
  age: number;
  beatSeconds: number;
  /** Seconds from the start of its beat to the end of its step. */
  stepSeconds: number;
  anchor: ItemOf<"sprite"> | undefined;
  opacity: number;
  seed: number;
}

/** How long after its beat an effect may still paint in a side view. */
export const LINGER_SECONDS = 7;

/** The same for a top view, where dozens of seats may each cause something at every step. */
export const TOP_LINGER_SECONDS: Record<SceneEvent["kind"], number> = {
  shot: 2,
  blast: 1.3,
  beam: 0.55,
  radio: 0.6,
  push: 0.45,
  cargo: 1.1,
  call: 0.4,
  hit: 1.2,
  destroyed: 2,
  banner: 2,
  caption: 2,
};
const LONGEST_TOP_LINGER = Math.max(...Object.values(TOP_LINGER_SECONDS));

/** Of these, a seat shows only its latest. */
const isSuperseded = (event: SceneEvent) =>
  event.kind === "cargo" ? event.handling !== "delivered" : SUPERSEDED.has(event.kind);
const SUPERSEDED = new Set<SceneEvent["kind"]>(["radio", "call", "hit", "push"]);
/** Bounds the cost of a frame. */
const MOST_EFFECTS = 300;
const CLEARING_SECONDS = 0.6;

/** Oldest first. */
export function effectsAt(replay: Replay, position: Position, watcher: Watcher, isTop: boolean): Effect[] {
  const newestFirst: Effect[] = [];
  const latest = new Map<string, Effect>();
  const keep = (effect: Effect) => {
    const { event } = effect;
    if (isSuperseded(event)) {
      const key = `${event.kind} ${subjectOf(event)}`;
      const later = latest.get(key);
      // A run of hits reads as one growing number.
      if (later?.event.kind === "hit" && event.kind === "hit" && effect.age - later.age < 1) {
        if (!event.absorbed) later.event = { ...later.event, damage: later.event.damage + event.damage };
      }
      if (later) return;
      latest.set(key, effect);
    }
    newestFirst.push(effect);
  };

  let stepAge = position.seconds;
  let opacity = 1;
  for (let number = position.step; replay.has(number) && newestFirst.length < MOST_EFFECTS; number--) {
    const step = replay.step(number);
    if (number < position.step) stepAge += step.seconds;
    for (const [index, beat] of [...step.beats.entries()].reverse()) {
      const age = stepAge - beat.start;
      if (age <= 0 || opacity <= 0) continue;
      const timing = { age, beatSeconds: beat.seconds, stepSeconds: step.seconds - beat.start };
      for (let order = beat.events.length - 1; order >= 0; order--) {
        const event = beat.events[order] as SceneEvent;
        const linger = isTop ? TOP_LINGER_SECONDS[event.kind] : LINGER_SECONDS;
        if (!(age <= beat.seconds + linger) || !seesEvent(watcher, event, beat)) continue;
        const seed = number * 4099 + index * 67 + order;
        keep({ event, ...timing, anchor: anchorOf(watcher, event, beat), opacity, seed });
      }
      // A banner ends a chapter, and the smoke of one round must not hang over the next.
      if (!isTop && beat.events.some(({ kind }) => kind === "banner")) {
        opacity *= 1 - ramp(age, 0, Math.min(CLEARING_SECONDS, beat.seconds));
      }
    }
    if (stepAge > (isTop ? LONGEST_TOP_LINGER : LINGER_SECONDS)) break;
  }
  return newestFirst.slice(0, MOST_EFFECTS).reverse();
}
