import type { Watcher } from "./sight.ts";

export interface Link {
  step: number | null;
  watcher: Watcher;
  followed: number | null;
}

/** Reads `#step=12&seat=1&follow=0`. A part that makes no sense is left out. */
export function parseLink(hash: string, seats: number): Link {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const below = (name: string, limit: number) => {
    const text = fields.get(name) ?? "";
    return /^\d+$/.test(text) && Number(text) < limit ? Number(text) : null;
  };
  return { step: below("step", Infinity), watcher: below("seat", seats), followed: below("follow", seats) };
}

export function formatLink({ step, watcher: seat, followed: follow }: Link): string {
  const parts = Object.entries({ step, seat, follow }).filter(([, value]) => value !== null);
  return `#${parts.map((part) => part.join("=")).join("&")}`;
}
