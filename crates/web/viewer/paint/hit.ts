// What happens to a body. Each needs its anchor, which a watcher who cannot see the body does not have.

import { clamp, easeOut, lerp, ramp } from "../math.ts";
import { type Effect, TOP_LINGER_SECONDS } from "../play/effects.ts";
import type { EventOf } from "../replay/scene.ts";
import { figure } from "../text.ts";
import { anchoredBody } from "./body.ts";
import { glow, label, ring, shine } from "./brush.ts";
import { paintTopFire } from "./bursts.ts";
import type { Frame, Painter } from "./frame.ts";
import { faint, seatColor } from "./palette.ts";
import { paintCloud, paintDebris, paintFireball, paintFlash, paintSparks } from "./particles.ts";
import { SHIELD_COLOR, SHIELD_RADIUS } from "./sprite.ts";

const NUMBER_SECONDS = 1.7;

export const hit: Painter<Effect<EventOf<"hit">>> = {
  effects(frame, effect) {
    const { context, calm } = frame;
    const [body, life] = [anchoredBody(frame, effect), effect.age / 0.6];
    if (!body || calm || !effect.event.absorbed || life >= 1) return;
    const { middle, size } = body;
    const radius = size * SHIELD_RADIUS * lerp(1, 1.6, easeOut(life));
    shine(context, () => glow(context, ...middle, radius * 1.4, SHIELD_COLOR, 0.4 * (1 - life), 0.4));
    ring(context, ...middle, radius, faint(SHIELD_COLOR, 1 - life), size * 0.08 * (1 - life));
  },

  labels(frame, effect) {
    const { context, lens, calm, moment, replay } = frame;
    const { event, age } = effect;
    const body = anchoredBody(frame, effect);
    const isTop = moment.stage.view === "top";
    const seconds = isTop ? TOP_LINGER_SECONDS.hit : NUMBER_SECONDS;
    if (!body || age >= seconds || body.x < -body.size || body.x > lens.width + body.size) return;
    const unit =
      lens.textScale * (!isTop ? 1 : replay.header.seats.length > 8 || lens.width < 600 ? 0.45 : 0.66);
    const rise = calm ? 0.5 : easeOut(age / seconds);
    const pop = calm ? 1 : 1 + 0.5 * (1 - easeOut(ramp(age, 0, 0.3)));
    const [text, color, pixels] = event.absorbed
      ? ["Blocked", SHIELD_COLOR, 21]
      : [`−${figure(event.damage)}`, "#ffe9a8", 32];
    context.globalAlpha *= 1 - ramp(age, seconds - 0.5, seconds);
    const x = clamp(body.x, 45 * unit, lens.width - 45 * unit);
    const clearance = !isTop
      ? 48
      : replay.header.seats.length > 8 && event.target !== frame.singledOut
        ? 22
        : 40;
    const y = body.crown - clearance * lens.textScale - 30 * rise * unit;
    if (body.y > 0) label(context, text, x, Math.max(y, pixels * unit * 0.6), pixels * unit * pop, color);
  },
};

export const destroyed: Painter<Effect<EventOf<"destroyed">>> = {
  effects(frame, effect) {
    const { event, age, seed } = effect;
    const body = anchoredBody(frame, effect);
    if (!body || frame.calm || age > 3) return;
    const burst = { x: body.middle[0], y: body.middle[1], radius: body.size * 1.5, age, seed };
    const scraps = [seatColor(frame.replay.header, event.target), "#191d2b", "#8b94a8"];
    if (frame.moment.stage.view === "top") {
      if (hasSunk(frame, effect)) return;
      paintDebris(frame, { ...burst, radius: body.size * 0.9, age: age * 1.3 }, scraps, 16, 0);
      paintTopFire(frame.context, { ...burst, radius: body.size * 2.4, age: age * 0.65 });
      return;
    }
    paintCloud(frame, burst, "#1c181f", 3, 2.8);
    paintFlash(frame, burst, "#ffb060");
    paintFireball(frame, burst);
    paintDebris(frame, burst, scraps, 30, 2.6);
    paintSparks(frame, burst, "#ffb030", 50);
  },
};

/** What ends in a splash does not burn. */
function hasSunk({ moment }: Frame, { anchor, age }: Effect): boolean {
  return moment.effects.some(({ event, age: since }) => {
    if (event.kind !== "blast" || event.style !== "splash" || !anchor) return false;
    return (
      Math.abs(since - age) < 0.5 && Math.hypot(event.x - anchor.x, event.y - anchor.y) < 2 * anchor.size
    );
  });
}
