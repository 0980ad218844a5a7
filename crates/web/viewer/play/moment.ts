// Everything that shows at one position. It depends on nothing else, so seeking is exact.

import { easeInOut, easeOut, ramp } from "../math.ts";
import type { Beat, Position, Replay } from "../replay/replay.ts";
import { type ItemOf, ofKind, type SceneEvent } from "../replay/scene.ts";
import { anchorOf, seesEvent, visibleScene, type Watcher } from "./sight.ts";
import { type Blended, blend } from "./tween.ts";

export interface Moment {
  stage: ItemOf<"stage">;
  items: Blended[];
  /** Oldest first. */
  effects: Effect[];
  clock: number;
}

/** An event that is playing, or whose traces are still in the air. */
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

/** How long after its beat an effect may still paint. */
export const LINGER_SECONDS = 7;
/** Bounds the cost of a frame in a game of many short steps. */
const MOST_EFFECTS = 300;
/** Shorter beats are slices of one continuous motion, which easing would make judder. */
const EASED_SECONDS = 0.25;
const BLAST_CHANGE_SECONDS = 0.45;
const CLEARING_SECONDS = 0.6;

export function momentAt(replay: Replay, position: Position, watcher: Watcher): Moment {
  const step = replay.step(position.step);
  const beat = step.beats.findLast(({ start }) => start < position.seconds);
  const items = beat
    ? blend(
        visibleScene(watcher, beat.before),
        visibleScene(watcher, beat.after),
        progress(beat, position.seconds - beat.start),
      )
    : blend(visibleScene(watcher, step.before), [], 0);
  const [stage] = ofKind(beat?.after ?? step.before, "stage");
  if (!stage || !(stage.width > 0 && stage.height > 0)) {
    throw new Error(`the scene at step ${position.step} has no stage`);
  }
  return { stage, items, effects: effectsAt(replay, position, watcher), clock: replay.clock(position) };
}

function progress(beat: Beat, age: number): number {
  if (beat.seconds < EASED_SECONDS) return ramp(age, 0, beat.seconds);
  // A crater has to open with its flash, however long the smoke takes.
  if (beat.events.some(({ kind }) => kind === "blast")) {
    return easeOut(ramp(age, 0, Math.min(beat.seconds, BLAST_CHANGE_SECONDS)));
  }
  return easeInOut(ramp(age, 0, beat.seconds));
}

function effectsAt(replay: Replay, position: Position, watcher: Watcher): Effect[] {
  const newestFirst: Effect[] = [];
  let stepAge = position.seconds;
  let opacity = 1;
  for (let number = position.step; number >= 0 && newestFirst.length < MOST_EFFECTS; number--) {
    const step = replay.step(number);
    if (number < position.step) stepAge += step.seconds;
    for (const [index, beat] of [...step.beats.entries()].reverse()) {
      const age = stepAge - beat.start;
      if (age <= 0 || age > beat.seconds + LINGER_SECONDS) continue;
      const effects = beat.events.flatMap((event, order): Effect[] => {
        if (!seesEvent(watcher, event, beat)) return [];
        const timing = { age, beatSeconds: beat.seconds, stepSeconds: step.seconds - beat.start };
        const seed = number * 4099 + index * 67 + order;
        return [{ event, ...timing, anchor: anchorOf(watcher, event, beat), opacity, seed }];
      });
      if (opacity > 0) newestFirst.push(...effects.reverse());
      // A banner ends a chapter, and the smoke of one round must not hang over the next.
      if (beat.events.some(({ kind }) => kind === "banner")) {
        opacity *= 1 - ramp(age, 0, Math.min(CLEARING_SECONDS, beat.seconds));
      }
    }
    if (stepAge > LINGER_SECONDS) break;
  }
  return newestFirst.slice(0, MOST_EFFECTS).reverse();
}
