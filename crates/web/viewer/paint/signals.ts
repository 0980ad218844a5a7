// What passes between bodies in a top view: shells, beams, radio, pushes and calls.

import { clamp, easeOut, lerp, modulo, radians, ramp } from "../math.ts";
import { type Effect, TOP_LINGER_SECONDS } from "../play/effects.ts";
import type { EventOf, ItemOf, Point } from "../replay/scene.ts";
import { shorten } from "../text.ts";
import { anchoredBody, bodyIn } from "./body.ts";
import { disc, font, glow, pill, polygon, polyline, shine } from "./brush.ts";
import type { Painter } from "./frame.ts";
import { faint, INK, mix, PAPER, seatColor } from "./palette.ts";

export const shell: Painter<ItemOf<"shell">> = {
  effects({ context, lens, replay }, { x, y, heading, seat }) {
    const color = seatColor(replay.header, seat);
    const radius = clamp(lens.scale * 2.2, 2.1 * lens.textScale, 7 * lens.textScale);
    context.translate(lens.x(x), lens.y(y));
    context.rotate(-radians(heading));
    for (const [length, opacity] of [
      [11, 0.25],
      [6, 0.6],
    ] as const) {
      polygon(
        context,
        [
          [0, radius],
          [-radius * length, 0],
          [0, -radius],
        ],
        faint(color, opacity),
      );
    }
    disc(context, 0, 0, radius * 1.9, faint(color, 0.3));
    disc(context, 0, 0, radius, mix(color, "#ffffff", 0.75));
  },
};

export const beam: Painter<Effect<EventOf<"beam">>> = {
  traces({ context, lens, replay, calm }, { event, age }) {
    const left = 1 - ramp(age, 0.08, TOP_LINGER_SECONDS.beam);
    const color = seatColor(replay.header, event.seat);
    const ends = [event.from, event.to].map(([x, y]): Point => [lens.x(x), lens.y(y)]);
    const width = Math.max(2.2 * lens.textScale, event.width * lens.scale) * lerp(0.35, 1, left);
    if (calm) {
      polyline(context, ends, faint(color, left), width);
      return;
    }
    shine(context, () => {
      polyline(context, ends, faint(color, 0.13 * left), width + 16 * lens.textScale);
      polyline(context, ends, faint(color, 0.25 * left), width + 6 * lens.textScale);
      polyline(context, ends, faint(color, 0.9 * left), width);
      polyline(context, ends, faint("#ffffff", left ** 2), width * 0.45);
      glow(context, lens.x(event.to[0]), lens.y(event.to[1]), width + 20 * lens.textScale, color, left);
    });
  },
};

/** A seat that sends at every step shows one steady signal, so its motion comes from the clock and not the event. */
export const radio: Painter<Effect<EventOf<"radio">>> = {
  traces(frame, effect) {
    const { context, lens, moment, replay, calm } = frame;
    const sender = anchoredBody(frame, effect);
    if (!sender) return;
    const color = mix(seatColor(replay.header, effect.event.seat), "#ffffff", 0.35);
    const phase = calm ? 0.5 : modulo(moment.clock * 1.6 + (effect.event.seat ?? 0) * 0.37, 1);
    context.globalAlpha *= 1 - ramp(effect.age, 0.3, TOP_LINGER_SECONDS.radio);
    context.lineWidth = 1.4 * lens.textScale;
    for (const wave of [phase, modulo(phase + 0.5, 1)]) {
      context.strokeStyle = faint(color, 0.9 * (1 - wave));
      for (const side of [0, Math.PI]) {
        context.beginPath();
        context.arc(...sender.middle, sender.size * lerp(0.7, 1.5, wave), side - 0.6, side + 0.6);
        context.stroke();
      }
    }
    const crowding = clamp(3 / effect.event.heard_by.length);
    for (const seat of effect.event.heard_by) {
      const hearer = moment.bodies.get(seat);
      if (!hearer || seat === effect.event.seat) continue;
      const { x, y } = bodyIn(lens, hearer);
      polyline(context, [sender.middle, [x, y]], faint(color, 0.13 * crowding), 1);
      disc(
        context,
        lerp(sender.x, x, phase),
        lerp(sender.y, y, phase),
        1.5 * lens.textScale,
        faint(color, 0.8 * crowding),
      );
    }
  },
};

export const push: Painter<Effect<EventOf<"push">>> = {
  effects(frame, effect) {
    const { context, calm } = frame;
    const body = anchoredBody(frame, effect);
    if (!body) return;
    const life = clamp(effect.age / (effect.beatSeconds + TOP_LINGER_SECONDS.push));
    context.translate(...body.middle);
    context.rotate(-radians(effect.event.direction));
    context.scale(body.size, body.size);
    context.globalAlpha *= 1 - life ** 3;
    for (const behind of [0.9, 0.62]) {
      const x = (calm ? 0 : 0.35 * easeOut(life)) - behind;
      const chevron: Point[] = [
        [x - 0.24, -0.36],
        [x, 0],
        [x - 0.24, 0.36],
      ];
      polyline(context, chevron, INK, 0.22);
      polyline(context, chevron, "#fff3c4", 0.11);
    }
  },
};

const LONGEST_CALL = 14;

export const call: Painter<Effect<EventOf<"call">>> = {
  labels(frame, effect) {
    const { context, lens } = frame;
    const body = anchoredBody(frame, effect);
    if (!body) return;
    const [text, unit] = [shorten(effect.event.text, LONGEST_CALL), lens.textScale];
    context.globalAlpha *= 1 - ramp(effect.age - effect.beatSeconds, 0.2, TOP_LINGER_SECONDS.call);
    context.font = font(9.5 * unit);
    const width = context.measureText(text).width + 9 * unit;
    const left = Math.min(body.x + body.size * 0.6, lens.width - width);
    pill(context, [left, body.y - 7 * unit, width, 14 * unit], 7 * unit, faint(PAPER, 0.92));
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = INK;
    context.fillText(text, left + width / 2, body.y + 0.5 * unit);
  },
};
