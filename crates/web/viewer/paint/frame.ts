import type { Moment } from "../play/moment.ts";
import type { Replay } from "../replay/replay.ts";
import type { Lens } from "./camera.ts";
import type { Grid } from "./grid.ts";
import type { Layers } from "./layers.ts";

export type Context = CanvasRenderingContext2D;

/** All that a painter may use. Painters work in CSS pixels, and keep no state of their own. */
export interface Frame {
  context: Context;
  lens: Lens;
  layers: Layers;
  replay: Replay;
  moment: Moment;
  /** The terrain's heights, unless there is none, or one is fading into another. */
  ground: readonly number[] | undefined;
  grids: readonly Grid[];
  /** The seat that is followed or watched, which stands out in a crowd. */
  singledOut: number | null;
  /** Varies the scenery from match to match. */
  scenery: number;
  /** The user asks for reduced motion: no flashes, and nothing that flies or drifts for show. */
  calm: boolean;
}

/** The passes of a picture, from back to front. */
export const PASSES = [
  "backdrop",
  "air",
  "ground",
  "traces",
  "tags",
  "bodies",
  "effects",
  "marks",
  "labels",
] as const;

/** How one kind of thing is painted: a function for each pass in which it shows. */
export type Painter<T> = Partial<Record<(typeof PASSES)[number], (frame: Frame, thing: T) => void>>;
