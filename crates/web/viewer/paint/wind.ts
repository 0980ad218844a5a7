import { clamp, lerp, modulo, randomStream } from "../math.ts";
import type { ItemOf, Point } from "../replay/scene.ts";
import { polyline } from "./brush.ts";
import type { Painter } from "./frame.ts";
import { faint } from "./palette.ts";

const MOST_STREAKS = 26;

/** Streaks in the air. The figure itself stands in the headline. */
export const wind: Painter<ItemOf<"wind">> = {
  air({ context, lens, moment, calm }, { value, max }) {
    if (calm || !(max > 0)) return;
    const strength = clamp(Math.abs(value) / max);
    const random = randomStream(5);
    for (let streak = 0; streak < MOST_STREAKS * Math.sqrt(strength); streak++) {
      const [start, level, near] = [random(), random(), random()];
      const speed = Math.sign(value) * lerp(0.03, 0.2, strength) * lerp(0.6, 1.2, near);
      const x = (modulo(start + moment.clock * speed, 1) * 1.2 - 0.1) * lens.width;
      const length = lens.width * lerp(0.015, 0.055, strength) * lerp(0.6, 1.2, near);
      const points = [0, 0.25, 0.5, 0.75, 1].map((along): Point => {
        const at = x + (along - 0.5) * length;
        return [at, lens.height * (0.1 + level * 0.65 + 0.008 * Math.sin((at / lens.width) * 22 + streak))];
      });
      const opacity = 0.2 * Math.sin(moment.clock * 0.9 + streak * 2.4) ** 2;
      polyline(context, points, faint("#ffffff", opacity), lens.textScale * lerp(0.7, 1.3, near));
    }
  },
};
