import type { Fields } from "./protocol.ts";

/** `structuredClone`, for plain objects, arrays, typed arrays, maps, sets and dates. */
export function clone<T>(value: T, seen = new Map<unknown, unknown>()): T {
  if (typeof value === "function") throw new TypeError("a function cannot be cloned");
  if (typeof value !== "object" || value === null) return value;
  if (seen.has(value)) return seen.get(value) as T;
  const copy = begin(value);
  seen.set(value, copy);
  if (value instanceof Map) {
    for (const [key, item] of value) (copy as typeof value).set(clone(key, seen), clone(item, seen));
  } else if (value instanceof Set) {
    for (const item of value) (copy as typeof value).add(clone(item, seen));
  } else if (!ArrayBuffer.isView(value)) {
    for (const key of Object.keys(value)) (copy as Fields)[key] = clone((value as Fields)[key], seen);
  }
  return copy as T;
}

/** A copy without the values that need cloning in their turn. */
function begin(value: object): unknown {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return (value as Int32Array).slice();
  return {};
}
