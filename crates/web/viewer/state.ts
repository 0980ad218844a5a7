import { Camera } from "./paint/camera.ts";
import type { Moment } from "./play/moment.ts";
import { Player } from "./play/player.ts";
import type { Watcher } from "./play/sight.ts";
import type { Replay } from "./replay/replay.ts";

/** All that the user can change. Nothing is drawn until something does change, or time moves. */
export class State {
  readonly player: Player;
  readonly camera = new Camera();
  watcher: Watcher = null;
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(
    readonly replay: Replay,
    readonly redraw: () => void,
    /** Ends every listener outside the match's own elements, when another match takes its place. */
    readonly signal: AbortSignal,
  ) {
    this.player = new Player(replay);
    this.reducedMotion.addEventListener("change", redraw, { signal });
  }

  get calm(): boolean {
    return this.reducedMotion.matches;
  }

  /** Makes an event handler of a change. */
  command<A extends unknown[]>(change: (...values: A) => unknown): (...values: A) => void {
    return (...values) => {
      change(...values);
      this.redraw();
    };
  }
}

/** A piece of the page. */
export interface Part {
  root: HTMLElement;
  update(moment: Moment): void;
}
