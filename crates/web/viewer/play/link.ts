import type { Watcher } from "./sight.ts";

export interface Link {
  step: number | null;
  watcher: Watcher;
}

/** Reads `#step=12&seat=1`. A part that makes no sense is left out. */
export function parseLink(hash: string, seats: number): Link {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const whole = (name: string) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
  const seat = whole("seat");
  return { step: whole("step"), watcher: seat !== null && seat < seats ? seat : null };
}

export function formatLink(step: number, watcher: Watcher): string {
  return watcher === null ? `#step=${step}` : `#step=${step}&seat=${watcher}`;
}
