export type Fields = Record<string, unknown>;

export interface Request extends Fields {
  type: "start" | "turn" | "end";
  step?: number;
  obs?: unknown;
}

export interface Reply {
  setup?: unknown;
  action?: unknown;
  log?: unknown;
  draw?: unknown;
}

/** Work that yields whenever the host should run the promise jobs that are waiting. */
export type Task<T> = Generator<void, T, void>;

/** `json` is the request as it came. No reply is a turn that the bot did not answer. */
export type Bot = (request: Request, json: string) => Reply | Task<Reply | undefined>;

export function encodeReply({ type, step }: Request, { setup, action, log, draw }: Reply): string {
  const hasNotes = log !== undefined || draw !== undefined;
  const notes = hasNotes
    ? `,"log":${JSON.stringify(log ?? null)},"draw":${JSON.stringify(draw ?? null)}`
    : "";
  if (type === "start") return `{"type":"ready","setup":${encode(setup)}${notes}}`;
  return `{"step":${step},"action":${encode(action)}${notes}}`;
}

/** JSON would turn NaN into null, which a game reads as a field left out. The protocol names the fault. */
function encode(value: unknown): string {
  const json = JSON.stringify(value) ?? "null";
  if (!json.includes("null")) return json;
  const mark = (_: string, part: unknown) =>
    typeof part === "number" && !Number.isFinite(part) ? "\0" : part;
  return (JSON.stringify(value, mark) ?? "null").replaceAll('"\\u0000"', "NaN");
}
