// What runs in QuickJS around a bot. It shares the bot's realm and fuel, so the host trusts nothing that it says.

import { clone } from "./clone.ts";
import { console } from "./console.ts";
import { hasFailed, report, reportRejections, takeFailure, trackRejection } from "./errors.ts";
import { fileGlobals, load } from "./files.ts";
import { type Functions, functionBot } from "./functions.ts";
import { type Bot, encodeReply, type Reply, type Request, type Task } from "./protocol.ts";
import { awaited, beginStep, hasTimers, runDueTimers, timerFunctions } from "./timers.ts";
import { forgetPosts, isListening, workerBot, workerGlobals } from "./worker.ts";

export { report, trackRejection };

const structuredClone = (value: unknown) => clone(value);
Object.assign(globalThis, { console, structuredClone }, timerFunctions, fileGlobals, workerGlobals);

const ADAPTER = "botyard:adapter";
let bot: Bot | undefined;
let asked: Request;
/** What the bot still has to do for the request. */
let task: Task<Reply | undefined> | undefined;
let reply = "";

/**
 * The host calls this with a request, and then with nothing each time that it has run the promise jobs,
 * until it gets the reply. An empty reply is no answer.
 */
export function resume(request?: Request, json = ""): string | undefined {
  if (!request && !task) return conclude();
  try {
    let answer = request && begin(request, json);
    if (task) {
      const next = task.next();
      if (!next.done) return undefined;
      task = undefined;
      answer = next.value;
    }
    if (answer) reply = encodeReply(asked, answer);
  } catch (error) {
    task = undefined;
    // One of those may be the cause of this.
    reportRejections();
    report(error);
  }
  forgetPosts();
  return undefined;
}

/** Gives the answer or sets the task. A generator costs as much as a simple bot's thinking, so few are made. */
function begin(request: Request, json: string): Reply | undefined {
  // The bot may change the request that it is given.
  asked = { type: request.type, step: request.step };
  reply = "";
  beginStep();
  const answer = bot && !hasTimers() ? bot(request, json) : prepareAndAsk(request, json);
  if (!isTask(answer)) return answer;
  task = answer;
  return undefined;
}

function* prepareAndAsk(request: Request, json: string): Task<Reply | undefined> {
  if (request.type === "start") bot = yield* boot();
  else if (bot) yield* runDueTimers();
  const answer = bot?.(request, json);
  return isTask(answer) ? yield* answer : answer;
}

const isTask = (answer: ReturnType<Bot> | undefined): answer is Task<Reply | undefined> =>
  answer !== undefined && Symbol.iterator in answer;

function conclude(): string {
  const error = takeFailure() ?? (bot ? undefined : "it did not get through start-up");
  if (error !== undefined) return JSON.stringify({ step: asked.step, error });
  return asked.type === "end" ? "" : reply;
}

function* boot(): Task<Bot | undefined> {
  const file = host.resolve("", "botyard:entry");
  const functions = yield* load(file);
  yield;
  yield* runDueTimers();
  if (isListening()) return workerBot(yield* awaited(import(ADAPTER), "the game"));
  if (functions.act) return functionBot(functions as unknown as Functions);
  if (hasFailed()) return undefined;
  throw new TypeError(
    `${file} has no \`function act(obs)\` and no \`onmessage\`; a module must export its \`act\``,
  );
}
