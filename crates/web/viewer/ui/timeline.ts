import { disc, polygon, polyline } from "../paint/brush.ts";
import type { Context } from "../paint/frame.ts";
import { sharpContext } from "../paint/layers.ts";
import { NAMED_COLORS, seatColor } from "../paint/palette.ts";
import type { Mark } from "../replay/format.ts";
import type { Replay } from "../replay/replay.ts";
import type { Part, State } from "../state.ts";
import { element, onChange } from "./dom.ts";

interface MarkStyle {
  meaning: string;
  /** Above the track, or below it. */
  side: -1 | 1;
  paint(context: Context, seatColor: string): void;
}

/** Later kinds are painted over earlier ones. Each has its own shape. */
export const MARKS: Record<Mark["kind"], MarkStyle> = {
  hit: { meaning: "Hit", side: -1, paint: (context, color) => disc(context, 0, 0, 3.5, color) },
  destroyed: {
    meaning: "Destroyed",
    side: -1,
    paint(context, color) {
      for (const lean of [-5, 5])
        polyline(
          context,
          [
            [-5, lean],
            [5, -lean],
          ],
          color,
          3,
        );
    },
  },
  correction: {
    meaning: "Correction",
    side: 1,
    paint: (context) =>
      polygon(
        context,
        [
          [0, -4.5],
          [4, 0],
          [0, 4.5],
          [-4, 0],
        ],
        NAMED_COLORS.yellow,
      ),
  },
  fault: {
    meaning: "Fault",
    side: 1,
    paint: (context) =>
      polygon(
        context,
        [
          [0, -5],
          [5.5, 4.5],
          [-5.5, 4.5],
        ],
        NAMED_COLORS.red,
      ),
  },
};

/** Half the width of the slider's thumb, which is where its track begins. */
const INSET_PIXELS = 8;
/** Marks of one kind that are closer than this would run together. */
const MARK_GAP_PIXELS = 8;

export function timeline(state: State): Part {
  const { replay, player } = state;
  const marks = element("canvas", { "aria-hidden": "true" });
  const slider = element("input", { type: "range", "aria-label": "Step" });
  const track = element("div", "track", element("div", "played"), element("div", "thumb"));
  const root = element("div", "timeline", marks, track, slider);
  slider.addEventListener(
    "input",
    state.command(() => player.seek(slider.valueAsNumber)),
  );

  const showMarks = onChange(([width = 0, height = 0]: number[]) => {
    if (width && height) paintMarks(sharpContext(marks, width, height), replay, width, height);
  });
  return {
    root,
    update() {
      const { start, length, open } = replay;
      const { step, seconds } = player.position;
      const exact = step + (seconds && seconds / replay.step(step).seconds);
      const played = player.atEdge && replay.continuous ? 1 : (exact - start) / Math.max(1, length - start);
      track.style.setProperty("--played", `${100 * played}%`);
      Object.assign(slider, { min: start, max: length, value: step });
      // A growing match moves its marks, which are painted again once that comes to a pixel or two.
      const growth = open ? Math.round((Math.log(1 + length - start) * root.clientWidth) / 2) : -1;
      showMarks([root.clientWidth, root.clientHeight, devicePixelRatio, start, growth]);
    },
  };
}

function paintMarks(
  context: Context,
  { header, start, length }: Replay,
  width: number,
  height: number,
): void {
  context.clearRect(0, 0, width, height);
  context.lineCap = "round";
  const pixelsPerStep = (width - 2 * INSET_PIXELS) / Math.max(1, length - start);
  for (const [kind, { side, paint }] of Object.entries(MARKS)) {
    let taken = -Infinity;
    for (const mark of header.marks ?? []) {
      const x = INSET_PIXELS + (mark.step - start) * pixelsPerStep;
      if (mark.kind !== kind || x < taken + MARK_GAP_PIXELS) continue;
      taken = x;
      context.save();
      context.translate(x, height / 2 + side * 13);
      paint(context, seatColor(header, mark.seat));
      context.restore();
    }
  }
}
