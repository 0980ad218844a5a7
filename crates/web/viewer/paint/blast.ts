import { ramp } from "../math.ts";
import { type Effect, LINGER_SECONDS } from "../play/effects.ts";
import type { EventOf } from "../replay/scene.ts";
import { glow, ring, shine } from "./brush.ts";
import { paintGlint, paintPuffs, paintSplash, paintTopFire } from "./bursts.ts";
import type { Context, Frame, Painter } from "./frame.ts";
import { faint } from "./palette.ts";
import { type Burst, paintCloud, paintDebris, paintFireball, paintFlash, paintSparks } from "./particles.ts";
import { clipToGround } from "./terrain.ts";

type Blast = Effect<EventOf<"blast">>;

const EARTH = ["#3a2528", "#6a4336", "#94694c", "#3f8652"];
const SMALLEST_PIXELS = 12;
const LONGEST_SECONDS = 3;

interface Style {
  color: string;
  /** With no painter of its own for a side view, it looks as it does from above. */
  side?: (frame: Frame, burst: Burst) => void;
  top: (context: Context, burst: Burst) => void;
}

const STYLES: Record<Blast["event"]["style"], Style> = {
  fire: {
    color: "#ff8a30",
    top: paintTopFire,
    side(frame, burst) {
      paintCloud(frame, burst, "#2a232c", LONGEST_SECONDS, 2.2);
      paintDebris(frame, burst, EARTH, 40, 2.3);
      paintFlash(frame, burst, "#ff8a30");
      paintFireball(frame, burst);
      paintSparks(frame, burst, "#ff7a20", 34);
    },
  },
  dirt: {
    color: "#b07d50",
    top: (context, burst) => paintPuffs(context, burst, "#a8784f", 1.2),
    side(frame, burst) {
      paintCloud(frame, burst, "#a8784f", 2.2, 1.4);
      paintCloud(frame, { ...burst, radius: burst.radius * 0.7, seed: burst.seed + 9 }, "#5f3d30", 1, 3);
      paintDebris(frame, burst, EARTH.slice(0, 3), 110, 1.3);
    },
  },
  dust: {
    color: "#d8c8bc",
    top: (context, burst) => paintPuffs(context, burst, "#d8c8bc", 0.8),
    side: (frame, burst) => paintCloud(frame, burst, "#d8c8bc", 1.3, 1.2),
  },
  splash: { color: "#d9f3ff", top: paintSplash },
  sparks: { color: "#ffd070", top: paintGlint },
};

function burstOf({ lens }: Frame, { event, age, seed }: Blast): Burst {
  const radius = Math.max(SMALLEST_PIXELS, event.radius * lens.scale);
  return { x: lens.x(event.x), y: lens.y(event.y), radius, age, seed };
}

export const blast: Painter<Blast> = {
  /** Soot and embers on the crater's wall. */
  traces(frame, effect) {
    if (effect.event.style !== "fire" || !clipToGround(frame)) return;
    const { x, y, radius, age } = burstOf(frame, effect);
    const soot = 0.8 * ramp(age, 0, 0.2) * (1 - ramp(age, 3, LINGER_SECONDS));
    glow(frame.context, x, y, radius * 1.35, "#140c12", soot, 0.5);
    const embers = 0.8 * (1 - ramp(age, 0.2, 2.2)) ** 2;
    shine(frame.context, () => glow(frame.context, x, y, radius * 1.2, "#ff5a14", embers, 0.4));
  },

  effects(frame, effect) {
    if (effect.age > LONGEST_SECONDS) return;
    const burst = burstOf(frame, effect);
    const style = STYLES[effect.event.style] ?? STYLES.dust;
    if (frame.calm) paintStill(frame, burst, style.color);
    else if (style.side && frame.moment.stage.view === "side") style.side(frame, burst);
    else style.top(frame.context, burst);
  },
};

/** A blast for those who ask for reduced motion: its reach, fading where it stands. */
function paintStill({ context }: Frame, { x, y, radius, age }: Burst, color: string): void {
  const opacity = ramp(age, 0, 0.15) * (1 - ramp(age, 0.4, 1.2));
  glow(context, x, y, radius, color, opacity * 0.7, 0.6);
  ring(context, x, y, radius, faint(color, opacity), 2);
}
