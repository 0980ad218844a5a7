// Explosions seen from above. Dozens may be alight at once, so they are made of few and flat parts.

import { easeOut, lerp, ramp, randomStream, TAU } from "../math.ts";
import { disc, glow, polyline, ring, shine } from "./brush.ts";
import type { Context } from "./frame.ts";
import { faint, mix } from "./palette.ts";
import type { Burst } from "./particles.ts";

/** Calls `paint` for each particle that is still alive, with its way out from the middle and its share of life. */
function scatter(
  { age, seed }: Burst,
  count: number,
  seconds: number,
  paint: (across: number, down: number, life: number, chance: number) => void,
): void {
  const random = randomStream(seed + count);
  for (let particle = 0; particle < count; particle++) {
    const [angle, far] = [((particle + random()) / count) * TAU, lerp(0.45, 1, random())];
    const [life, chance] = [age / (seconds * lerp(0.65, 1, random())), random()];
    if (life < 1) paint(Math.cos(angle) * far, Math.sin(angle) * far, life, chance);
  }
}

function paintWave(
  context: Context,
  { x, y, radius, age }: Burst,
  color: string,
  seconds: number,
  delay = 0,
): void {
  const life = ramp(age, delay, delay + seconds);
  if (life < 1)
    ring(context, x, y, radius * easeOut(life), faint(color, 0.75 * (1 - life)), lerp(3, 1, life));
}

export function paintPuffs(context: Context, burst: Burst, color: string, seconds: number): void {
  const { x, y, radius } = burst;
  scatter(burst, 6, seconds, (across, down, life, chance) => {
    const far = radius * 0.5 * easeOut(life);
    const size = radius * lerp(0.22, 0.36, chance) * lerp(0.6, 1.3, life);
    disc(context, x + across * far, y + down * far, size, faint(color, 0.34 * (1 - life) ** 1.5));
  });
}

export function paintStreaks(context: Context, burst: Burst, color: string, count: number): void {
  const { x, y, radius } = burst;
  scatter(burst, count, 0.5, (across, down, life) => {
    const at = (share: number) => [x + across * radius * share, y + down * radius * share] as const;
    const [head, tint] = [1.4 * easeOut(life), faint(mix("#fff6cf", color, life), 1 - life ** 2)];
    polyline(context, [at(Math.max(0, head - 0.4 * (1 - life))), at(head)], tint, 1.7);
  });
}

/** The wave shows the blast's whole reach, and the fire fills about half of it. */
export function paintTopFire(context: Context, burst: Burst): void {
  const { x, y, radius, age } = burst;
  paintPuffs(context, burst, "#77707f", 1.25);
  shine(context, () => glow(context, x, y, radius * 1.4, "#ff7a28", 0.7 * (1 - ramp(age, 0, 0.5)) ** 2));
  paintWave(context, burst, "#ffd9a8", 0.5);
  const shells = [
    ["#e2521c", "#5a2a2c", 0.42, 0.62],
    ["#ffab33", "#e2521c", 0.3, 0.5],
    ["#fff8dc", "#ffc043", 0.16, 0.34],
  ] as const;
  for (const [hot, cold, reach, seconds] of shells) {
    scatter(burst, 7, seconds, (across, down, life, chance) => {
      const far = radius * reach * easeOut(ramp(age, 0, 0.28));
      const size = radius * reach * lerp(0.5, 0.8, chance) * easeOut(ramp(age, 0, 0.1)) * (1 - life ** 3);
      disc(context, x + across * far, y + down * far, size, mix(hot, cold, life ** 2));
    });
  }
  paintStreaks(context, { ...burst, radius: radius * 0.8 }, "#ff7a20", 8);
}

export function paintSplash(context: Context, burst: Burst): void {
  const { x, y, radius } = burst;
  for (const delay of [0, 0.2, 0.4])
    paintWave(context, { ...burst, radius: radius * 1.4 }, "#d9f3ff", 0.85, delay);
  scatter(burst, 14, 0.7, (across, down, life, chance) => {
    const [far, size] = [radius * 1.2 * easeOut(life), radius * lerp(0.06, 0.15, chance) * (1 - life)];
    disc(context, x + across * far, y + down * far, size, "#d9f3ff");
  });
}

export function paintGlint(context: Context, burst: Burst): void {
  const { x, y, radius, age } = burst;
  shine(context, () => glow(context, x, y, radius, "#ffd070", 0.9 * (1 - ramp(age, 0, 0.3))));
  paintStreaks(context, burst, "#ffa030", 11);
}
