import type { Input, StoredStep } from "./format.ts";
import { changeScene, type Item, type Scene, type SceneEvent } from "./scene.ts";

export interface Beat {
  /** Seconds into its step. */
  start: number;
  seconds: number;
  events: readonly SceneEvent[];
  before: Scene;
  after: Scene;
}

export interface Step {
  inputs: readonly Input[];
  corrections: readonly { seat: number; cause: string }[];
  beats: readonly Beat[];
  /** Seconds into its block. */
  start: number;
  seconds: number;
  before: Scene;
}

/** A step with nothing to show still takes a moment, so that playback always moves at a finite rate. */
const SHORTEST_STEP_SECONDS = 0.01;

/** Each change of scene copies it, so a short block could hold its items countless times. */
const MOST_HELD_ITEMS = 50_000_000;

const lengthOf = (beat: { seconds: number }) => Math.max(0, beat.seconds || 0);

export function secondsOf({ beats = [] }: StoredStep): number {
  const seconds = beats.reduce((sum, beat) => sum + lengthOf(beat), 0);
  return Math.max(seconds, SHORTEST_STEP_SECONDS);
}

/** A run of steps after a keyframe, with the whole scene at every beat. */
export class Block {
  readonly steps: Step[] = [];
  seconds = 0;
  last: Scene;
  private heldItems = 0;

  constructor(
    readonly first: number,
    keyframe: readonly Item[] = [],
  ) {
    this.last = changeScene([], keyframe);
  }

  append(steps: readonly StoredStep[] = []): this {
    let beatsLeft = steps.reduce((sum, { beats = [] }) => sum + beats.length, 0);
    for (const stored of steps) {
      const { inputs = [], corrections = [], beats: changes = [] } = stored;
      const before = this.last;
      let start = 0;
      const beats = changes.map((change): Beat => {
        const after = changeScene(this.last, change.set, change.remove);
        this.heldItems += after.length;
        // Looking ahead refuses such a block before the memory is spent.
        if (this.heldItems + --beatsLeft * after.length > MOST_HELD_ITEMS) {
          throw new Error(`the block at step ${this.first} has too many scenes of too many items`);
        }
        const beat = {
          start,
          seconds: lengthOf(change),
          events: change.events ?? [],
          before: this.last,
          after,
        };
        this.last = after;
        start += beat.seconds;
        return beat;
      });
      const seconds = secondsOf(stored);
      this.steps.push({ inputs, corrections, beats, start: this.seconds, seconds, before });
      this.seconds += seconds;
    }
    return this;
  }
}
