import { show } from "./console.ts";

/** The first uncaught exception since the last reply. */
let failure: string | undefined;
const unhandled = new Map<unknown, unknown>();

/** Logs an uncaught exception without the realm's own frames. It costs the turn. */
export function report(error: unknown): void {
  const frames = error instanceof Error ? String(error.stack ?? "").split("\n") : [];
  const own = frames.filter((frame) => /:\d+/.test(frame) && !frame.includes("botyard:"));
  let summary = error instanceof Error ? `${error.name}: ${error.message}` : `uncaught ${show(error)}`;
  if (/^ReferenceError: (process|Deno|Bun) is not/.test(summary)) {
    summary += '; a program for Node.js or the like is named "cmd:node FILE"';
  }
  host.log([summary, ...own].join("\n"));
  const places = own.map((frame) => /^\s*at (?:.*? \()?(.+?):(\d+)(?::\d+)?\)?$/.exec(frame));
  const place = places.find((found) => found && found[1] !== "<input>");
  failure ??= summary.slice(0, 500).toWellFormed() + (place ? ` (${place[1]}, line ${place[2]})` : "");
}

export function trackRejection(promise: unknown, reason: unknown, handled: number): void {
  if (handled) unhandled.delete(promise);
  else unhandled.set(promise, reason);
}

export const hasFailed = () => failure !== undefined || unhandled.size > 0;

export function reportRejections(): void {
  if (unhandled.size === 0) return;
  const reasons = new Set(unhandled.values());
  unhandled.clear();
  reasons.forEach(report);
}

export function takeFailure(): string | undefined {
  reportRejections();
  const taken = failure;
  failure = undefined;
  return taken;
}
