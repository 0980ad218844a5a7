// Everything that shows at one position. It depends on nothing else, so seeking is exact.

import { easeInOut, easeOut, ramp } from "../math.ts";
import type { Beat } from "../replay/block.ts";
import type { Position, Replay } from "../replay/replay.ts";
import { type Item, type ItemOf, ofKind, type Point, type Scene } from "../replay/scene.ts";
import { type Effect, effectsAt } from "./effects.ts";
import { bodiesIn, sees, visibleScene, type Watcher } from "./sight.ts";
import { type Blended, blend } from "./tween.ts";

export interface Moment {
  stage: ItemOf<"stage">;
  /** All that there was before this step, whoever may see it. */
  scene: Scene;
  items: Blended[];
  /** The items that are more there than not, by their seat. */
  owned: Map<number | undefined, Item[]>;
  /** Each seat's sprite, if the watcher sees it. */
  bodies: Map<number, ItemOf<"sprite">>;
  /** In a top view, where each of those has lately been, newest first. */
  tracks: Map<number, Point[]>;
  /** Oldest first. */
  effects: Effect[];
  clock: number;
}

/** Shorter beats are slices of one continuous motion, which easing would make judder. */
const EASED_SECONDS = 0.25;
const BLAST_CHANGE_SECONDS = 0.45;
const TRACK_POINTS = 10;
const TRACK_POINT_SECONDS = 0.18;

export function momentAt(replay: Replay, position: Position, watcher: Watcher): Moment {
  const step = replay.step(position.step);
  const beat = step.beats.findLast(({ start }) => start < position.seconds);
  const backdrop = replay.header.backdrop ?? [];
  const [stage] = ofKind([...backdrop, ...(beat?.after ?? step.before)], "stage");
  if (!stage || !(stage.width > 0 && stage.height > 0)) {
    throw new Error(`the scene at step ${position.step} has no stage`);
  }
  const isTop = stage.view === "top";
  const items = blend(visibleScene(watcher, backdrop), [], 0).concat(
    blend(
      visibleScene(watcher, beat?.before ?? step.before),
      visibleScene(watcher, beat?.after ?? []),
      beat ? progress(beat, position.seconds - beat.start, isTop) : 0,
    ),
  );

  const owned: Moment["owned"] = new Map();
  const bodies: Moment["bodies"] = new Map();
  for (const { item, opacity } of items) {
    if (item.kind === "sprite" && item.seat !== undefined && !item.belief) bodies.set(item.seat, item);
    if (opacity < 0.5) continue;
    if (!owned.has(item.seat)) owned.set(item.seat, []);
    owned.get(item.seat)?.push(item);
  }
  const tracks = isTop ? tracksAt(replay, position.step, watcher, bodies) : new Map();
  const effects = effectsAt(replay, position, watcher, isTop);
  return { stage, scene: step.before, items, owned, bodies, tracks, effects, clock: replay.clock(position) };
}

function progress(beat: Beat, age: number, isTop: boolean): number {
  if (isTop || beat.seconds < EASED_SECONDS) return ramp(age, 0, beat.seconds);
  // A crater has to open with its flash, however long the smoke takes.
  if (beat.events.some(({ kind }) => kind === "blast")) {
    return easeOut(ramp(age, 0, Math.min(beat.seconds, BLAST_CHANGE_SECONDS)));
  }
  return easeInOut(ramp(age, 0, beat.seconds));
}

function tracksAt(replay: Replay, now: number, watcher: Watcher, bodies: Moment["bodies"]): Moment["tracks"] {
  const tracks = new Map([...bodies].map(([seat, { x, y }]): [number, Point[]] => [seat, [[x, y]]]));
  // The same steps are sampled from frame to frame, so that a track lies still.
  const stride = Math.max(1, Math.round(TRACK_POINT_SECONDS / replay.pace) || 1);
  for (let point = 0; point < TRACK_POINTS; point++) {
    const step = (Math.floor(now / stride) - point) * stride;
    if (!replay.has(step)) break;
    const then = bodiesIn(replay.step(step).before);
    for (const [seat, track] of tracks) {
      const body = then.get(seat);
      if (body && sees(watcher, body) && track.length > point) track.push([body.x, body.y]);
    }
  }
  return tracks;
}
