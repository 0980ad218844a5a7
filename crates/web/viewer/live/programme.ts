import type { Lobby, Message } from "./feed.ts";
import { Tape } from "./tape.ts";

/** A match whose steps come no faster than this, compared with how they play, is being played in real time. */
const REAL_TIME_RATIO = 1.25;
const RATE_WINDOW_SECONDS = 2;

/** What a host has told us: its lobby, the match on show, and the newest match if that is another. */
export class Programme {
  lobby: Lobby | undefined;
  shown: Tape | undefined;
  next: Tape | undefined;
  /** The match that the feed is about. It is neither shown nor next until its first keyframe has come. */
  private arriving: Tape | undefined;
  private arrivingSince = 0;
  /** When the arriving match's rate began to be measured, and how much of it there was then. */
  private window = { since: 0, seconds: 0 };
  private rate = 0;

  /** `now` is in seconds. A message of an unknown type is left out. */
  hear(text: string, now: number): void {
    const message: Message = JSON.parse(text);
    const { arriving } = this;
    switch (message.type) {
      case "lobby":
        this.lobby = message;
        break;
      case "match":
        // After a lost connection the host introduces its match again.
        if (arriving && message.id === arriving.id) break;
        arriving?.close();
        this.arriving = new Tape(message.id, message.header);
        this.arrivingSince = now;
        this.window = { since: now, seconds: 0 };
        this.rate = 0;
        break;
      case "keyframe":
        arriving?.addKeyframe(message.step, text);
        if (arriving !== this.shown) this.next = arriving;
        break;
      case "steps":
        arriving?.addSteps(message.first, message.steps, text);
        this.measureRate(now);
        break;
      case "result":
        arriving?.close(message.result);
    }
  }

  /** Whether the match on show has lately come about as fast as it plays, whatever burst came before. */
  get keepsRealTime(): boolean {
    const { shown, arriving, rate } = this;
    const isSteady = rate <= REAL_TIME_RATIO && rate >= 1 / REAL_TIME_RATIO;
    return isSteady && shown !== undefined && shown === arriving && shown.open && shown.continuous;
  }

  private measureRate(now: number): void {
    const [{ since, seconds }, heard] = [this.window, this.arriving?.seconds ?? 0];
    if (now - since < RATE_WINDOW_SECONDS) return;
    this.rate = (heard - seconds) / (now - since);
    this.window = { since: now, seconds: heard };
  }

  /** Puts the next match on show. Returns whether it is running in real time, and so is best joined at its edge. */
  moveOn(now: number): boolean {
    const { next } = this;
    [this.shown, this.next] = [next, undefined];
    if (!next?.open || !next.continuous) return false;
    return next.seconds <= (now - this.arrivingSince) * REAL_TIME_RATIO;
  }
}
