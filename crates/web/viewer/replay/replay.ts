import type { Block, Step } from "./block.ts";
import type { Header, NotesPage } from "./format.ts";

/** Step k at 0 seconds is "before step k". The end of a match of n steps is step n. */
export interface Position {
  step: number;
  seconds: number;
}

/** Expanded blocks are large, so only those near the playhead are kept. */
export const KEPT_BLOCKS = 6;
/** The last step lasts at least this long, so that the final blow is seen before the result. */
export const FINALE_SECONDS = 1;
/** In a game with steps as short as this, they are slices of one continuous motion. */
const CONTINUOUS_SECONDS = 0.125;

/** A match as far as it is known, from a file or from a host's feed. */
export abstract class Replay {
  abstract readonly header: Header;
  /** The first step that can be shown. */
  abstract readonly start: number;
  /** The step after the last that is known. */
  abstract readonly length: number;
  /** The usual length of a step, in seconds. */
  abstract readonly pace: number;
  /** More steps may come. */
  abstract readonly open: boolean;
  abstract readonly hasNotes: boolean;

  /** `step` if it can be shown, or else the first one that can in the direction `way`, or else the closest. */
  abstract nearest(step: number, way: 1 | -1): number;
  /** A clock for smoke and wind, which runs at about real time and never jumps. */
  abstract clock(position: Position): number;
  abstract notes(seat: number): readonly NotesPage[];
  protected abstract blockOf(step: number): Block;

  get continuous(): boolean {
    return this.pace <= CONTINUOUS_SECONDS;
  }

  has(step: number): boolean {
    return this.nearest(step, 1) === step;
  }

  nameOf(seat: number): string {
    return this.header.seats[seat]?.name ?? `seat ${seat}`;
  }

  /** The end of the match reads as a step in which nothing happens. */
  step(number: number): Step {
    const block = this.blockOf(number);
    const step = block.steps[number - block.first];
    if (step) {
      const isFinale = !this.open && number === this.length - 1;
      return isFinale ? { ...step, seconds: Math.max(step.seconds, FINALE_SECONDS) } : step;
    }
    if (number !== this.length) throw new Error(`step ${number} is missing from the replay`);
    const last = number > block.first ? this.step(number - 1) : { start: 0, seconds: 0 };
    const start = last.start + last.seconds;
    return { inputs: [], corrections: [], beats: [], start, seconds: 0, before: block.last };
  }
}
