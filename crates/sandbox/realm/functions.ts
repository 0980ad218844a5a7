// A bot that is `act(obs)`, with an optional `start(info)` and `end(result)`.

import type { Bot, Fields, Reply, Task } from "./protocol.ts";
import { awaited } from "./timers.ts";

export interface Functions {
  act(obs: unknown): unknown;
  start?(info: unknown): unknown;
  end?(result: unknown): unknown;
}

export function functionBot({ act, start, end }: Functions): Bot {
  return (request) => {
    if (request.type !== "turn") {
      const hook = request.type === "start" ? start : end;
      return later(hook?.(request), request.type, (setup) => ({ setup }));
    }
    const action = act(request.obs) as Fields | undefined;
    return action?.then ? later(action, "act(obs)", reply) : reply(action);
  };
}

function* later<T>(result: T, what: string, toReply: (value: T) => Reply): Task<Reply> {
  return toReply(yield* awaited(result, what));
}

function reply(action: Fields | undefined): Reply {
  if (action === undefined || action === null) {
    throw new TypeError(`act(obs) returned ${action} instead of an action`);
  }
  if (action.log === undefined && action.draw === undefined) return { action };
  const { log, draw, ...rest } = action;
  return { action: rest, log, draw };
}
