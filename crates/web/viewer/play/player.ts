import { clamp } from "../math.ts";
import type { Position, Replay } from "../replay/replay.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16] as const;

/** How far behind its edge a real-time match plays, so that a late message does not stall it. */
export const CUSHION_SECONDS = 0.25;
/** Further behind than this, the user is watching the past, and nothing hurries them. */
const NEAR_EDGE_SECONDS = 2;

/** The playhead. It knows nothing of the wall clock: its owner says how much time has passed. */
export class Player {
  position: Position;
  speed = 1;
  /** False once the user has paused or sought, until they go back to the edge. */
  private wantsEdge = true;
  /** The step before which playback stops, or `null` while paused. */
  private until: number | null = null;

  constructor(private readonly replay: Replay) {
    this.position = { step: replay.start, seconds: 0 };
  }

  /** False while it waits for steps to arrive. */
  get moving(): boolean {
    return this.until !== null && this.position.step < this.replay.length;
  }

  /** Whether it runs on to the end, rather than through a single step. */
  get playing(): boolean {
    return this.until === Infinity;
  }

  get ended(): boolean {
    return !this.replay.open && this.position.step === this.replay.length;
  }

  /** Whether it plays a match that is still arriving, about as it arrives. */
  get atEdge(): boolean {
    const { open, length } = this.replay;
    return open && this.playing && (this.position.step >= length - 1 || this.lag < NEAR_EDGE_SECONDS);
  }

  private get stepping(): boolean {
    return this.until !== null && !this.playing;
  }

  private get lag(): number {
    return (this.replay.length - this.position.step) * this.replay.pace - this.position.seconds;
  }

  play(): void {
    if (this.ended) this.seek(0);
    this.until = this.ended ? null : Infinity;
  }

  pause(): void {
    this.wantsEdge = false;
    this.until = null;
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Goes to just before `step`, and pauses. */
  seek(step: number): void {
    this.pause();
    const way = step < this.position.step ? -1 : 1;
    this.position = { step: this.replay.nearest(Math.floor(step), way), seconds: 0 };
  }

  /** Goes to the result or, if there is none yet, plays on from the newest steps. */
  goToEdge(): void {
    const { open, length, pace } = this.replay;
    this.seek(open && pace ? length - Math.ceil(CUSHION_SECONDS / pace) : length);
    if (open) this.play();
    this.wantsEdge = true;
  }

  /** A backlog or a stalled page must not leave a spectator behind for good. */
  catchUp(): void {
    if (this.wantsEdge && this.playing && this.speed >= 1 && !this.atEdge) this.goToEdge();
  }

  /** Plays to the end of the current step. Asked again meanwhile, it skips there and plays the next. */
  stepForward(): void {
    if (this.stepping) this.seek(this.position.step + 1);
    if (!this.ended) this.until = this.position.step + 1;
  }

  stepBack(): void {
    const { step, seconds } = this.position;
    this.seek(seconds > 0 || this.stepping ? step : step - 1);
  }

  changeSpeed(notches: number): void {
    const notch = SPEEDS.findIndex((speed) => speed >= this.speed) + notches;
    this.speed = SPEEDS[clamp(notch, 0, SPEEDS.length - 1)] ?? 1;
  }

  advance(realSeconds: number): void {
    const { replay, until } = this;
    // A live match's oldest steps may have been dropped from under the playhead.
    if (!replay.has(this.position.step)) {
      this.position = { step: replay.nearest(this.position.step, 1), seconds: 0 };
    }
    if (until === null) return;
    const stop = Math.min(until, replay.length);
    let { step, seconds } = this.position;
    seconds += realSeconds * this.rate();
    while (step < stop && seconds >= replay.step(step).seconds) {
      seconds -= replay.step(step).seconds;
      step = replay.nearest(step + 1, 1);
    }
    this.position = { step, seconds: step < stop ? seconds : 0 };
    if (step >= until || this.ended) this.pause();
  }

  /** Near the edge of a real-time match, it runs a little slow or fast to keep its cushion. */
  private rate(): number {
    if (!this.atEdge || !this.replay.continuous || this.speed < 1) return this.speed;
    return clamp(1 + (this.lag - CUSHION_SECONDS) * 1.2, 0.6, 1.2);
  }
}
