import { lastAtMost } from "../math.ts";
import { keepRecent } from "../recent.ts";
import {
  expand,
  type Header,
  type Input,
  type NotesPage,
  type PackedReplay,
  type StoredBlock,
} from "./format.ts";
import { changeScene, type Scene, type SceneEvent } from "./scene.ts";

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

interface Block {
  first: number;
  steps: Step[];
  seconds: number;
  last: Scene;
}

/** Step k at 0 seconds is "before step k". The end of a match of n steps is step n. */
export interface Position {
  step: number;
  seconds: number;
}

const KEPT_BLOCKS = 8;
/** A step with nothing to show still takes a moment, so that playback always moves at a finite rate. */
const SHORTEST_STEP_SECONDS = 0.01;

/** A recorded match. It expands only the sections that are asked for, so a seek costs the same anywhere. */
export class Replay {
  readonly header: Header;
  readonly length: number;
  /** The usual length of a step, in seconds. */
  readonly pace: number;
  private readonly blocks = new Map<number, Block>();
  private readonly notebooks = new Map<number, NotesPage[]>();

  constructor(private readonly packed: PackedReplay) {
    const header = packed?.header;
    if (!header?.seats?.length || !Number.isInteger(header.result?.steps)) {
      throw new Error("the replay's header is missing or incomplete");
    }
    if (packed.blocks?.[0]?.index !== 0) throw new Error("the replay has no first block of steps");
    this.header = header;
    this.length = header.result.steps;
    const first = this.blockOf(0);
    this.pace = first.seconds / Math.max(1, first.steps.length);
  }

  get hasNotes(): boolean {
    return Boolean(this.packed.notes?.length);
  }

  nameOf(seat: number): string {
    return this.header.seats[seat]?.name ?? `seat ${seat}`;
  }

  /** The end of the match reads as a step in which nothing happens. */
  step(number: number): Step {
    const block = this.blockOf(number);
    const step = block.steps[number - block.first];
    if (step) return step;
    if (number !== this.length) throw new Error(`step ${number} is missing from the replay`);
    return { inputs: [], corrections: [], beats: [], start: block.seconds, seconds: 0, before: block.last };
  }

  /**
   * A clock for smoke and wind, which runs at about real time and never jumps. The exact time would need every
   * earlier block, so this takes their steps to be of the usual length.
   */
  clock({ step, seconds }: Position): number {
    const block = this.blockOf(step);
    const through = block.seconds && (this.step(step).start + seconds) / block.seconds;
    return (block.first + through * block.steps.length) * this.pace;
  }

  notes(seat: number): readonly NotesPage[] {
    let pages = this.notebooks.get(seat);
    if (!pages) {
      const section = this.packed.notes?.find(({ index }) => index === seat);
      pages = section ? expand<NotesPage[]>(section, `the notes of seat ${seat}`) : [];
      this.notebooks.set(seat, pages);
    }
    return pages;
  }

  private blockOf(step: number): Block {
    const section = this.packed.blocks[lastAtMost(this.packed.blocks, step, ({ index }) => index)];
    if (!section) throw new Error(`step ${step} is missing from the replay`);
    const first = section.index;
    const block = this.blocks.get(first) ?? unfold(first, expand(section, `the block at step ${first}`));
    keepRecent(this.blocks, first, block, KEPT_BLOCKS);
    return block;
  }
}

function unfold(first: number, stored: StoredBlock): Block {
  let scene = changeScene([], stored.keyframe);
  let elapsed = 0;
  const steps = (stored.steps ?? []).map(({ inputs = [], corrections = [], beats: changes = [] }): Step => {
    const [before, start] = [scene, elapsed];
    let seconds = 0;
    const beats = changes.map((change): Beat => {
      const after = changeScene(scene, change.set, change.remove);
      const length = Math.max(0, change.seconds || 0);
      const beat = { start: seconds, seconds: length, events: change.events ?? [], before: scene, after };
      scene = after;
      seconds += length;
      return beat;
    });
    seconds = Math.max(seconds, SHORTEST_STEP_SECONDS);
    elapsed += seconds;
    return { inputs, corrections, beats, start, seconds, before };
  });
  return { first, steps, seconds: elapsed, last: scene };
}
