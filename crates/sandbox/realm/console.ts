const MAX_DEPTH = 4;
const MAX_ITEMS = 100;

/** A value on one line, much as a browser's console shows it. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return depth > 0 ? JSON.stringify(value) : value;
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  if (depth === MAX_DEPTH) return "…";
  const inner = (item: unknown) => show(item, depth + 1);
  if (value instanceof Map) return `Map {${list(value, ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
  if (value instanceof Set) return `Set {${list(value, inner)}}`;
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView))) {
    return `[${list(value as unknown[], inner)}]`;
  }
  // Showing an object must not run its getters.
  const field = (key: string) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return `${key}: ${property?.get ? "[getter]" : inner(property?.value)}`;
  };
  return `{${list(Object.keys(value), field)}}`;
}

function list<T>(items: Iterable<T>, showItem: (item: T) => string): string {
  const shown: string[] = [];
  for (const item of items) {
    if (shown.length === MAX_ITEMS) return `${shown.join(", ")}, …`;
    shown.push(showItem(item));
  }
  return shown.join(", ");
}

function log(...values: unknown[]): void {
  const [first] = values;
  if (typeof first === "string" && values.length > 1 && first.includes("%")) {
    values[0] = first.replace(/%[sdifoOc]/g, (code) => {
      if (values.length === 1) return code;
      const [value] = values.splice(1, 1);
      return code === "%c" ? "" : show(code === "%d" || code === "%i" ? Math.trunc(Number(value)) : value);
    });
  }
  host.log(values.map((value) => show(value)).join(" "));
}

const named = (names: string, method: unknown) => names.split(" ").map((name) => [name, method]);

export const console = Object.fromEntries([
  ...named("log info debug warn error trace dir table group groupCollapsed", log),
  ...named("groupEnd clear count countReset time timeLog timeEnd", () => {}),
  ["assert", (holds: unknown, ...values: unknown[]) => void (holds || log("Assertion failed:", ...values))],
]);
