// The parts of an explosion. Each particle's place is a formula of its age, never a simulation.

import { easeOut, lerp, ramp, randomStream, TAU } from "../math.ts";
import { heightAt, type Point } from "../replay/scene.ts";
import { disc, glow, polygon, polyline, ring, shine } from "./brush.ts";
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
const GRAVITY = 9;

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
    { color: "#b8321a", reach: 0.8, size: 0.44, seconds: 0.85 },
    { color: "#f7741c", reach: 0.66, size: 0.4, seconds: 0.72 },
    { color: "#ffc043", reach: 0.48, size: 0.35, seconds: 0.58 },
    { color: "#fff8dc", reach: 0.27, size: 0.3, seconds: 0.42 },
  ];
  for (const { color, reach, size, seconds } of shells) {
    const random = randomStream(seed);
    for (let billow = 0; billow < 13; billow++) {
      const angle = direction(frame, 4.2, (billow + random()) / 13);
      const life = age / (seconds * lerp(0.7, 1, random()));
      const far = radius * reach * lerp(0.3, 1, random()) * easeOut(ramp(age, 0, 0.3));
      const swell = lerp(0.65, 1.1, random()) * easeOut(ramp(age, 0, 0.14)) * (1 - ramp(life, 0.4, 1) ** 2);
      if (life >= 1) continue;
      const [billowX, billowY] = [x + Math.cos(angle) * far, y - Math.sin(angle) * far - age * age * radius];
      const cooled = mix(color, "#4a2a2c", ramp(life, 0.55, 1) * 0.7);
      glow(context, billowX, billowY, radius * size * swell * 1.2, cooled, 1, 0.72);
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
  const { context } = frame;
  const random = randomStream(burst.seed + 2);
  shine(context, () => {
    for (let spark = 0; spark < count; spark++) {
      const [angle, speed] = [direction(frame, 3.2, random()), lerp(2.5, 7, random())];
      const life = burst.age / lerp(0.35, 0.85, random());
      const head = life < 1 && thrown(frame, burst, angle, speed, burst.age);
      const tail = head && thrown(frame, burst, angle, speed, Math.max(0, burst.age - 0.05));
      if (!head || !tail) continue;
      const tint = faint(mix("#fff6d8", color, life), 1 - life ** 3);
      polyline(context, [tail, head], tint, Math.max(1, burst.radius * 0.03));
    }
  });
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
    const [angle, speed] = [direction(frame, spread, random()), lerp(1.8, 5.6, random())];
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
