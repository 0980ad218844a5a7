// Timers run on simulated time, when the bot is next given a message.

import { hasFailed, report } from "./errors.ts";
import type { Task } from "./protocol.ts";

type Callback = (...values: unknown[]) => void;

interface Timer {
  id: number;
  due: number;
  period: number | undefined;
  /** How many timers led to this one. */
  depth: number;
  run(): void;
}

// As in a browser, a chain of timers with no delay slows down after a few links. So it cannot hold up a step.
const QUICK_LINKS = 5;
const LEAST_DELAY = 4;
/** How far the clock skips ahead for an answer that waits on a timer. */
const PATIENCE_MILLISECONDS = 10_000;

/** Soonest first. */
const queue: Timer[] = [];
let lastId = 0;
let running: Timer | undefined;
let present: number | undefined;

/** The clock moves as the bot works, but timers see it stand still within a step. */
function now(): number {
  present ??= performance.now();
  return present;
}

export function beginStep(): void {
  present = undefined;
}

function schedule(timer: Timer, delay: number): void {
  timer.depth = (running?.depth ?? 0) + 1;
  timer.due = (running?.due ?? now()) + Math.max(delay, timer.depth > QUICK_LINKS ? LEAST_DELAY : 0);
  queue.splice(queue.findLastIndex((other) => other.due <= timer.due) + 1, 0, timer);
}

function setter(repeats: boolean) {
  return (callback: Callback, milliseconds?: unknown, ...values: unknown[]): number => {
    if (typeof callback !== "function") throw new TypeError("a timer takes a function");
    const delay = Number(milliseconds) || 0;
    const run = () => callback(...values);
    const timer = { id: ++lastId, due: 0, depth: 0, period: repeats ? delay : undefined, run };
    schedule(timer, delay);
    return timer.id;
  };
}

function clear(id: unknown): void {
  const index = queue.findIndex((timer) => timer.id === id);
  if (index >= 0) queue.splice(index, 1);
}

export const timerFunctions = {
  setTimeout: setter(false),
  setInterval: setter(true),
  clearTimeout: clear,
  clearInterval: clear,
};

export const hasTimers = () => queue.length > 0;

export function* runDueTimers(): Task<void> {
  for (let timer = queue[0]; timer && timer.due <= now(); timer = queue[0]) {
    running = queue.shift();
    if (timer.period !== undefined) schedule(timer, timer.period);
    try {
      timer.run();
    } catch (error) {
      report(error);
    }
    yield;
    running = undefined;
  }
}

/** Skips from timer to timer until there is a result, or nothing more that could bring one. */
export function* waitFor<T>(result: () => T | undefined): Task<T | undefined> {
  let deadline: number | undefined;
  for (;;) {
    const [found, next] = [result(), queue[0]];
    if (found !== undefined || !next || hasFailed()) return found;
    deadline ??= now() + PATIENCE_MILLISECONDS;
    if (next.due > deadline) return undefined;
    if (next.due > now()) {
      host.sleep(String(Math.max(next.due - performance.now(), 0)));
      present = next.due;
    }
    yield* runDueTimers();
  }
}

/** What `await value` would give. */
export function* awaited<T>(value: T | PromiseLike<T>, what: string): Task<T> {
  const promise = value as PromiseLike<T> | undefined;
  if (typeof promise?.then !== "function") return value as T;
  let settled: { value: T } | { error: unknown } | undefined;
  promise.then(
    (value) => {
      settled = { value };
    },
    (error) => {
      settled = { error };
    },
  );
  yield;
  const outcome = yield* waitFor(() => settled);
  if (!outcome) throw new Error(`${what} is waiting for a promise that does not settle`);
  if ("error" in outcome) throw outcome.error;
  return outcome.value;
}
