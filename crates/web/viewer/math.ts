export const TAU = 2 * Math.PI;

export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const lerp = (from: number, to: number, t: number) => from + (to - from) * t;
export const radians = (degrees: number) => (degrees * Math.PI) / 180;
export const modulo = (value: number, by: number) => ((value % by) + by) % by;

/** How far `value` has come from `from` to `to`, between 0 and 1. */
export const ramp = (value: number, from: number, to: number) =>
  from === to ? Number(value >= to) : clamp((value - from) / (to - from));

export const easeInOut = (t: number) => t * t * (3 - 2 * t);
export const easeOut = (t: number) => 1 - (1 - t) ** 3;

/** A repeatable stream of numbers from 0 to 1. Particles come from one, so a moment always looks the same. */
export function randomStream(seed: number): () => number {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function hashText(text: string): number {
  return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 7);
}

/** A smooth, repeatable wave between 0 and 1, with about one bump to the unit. */
export function noise(seed: number, x: number): number {
  const cell = Math.floor(x);
  const at = (index: number) => randomStream(seed * 7919 + index)();
  return lerp(at(cell), at(cell + 1), easeInOut(x - cell));
}

/** The index of the last entry whose key is at most `value`, or -1. Keys must ascend. */
export function lastAtMost<T>(entries: readonly T[], value: number, key: (entry: T) => number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(entries[middle] as T) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
