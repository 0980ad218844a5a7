// A bot that is a Web Worker.

import { clone } from "./clone.ts";
import { report } from "./errors.ts";
import type { Bot, Fields, Reply, Request } from "./protocol.ts";
import { hasTimers, runDueTimers, waitFor } from "./timers.ts";

/** A game's `Kit::worker`: an ES module that translates between the protocol and the game's own messages. */
export interface Adapter {
  /** The messages that stand for a request. `expandRuns` takes a JSON pointer to run-length rows in it. */
  incoming(request: Request, expandRuns: (pointer: string) => Int32Array): unknown[];
  /** The reply that all the messages posted since the last one add up to, or nothing to wait for more. */
  outgoing(request: Request, posted: Fields[]): Reply | undefined;
}

type Listener = ((event: unknown) => void) | { handleEvent(event: unknown): void };

const MAX_POSTS = 64;
const scope = globalThis as Fields;
let posted: Fields[] = [];
/** Replaced rather than changed, so that a listener may add or remove one. */
let listeners: { listener: Listener; once: boolean }[] = [];

function removeEventListener(type: unknown, listener: Listener): void {
  if (type === "message") listeners = listeners.filter((other) => other.listener !== listener);
}

export const workerGlobals = {
  self: globalThis,
  onmessage: null,
  removeEventListener,
  addEventListener(type: unknown, listener: Listener, options?: { once?: boolean }): void {
    if (type === "message" && listeners.every((other) => other.listener !== listener)) {
      listeners = [...listeners, { listener, once: Boolean(options?.once) }];
    }
  },
  postMessage(message: unknown): void {
    if (posted.length === MAX_POSTS) {
      throw new RangeError(`a flood of messages: a Worker may post ${MAX_POSTS} in a step`);
    }
    if (typeof message !== "object" || message === null) {
      throw new TypeError(
        `postMessage takes an object, not ${typeof message === "string" ? "a string" : message}`,
      );
    }
    const copy: Fields = { ...message };
    for (const key in copy) {
      if (typeof copy[key] === "object") copy[key] = clone(copy[key]);
    }
    posted.push(copy);
  },
  close(): void {
    scope.onmessage = null;
    listeners = [];
  },
};

export const isListening = () => typeof scope.onmessage === "function" || listeners.length > 0;

export function forgetPosts(): void {
  if (posted.length > 0) posted = [];
}

function dispatch(data: unknown): void {
  const event = { type: "message", data, target: scope };
  if (typeof scope.onmessage === "function") notify(scope.onmessage as Listener, event);
  if (listeners.length === 0) return;
  for (const { listener, once } of listeners) {
    if (once) removeEventListener("message", listener);
    notify(listener, event);
  }
}

function notify(listener: Listener, event: unknown): void {
  try {
    if (typeof listener === "function") listener.call(scope, event);
    else listener.handleEvent(event);
  } catch (error) {
    report(error);
  }
}

/** For a game with no messages of its own. */
const PROTOCOL: Adapter = {
  incoming: (request) => [request],
  outgoing({ type, step }, messages) {
    if (type !== "turn") return messages.findLast((message) => message.type === "ready") ?? {};
    const reply = messages.findLast((message) => message.type !== "ready" && (message.step ?? step) === step);
    if (reply?.error !== undefined) throw new Error(String(reply.error));
    if (reply && !reply.action)
      throw new TypeError("a Worker answers a turn with postMessage({ step, action })");
    return reply;
  },
};

export function workerBot({ incoming, outgoing }: Partial<Adapter>): Bot {
  const [toMessages, toReply] = [incoming ?? PROTOCOL.incoming, outgoing ?? PROTOCOL.outgoing];
  return function* (request, json) {
    const messages = toMessages(request, (pointer) => new Int32Array(host.expandRuns(json, pointer)));
    for (let index = 0; index < messages.length; index++) {
      dispatch(messages[index]);
      yield;
    }
    if (!hasTimers()) return toReply(request, posted);
    yield* runDueTimers();
    return yield* waitFor(() => toReply(request, posted));
  };
}
