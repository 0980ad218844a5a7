// A bot that is `act(obs)`, with an optional `start(info)` and `end(result)`.

import type { Bot, Fields, Reply } from "./protocol.ts";
import { awaited } from "./timers.ts";

export interface Functions {
  act(obs: unknown): unknown;
  start?(info: unknown): unknown;
  end?(result: unknown): unknown;
}

export function functionBot({ act, start, end }: Functions): Bot {
  return function* (request) {
    if (request.type === "turn") {
      const action = act(request.obs) as Fields | undefined;
      return reply(action?.then ? yield* awaited(action, "act(obs)") : action);
    }
    const hook = request.type === "start" ? start : end;
    return { setup: yield* awaited(hook?.(request), request.type) };
  };
}

function reply(action: Fields | undefined): Reply {
  if (action === undefined || action === null) {
    throw new TypeError(`act(obs) returned ${action} instead of an action`);
  }
  if (action.log === undefined && action.draw === undefined) return { action };
  const { log, draw, ...rest } = action;
  return { action: rest, log, draw };
}
