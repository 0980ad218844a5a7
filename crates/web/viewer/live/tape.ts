import { clamp, lastAtMost } from "../math.ts";
import { keepRecent } from "../recent.ts";
import { Block, secondsOf } from "../replay/block.ts";
import type { Header, Mark, NotesPage, Result, StoredStep } from "../replay/format.ts";
import { KEPT_BLOCKS, type Position, Replay } from "../replay/replay.ts";

/** A keyframe and the steps after it, kept as the messages' text, which is far smaller than their objects. */
interface Reel {
  first: number;
  end: number;
  /** The seconds of all earlier reels, dropped ones included. */
  clock: number;
  keyframe: string;
  batches: string[];
}

const MOST_LETTERS = 64 << 20;
/** A bot that fails or is hurt at every step gets a mark only now and then. */
const MARK_SECONDS = 1;

/** A match that is arriving from a host. It may have gaps, and when it grows too large its oldest steps go. */
export class Tape extends Replay {
  readonly hasNotes = false;
  open = true;
  length = 0;
  /** How long all the steps that have arrived take to play. */
  seconds = 0;
  private stepsHeard = 0;
  private letters = 0;
  private readonly reels: Reel[] = [];
  private readonly blocks = new Map<Reel, Block>();
  private readonly markedAt = new Map<string, number>();

  constructor(
    readonly id: string,
    readonly header: Header,
    private readonly mostLetters = MOST_LETTERS,
  ) {
    super();
  }

  get start(): number {
    return this.reels[0]?.first ?? 0;
  }

  get pace(): number {
    return this.seconds / Math.max(1, this.stepsHeard);
  }

  /** `text` is the whole message. */
  addKeyframe(step: number, text: string): void {
    if (!this.open || step < this.length) return;
    const last = this.reels.at(-1);
    if (last && last.first === last.end) this.drop(last);
    this.reels.push({ first: step, end: step, clock: this.seconds, keyframe: text, batches: [] });
    this.length = step;
    this.makeRoom(text);
  }

  addSteps(first: number, steps: readonly StoredStep[], text: string): void {
    const reel = this.reels.at(-1);
    if (!reel || !this.open || first !== reel.end) return;
    reel.batches.push(text);
    this.blocks.get(reel)?.append(steps);
    for (const step of steps) {
      this.addMarks(step, reel.end++);
      this.seconds += secondsOf(step);
    }
    this.stepsHeard += steps.length;
    this.length = reel.end;
    this.makeRoom(text);
  }

  /** There is no result if the end came while the connection was down. */
  close(result?: Result): void {
    this.open = false;
    this.header.result ??= result;
  }

  nearest(step: number, way: 1 | -1): number {
    const inside = clamp(step, this.start, this.length);
    const index = lastAtMost(this.reels, inside, ({ first }) => first);
    const [reel, next] = [this.reels[index], this.reels[index + 1]];
    if (!reel || !next || inside < reel.end) return inside;
    return way > 0 ? next.first : reel.end - 1;
  }

  clock({ step, seconds }: Position): number {
    return this.reelOf(step).clock + this.step(step).start + seconds;
  }

  notes(): readonly NotesPage[] {
    return [];
  }

  protected blockOf(step: number): Block {
    const reel = this.reelOf(step);
    let block = this.blocks.get(reel);
    if (!block) {
      block = new Block(reel.first, JSON.parse(reel.keyframe).items);
      for (const batch of reel.batches) block.append(JSON.parse(batch).steps);
    }
    keepRecent(this.blocks, reel, block, KEPT_BLOCKS);
    return block;
  }

  private reelOf(step: number): Reel {
    const reel = this.reels[lastAtMost(this.reels, step, ({ first }) => first)];
    if (!reel) throw new Error(`step ${step} has not arrived`);
    return reel;
  }

  private addMarks({ inputs = [], corrections = [], beats = [] }: StoredStep, step: number): void {
    const mark = (kind: Mark["kind"], seat: number) => {
      const key = `${kind} ${seat}`;
      if (this.seconds - (this.markedAt.get(key) ?? -Infinity) < MARK_SECONDS) return;
      this.markedAt.set(key, this.seconds);
      this.header.marks ??= [];
      this.header.marks.push({ step, kind, seat });
    };
    for (const { seat, fault } of inputs) if (fault) mark("fault", seat);
    for (const { seat } of corrections) mark("correction", seat);
    for (const event of beats.flatMap(({ events = [] }) => events)) {
      if (event.kind === "hit" || event.kind === "destroyed") mark(event.kind, event.target);
    }
  }

  private makeRoom(added: string): void {
    this.letters += added.length;
    while (this.letters > this.mostLetters && this.reels.length > 1) {
      this.drop(this.reels[0] as Reel);
      this.header.marks = this.header.marks?.filter(({ step }) => step >= this.start);
    }
  }

  private drop(reel: Reel): void {
    this.reels.splice(this.reels.indexOf(reel), 1);
    this.blocks.delete(reel);
    this.letters -= reel.batches.reduce((sum, batch) => sum + batch.length, reel.keyframe.length);
  }
}
