import { clamp, lastAtMost } from "../math.ts";
import { keepRecent } from "../recent.ts";
import { Block } from "./block.ts";
import { expand, type Header, type NotesPage, type PackedReplay, type StoredBlock } from "./format.ts";
import { KEPT_BLOCKS, type Position, Replay } from "./replay.ts";

const KEPT_NOTEBOOKS = 2;

/** A recorded match. It expands only the sections that are asked for, so a seek costs the same anywhere. */
export class SavedReplay extends Replay {
  readonly header: Header;
  readonly start = 0;
  readonly length: number;
  readonly pace: number;
  readonly open = false;
  readonly hasNotes: boolean;
  private readonly blocks = new Map<number, Block>();
  private readonly notebooks = new Map<number, NotesPage[]>();

  constructor(private readonly packed: PackedReplay) {
    super();
    const header = packed?.header;
    if (!header?.seats?.length || !header.result || !Number.isInteger(header.result.steps)) {
      throw new Error("the replay's header is missing or incomplete");
    }
    if (packed.blocks?.[0]?.index !== 0) throw new Error("the replay has no first block of steps");
    this.header = header;
    this.length = header.result.steps;
    this.hasNotes = Boolean(packed.notes?.length);
    const first = this.blockOf(0);
    this.pace = first.seconds / Math.max(1, first.steps.length);
  }

  nearest(step: number): number {
    return clamp(step, 0, this.length);
  }

  /** The exact time would need every earlier block, so this takes their steps to be of the usual length. */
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
      keepRecent(this.notebooks, seat, pages, KEPT_NOTEBOOKS);
    }
    return pages;
  }

  protected blockOf(step: number): Block {
    const section = this.packed.blocks[lastAtMost(this.packed.blocks, step, ({ index }) => index)];
    if (!section) throw new Error(`step ${step} is missing from the replay`);
    let block = this.blocks.get(section.index);
    if (!block) {
      const { keyframe, steps } = expand<StoredBlock>(section, `the block at step ${section.index}`);
      block = new Block(section.index, keyframe).append(steps);
    }
    keepRecent(this.blocks, section.index, block, KEPT_BLOCKS);
    return block;
  }
}
