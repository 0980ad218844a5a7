// What happens to a body. Each needs its anchor, which a watcher who cannot see the body does not have.

import { clamp, easeOut, lerp, ramp } from "../math.ts";
import type { Effect } from "../play/moment.ts";
import type { EventOf } from "../replay/scene.ts";
import { figure } from "../text.ts";
import { bodyIn } from "./body.ts";
import { glow, label, ring, shine } from "./brush.ts";
import type { Painter } from "./frame.ts";
import { faint, seatColor } from "./palette.ts";
import { paintCloud, paintDebris, paintFireball, paintFlash, paintSparks } from "./particles.ts";
import { SHIELD_COLOR, SHIELD_RADIUS } from "./sprite.ts";

const NUMBER_SECONDS = 1.7;

export const hit: Painter<Effect<EventOf<"hit">>> = {
  effects({ context, lens, calm }, { event, anchor, age }) {
    const life = age / 0.6;
    if (!anchor || calm || !event.absorbed || life >= 1) return;
    const { middle, size } = bodyIn(lens, anchor);
    const radius = size * SHIELD_RADIUS * lerp(1, 1.6, easeOut(life));
    shine(context, () => glow(context, ...middle, radius * 1.4, SHIELD_COLOR, 0.6 * (1 - life), 0.4));
    ring(context, ...middle, radius, faint(SHIELD_COLOR, 1 - life), size * 0.08 * (1 - life));
  },

  labels({ context, lens, calm }, { event, anchor, age }) {
    if (!anchor || age >= NUMBER_SECONDS) return;
    const { x, y, size } = bodyIn(lens, anchor);
    if (x < -size || x > lens.width + size) return;
    const unit = lens.textScale;
    const rise = calm ? 0.5 : easeOut(age / NUMBER_SECONDS);
    const pop = calm ? 1 : 1 + 0.5 * (1 - easeOut(ramp(age, 0, 0.3)));
    const [text, color, pixels] = event.absorbed
      ? ["Blocked", SHIELD_COLOR, 21]
      : [`−${figure(event.damage)}`, "#ffe9a8", 32];
    context.globalAlpha *= ramp(age, 0, 0.06) * (1 - ramp(age, NUMBER_SECONDS - 0.5, NUMBER_SECONDS));
    const inside = clamp(x, 45 * unit, lens.width - 45 * unit);
    label(context, text, inside, y - size * 1.25 - (48 + 30 * rise) * unit, pixels * unit * pop, color);
  },
};

export const destroyed: Painter<Effect<EventOf<"destroyed">>> = {
  effects(frame, { event, anchor, age, seed }) {
    if (!anchor || frame.calm || age > 3) return;
    const { middle, size } = bodyIn(frame.lens, anchor);
    const burst = { x: middle[0], y: middle[1], radius: size * 1.5, age, seed };
    paintCloud(frame, burst, "#1c181f", 3, 2.8);
    paintFlash(frame, burst, "#ffb060");
    paintFireball(frame, burst);
    paintDebris(frame, burst, [seatColor(frame.replay.header, event.target), "#191d2b", "#8b94a8"], 30, 2.6);

    paintSparks(frame, burst, "#ffb030", 50);
  },
};
