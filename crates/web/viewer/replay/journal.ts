// What bots did and wrote, as opposed to what the game showed.

import { lastAtMost } from "../math.ts";
import type { Input, NotesPage } from "./format.ts";
import type { Position, Replay } from "./replay.ts";

/** What one seat did and wrote in one step. */
export interface Turn {
  step: number;
  input: Input | undefined;
  page: NotesPage | undefined;
  troubles: Trouble[];
}

export interface Trouble {
  kind: "fault" | "correction";
  seat: number;
  step: number | "start-up";
  text: string;
}

/** Without a bound, the search for a long-dead seat's last action would expand the whole replay. */
const SEARCHED_STEPS = 200;
const TROUBLE_SECONDS = 3;

/** The seat's turn at `step` or, if it had none, its most recent one. */
export function latestTurn(replay: Replay, seat: number, step: number): Turn | undefined {
  const pages = replay.notes(seat);
  const page = pages[lastAtMost(pages, step, (entry) => entry.step)];
  const inputAt = (at: number) => replay.step(at).inputs.find((input) => input.seat === seat);

  let found = page?.step;
  for (let at = step; at >= Math.max(page?.step ?? 0, step - SEARCHED_STEPS) && replay.has(at); at--) {
    if (inputAt(at)) {
      found = at;
      break;
    }
  }
  if (found === undefined && step === 0 && openingTroubles(replay).some((each) => each.seat === seat)) {
    found = 0;
  }
  if (found === undefined) return undefined;
  const troubles = troublesAt(replay, found).filter((trouble) => trouble.seat === seat);
  return { step: found, input: inputAt(found), page: page?.step === found ? page : undefined, troubles };
}

/** The last lines that the seat logged before `step`, oldest first, in the form that `--log-dir` writes. */
export function earlierLog(replay: Replay, seat: number, step: number, most: number): string[] {
  const pages = replay.notes(seat);
  const lines: string[] = [];
  let index = lastAtMost(pages, step - 1, (page) => page.step);
  for (; index >= 0 && lines.length < most; index--) {
    const { step: at, log } = pages[index] as NotesPage;
    if (log) lines.unshift(...log.slice(-most).map((line) => `${at}: ${line}`));
  }
  return lines.slice(-most);
}

/** The work that the seat used at each of the `steps` steps up to `step`, oldest first. */
export function recentWork(replay: Replay, seat: number, step: number, steps: number): number[] {
  return Array.from({ length: steps }, (_, index) => {
    const at = step - steps + 1 + index;
    return (replay.has(at) && replay.step(at).inputs.find((input) => input.seat === seat)?.work) || 0;
  });
}

/** Each seat's latest fault and correction of the last few seconds, oldest first. */
export function recentTroubles(replay: Replay, { step, seconds }: Position): Trouble[] {
  const troubles = troublesAt(replay, step);
  let age = seconds;
  for (let earlier = step - 1; replay.has(earlier); earlier--) {
    age += replay.step(earlier).seconds;
    if (age > TROUBLE_SECONDS) break;
    // A bot may repeat its mistake fifty times a second.
    const isNews = (old: Trouble) =>
      !troubles.some(({ seat, kind }) => seat === old.seat && kind === old.kind);
    troubles.unshift(...troublesAt(replay, earlier).filter(isNews));
  }
  return troubles;
}

export function openingTroubles(replay: Replay): Trouble[] {
  return (replay.header.openings ?? []).flatMap(({ seat, fault, corrections = [] }): Trouble[] => [
    ...(fault ? [{ kind: "fault", seat, step: "start-up", text: fault } as const] : []),
    ...corrections.map((text) => ({ kind: "correction", seat, step: "start-up", text }) as const),
  ]);
}

function troublesAt(replay: Replay, step: number): Trouble[] {
  const { inputs, corrections } = replay.step(step);
  return [
    ...(step === 0 ? openingTroubles(replay) : []),
    ...inputs.flatMap(({ seat, fault }) =>
      fault ? [{ kind: "fault", seat, step, text: fault } as const] : [],
    ),
    ...corrections.map(({ seat, cause }) => ({ kind: "correction", seat, step, text: cause }) as const),
  ];
}
