import { clamp } from "../math.ts";
import type { Position, Replay } from "../replay/replay.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16] as const;

/** The playhead. It knows nothing of the wall clock: its owner says how much time has passed. */
export class Player {
  position: Position = { step: 0, seconds: 0 };
  speed = 1;
  /** The step before which playback stops, or `null` while paused. */
  private until: number | null = null;
  private stepping = false;

  constructor(private readonly replay: Replay) {}

  get moving(): boolean {
    return this.until !== null;
  }

  /** Whether it runs on to the end, rather than through a single step. */
  get playing(): boolean {
    return this.moving && !this.stepping;
  }

  get ended(): boolean {
    return this.position.step === this.replay.length;
  }

  play(): void {
    if (this.ended) this.seek(0);
    this.stepping = false;
    this.until = this.ended ? null : this.replay.length;
  }

  pause(): void {
    this.until = null;
    this.stepping = false;
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Goes to just before `step`, and pauses. */
  seek(step: number): void {
    this.pause();
    this.position = { step: clamp(Math.floor(step), 0, this.replay.length), seconds: 0 };
  }

  /** Plays to the end of the current step. Asked again meanwhile, it skips there and plays the next. */
  stepForward(): void {
    if (this.stepping) this.seek(this.position.step + 1);
    if (this.ended) return;
    this.stepping = true;
    this.until = this.position.step + 1;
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
    if (this.until === null) return;
    let { step, seconds } = this.position;
    seconds += realSeconds * this.speed;
    while (step < this.until && seconds >= this.replay.step(step).seconds) {
      seconds -= this.replay.step(step).seconds;
      step++;
    }
    if (step >= this.until) this.seek(step);
    else this.position = { step, seconds };
  }
}
