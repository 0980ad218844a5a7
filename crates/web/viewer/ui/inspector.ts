// One seat's side of the current step: its action, troubles, drawings and log.

import type { Input } from "../replay/format.ts";
import { latestTurn, type Turn } from "../replay/journal.ts";
import type { Part, State } from "../state.ts";
import { count, shorten } from "../text.ts";
import { badge, element, fill, nameTag, onChange } from "./dom.ts";

const MOST_FIELDS = 30;
const LONGEST_VALUE = 300;

export function inspector(state: State): Part {
  const { replay, player } = state;
  const heading = element("h2");
  const body = element("div", { class: "scroll", tabindex: "0" });
  const root = element("aside", { class: "inspector", "aria-label": "The seat's turn" }, heading, body);

  const showSeat = onChange((seat: number) =>
    fill(heading, [badge(replay.header, seat), nameTag(replay.nameOf(seat))]),
  );
  const showTurn = onChange(({ seat, step }: { seat: number; step: number }) => {
    const turn = latestTurn(replay, seat, step);
    const silence = replay.hasNotes ? "Nothing logged." : "This replay has no logs.";
    fill(body, turn ? describe(turn, step, silence) : [element("p", "quiet", "No recent turn.")]);
  });
  return {
    root,
    update() {
      const seat = state.watcher;
      root.hidden = seat === null;
      if (seat === null) return;
      showSeat(seat);
      showTurn({ seat, step: player.position.step });
    },
  };
}

function describe({ step, input, page, troubles }: Turn, now: number, silence: string) {
  const section = (title: string, ...content: HTMLElement[]) =>
    element("section", { "aria-label": title }, element("h3", {}, title), ...content);
  const problems = troubles.map(({ kind, step: when, text }) =>
    element(
      "p",
      `trouble ${kind}`,
      element("i", `symbol ${kind}`),
      `${kind}${when === "start-up" ? " at start-up" : ""}: ${text}`,
    ),
  );
  // One text node, however many lines, in the form that `--log-dir` writes.
  const log = page?.log?.map((line) => `${step}: ${line}`).join("\n");
  return [
    element("p", "when", element("b", {}, `Step ${step}`), step < now && ", its most recent turn"),
    ...problems,
    page?.fault && element("pre", "detail", page.fault.detail),
    input && !input.fault && section("Action", action(input)),
    page?.draw &&
      section("Drawings", element("p", "quiet", `${count(page.draw.length, "shape")} in the picture`)),
    section("Log", log ? element("pre", "log", log) : element("p", "quiet", silence)),
  ];
}

function action({ action: value, work }: Input): HTMLElement {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  const fields: [string, unknown][] = isRecord
    ? Object.entries(value).slice(0, MOST_FIELDS)
    : [["action", value]];
  if (work) fields.push(["work", work]);
  const rows = fields.flatMap(([name, field]) => [
    element("dt", {}, shorten(name, LONGEST_VALUE)),
    element("dd", {}, shorten(JSON.stringify(field ?? null), LONGEST_VALUE)),
  ]);
  return element("dl", {}, ...rows);
}
