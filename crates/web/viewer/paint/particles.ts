// The parts of an explosion. Each particle's place is a formula of its age, never a simulation.

import { easeOut, lerp, ramp, randomStream, TAU } from "../math.ts";
import { heightAt, type Point } from "../replay/scene.ts";
import { disc, glow, polygon, ring, shine, upright } from "./brush.ts";
import type { Frame } from "./frame.ts";
import { faint, mix } from "./palette.ts";

/** An explosion's place and radius in pixels, and its age in seconds. */
export interface Burst {
  x: number;
  y: number;
  radius: number;
  age: number;
  seed: number;
}

/** In radii per second squared. */
const GRAVITY = 11;
const BILLOWS = 22;

/** Where a thrown particle is, or nothing once it has fallen into the ground. */
function thrown(frame: Frame, burst: Burst, angle: number, speed: number, age: number): Point | undefined {
  const { lens, ground, moment } = frame;
  const gravity = moment.stage.view === "side" ? GRAVITY : 0;
  const x = burst.x + Math.cos(angle) * speed * age * burst.radius;
  const y = burst.y - (Math.sin(angle) * speed * age - (gravity * age * age) / 2) * burst.radius;
  const falling = gravity * age > Math.sin(angle) * speed;
  return ground && falling && y > lens.y(heightAt(ground, lens.worldX(x))) ? undefined : [x, y];
}

/** Upward within `spread` radians in a side view, and any way in a top view. */
function direction({ moment }: Frame, spread: number, chance: number): number {
  return TAU / 4 + (chance - 0.5) * (moment.stage.view === "side" ? spread : TAU);
}

export function paintFlash({ context }: Frame, { x, y, radius, age }: Burst, color: string): void {
  shine(context, () => glow(context, x, y, radius * 4.2, color, 0.75 * (1 - ramp(age, 0, 0.55)) ** 2));
  const wave = ramp(age, 0, 0.4);
  if (wave >= 1) return;
  ring(
    context,
    x,
    y,
    radius * 1.9 * easeOut(wave),
    faint("#fff2dc", 0.7 * (1 - wave)),
    radius * 0.1 * (1 - wave),
  );
}

/** Billows that cool from white through orange to soot, and shrink away. */
export function paintFireball(frame: Frame, { x, y, radius, age, seed }: Burst): void {
  const { context } = frame;
  const shells = [
    { color: "#b8321a", cold: "#3a2228", reach: 0.9, size: 0.48, seconds: 0.85 },
    { color: "#f7741c", cold: "#b8321a", reach: 0.76, size: 0.44, seconds: 0.72 },
    { color: "#ffc043", cold: "#f7741c", reach: 0.56, size: 0.38, seconds: 0.58 },
    { color: "#fff8dc", cold: "#ffd060", reach: 0.27, size: 0.3, seconds: 0.42 },
  ];
  for (const { color, cold, reach, size, seconds } of shells) {
    const random = randomStream(seed);
    for (let billow = 0; billow < BILLOWS; billow++) {
      const angle = direction(frame, 5, (billow + random()) / BILLOWS);
      const life = age / (seconds * lerp(0.7, 1, random()));
      const far = radius * reach * lerp(0.3, 1, random()) * easeOut(ramp(age, 0, 0.3));
      const swell = lerp(0.45, 0.95, random()) * easeOut(ramp(age, 0, 0.14)) * (1 - 0.4 * ramp(life, 0.4, 1));
      if (life >= 1) continue;
      const [billowX, billowY] = [x + Math.cos(angle) * far, y - Math.sin(angle) * far - age * age * radius];
      const cooled = mix(color, cold, ramp(life, 0.4, 1));
      const billowRadius = radius * size * swell;
      const lit = [mix(cooled, cold, 0.45), cooled].map((tint) => faint(tint, 1 - ramp(life, 0.6, 1)));
      disc(
        context,
        billowX,
        billowY,
        billowRadius,
        upright(context, billowY - billowRadius, billowY + billowRadius, lit),
      );
    }
  }
}

export function paintCloud(frame: Frame, burst: Burst, color: string, seconds: number, rise: number): void {
  const { x, y, radius, age, seed } = burst;
  const random = randomStream(seed + 1);
  for (let puff = 0; puff < 14; puff++) {
    const angle = direction(frame, 3.2, random());
    const life = ramp(age, 0, seconds * lerp(0.6, 1, random()));
    const far = radius * lerp(0.2, 0.85, random()) * easeOut(ramp(age, 0, 0.7));
    const lift = radius * rise * lerp(0.3, 1, random()) * life ** 0.8;
    const size = radius * lerp(0.3, 0.7, easeOut(life)) * lerp(0.7, 1.1, random());
    const opacity = 0.7 * ramp(age, 0, 0.15) * (1 - life) ** 1.5;
    const [puffX, puffY] = [x + Math.cos(angle) * far, y - Math.sin(angle) * far - lift];
    glow(frame.context, puffX, puffY, size, mix(color, "#c9b4b8", life * 0.4), opacity, 0.45);
  }
}

export function paintSparks(frame: Frame, burst: Burst, color: string, count: number): void {
  const random = randomStream(burst.seed + 2);
  for (let spark = 0; spark < count; spark++) {
    const [angle, speed] = [direction(frame, 3.2, random()), lerp(3.5, 9, random())];
    const life = burst.age / lerp(0.35, 0.85, random());
    const head = life < 1 && thrown(frame, burst, angle, speed, burst.age);
    const tail = head && thrown(frame, burst, angle, speed, Math.max(0, burst.age - 0.06));
    if (!head || !tail) continue;
    const [x, y] = head;
    const half = Math.max(0.7, burst.radius * 0.024) / (Math.hypot(x - tail[0], y - tail[1]) || 1);
    const [alongX, alongY] = [(x - tail[0]) * half, (y - tail[1]) * half];
    const drop: Point[] = [
      tail,
      [x - alongY, y + alongX],
      [x + alongX, y + alongY],
      [x + alongY, y - alongX],
    ];
    polygon(frame.context, drop, faint(mix("#fff0b0", color, life), 1 - life ** 3));
  }
}

export function paintDebris(
  frame: Frame,
  burst: Burst,
  colors: string[],
  count: number,
  spread: number,
): void {
  const { context } = frame;
  const random = randomStream(burst.seed + 3);
  for (let piece = 0; piece < count; piece++) {
    const [angle, speed] = [direction(frame, spread, random()), lerp(2.6, 7, random())];
    const [weight, spin] = [random() ** 2, random() * TAU + (random() - 0.5) * 18 * burst.age];
    const size = burst.radius * lerp(0.025, 0.09, weight) * (1 - ramp(burst.age, 0.9, 1.3));
    const at = size > 0 && thrown(frame, burst, angle, speed, burst.age);
    if (!at) continue;
    const color = colors[piece % colors.length] ?? "#000000";
    if (weight < 0.2) {
      disc(context, ...at, size * 0.8, color);
      continue;
    }
    const corners = [0, 1.3, 2.5, 3.9, 5.2].map((turn, index): Point => {
      const reach = size * (index % 2 ? 0.75 : 1.1);
      return [at[0] + Math.cos(spin + turn) * reach, at[1] + Math.sin(spin + turn) * reach];
    });
    polygon(context, corners, color);
  }
}
