// What runs in QuickJS around a bot. It shares the bot's realm and fuel, so the host trusts nothing that it says.

import { clone } from "./clone.ts";
import { console } from "./console.ts";
import { hasFailed, report, reportRejections, takeFailure, trackRejection } from "./errors.ts";
import { fileGlobals, load } from "./files.ts";
import { type Functions, functionBot } from "./functions.ts";
import { type Bot, encodeReply, type Request, type Task } from "./protocol.ts";
import { awaited, beginStep, hasTimers, runDueTimers, timerFunctions } from "./timers.ts";
import { forgetPosts, isListening, workerBot, workerGlobals } from "./worker.ts";

export { report, trackRejection };

const structuredClone = (value: unknown) => clone(value);
Object.assign(globalThis, { console, structuredClone }, timerFunctions, fileGlobals, workerGlobals);

const ADAPTER = "botyard:adapter";
let bot: Bot | undefined;
let task: Task<string> | undefined;

/**
 * The host calls this with a request, and then with nothing each time that it has run the promise jobs,
 * until it gets the reply. An empty reply is no answer.
 */
export function resume(json: string | undefined): string | undefined {
  if (json !== undefined) task = serve(json);
  return task?.next().value as string | undefined;
}

function* serve(json: string): Task<string> {
  const request: Request = JSON.parse(json);
  // The bot may change the request that it is given.
  const asked = { type: request.type, step: request.step };
  let reply = "";
  beginStep();
  try {
    if (asked.type === "start") bot = yield* boot();
    else if (!bot) return encodeError(asked, "it did not get through start-up");
    else if (hasTimers()) yield* runDueTimers();
    const answer = bot && (yield* bot(request, json));
    if (answer) reply = encodeReply(asked, answer);
  } catch (error) {
    // One of those may be the cause of this.
    reportRejections();
    report(error);
  }
  forgetPosts();
  yield;
  const failure = takeFailure();
  if (failure !== undefined) return encodeError(asked, failure);
  return asked.type === "end" ? "" : reply;
}

const encodeError = ({ step }: Request, error: string) => JSON.stringify({ step, error });

function* boot(): Task<Bot | undefined> {
  const file = host.resolve("", "botyard:entry");
  const functions = yield* load(file);
  yield;
  yield* runDueTimers();
  if (isListening()) return workerBot(yield* awaited(import(ADAPTER), "the game"));
  if (functions.act) return functionBot(functions as unknown as Functions);
  if (hasFailed()) return undefined;
  throw new TypeError(`${file} has no \`function act(obs)\` and no \`onmessage\`; a module must export its \`act\``);
}
