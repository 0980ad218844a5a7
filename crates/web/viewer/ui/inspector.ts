// One seat's side of the current step: its action, troubles, work, trace, drawings and log.

import type { Input, Trace } from "../replay/format.ts";
import { earlierLog, latestTurn, recentWork, type Turn } from "../replay/journal.ts";
import type { Replay } from "../replay/replay.ts";
import type { Part, State } from "../state.ts";
import { count, shorten } from "../text.ts";
import { badge, element, fill, nameTag, onChange, tinted } from "./dom.ts";
import { entriesIn, isEntry } from "./entries.ts";
import { MOST_FULL_PANELS } from "./scoreboard.ts";
import { CHARTED_STEPS, workChart } from "./work.ts";

const MOST_FIELDS = 30;
const LONGEST_VALUE = 300;
const EARLIER_LINES = 8;

export function inspector(state: State): Part {
  const { replay, player } = state;
  const heading = element("h2");
  const seats = replay.header.seats.length;
  const entries = element("div", seats > MOST_FULL_PANELS ? "entries" : "entries on-panel");
  const body = element("div");
  const showEntries = entriesIn(entries);
  const scroll = element("div", { class: "scroll", tabindex: "0" }, entries, body);
  const root = element("aside", { class: "inspector", "aria-label": "The seat's turn" }, heading, scroll);

  const showSeat = onChange((seat: number) => {
    tinted(root, replay.header, seat);
    fill(heading, [badge(replay.header, seat), nameTag(replay.nameOf(seat))]);
  });
  const showTurn = onChange(({ seat, step }: { seat: number; step: number; hasCome: boolean }) => {
    const turn = latestTurn(replay, seat, step);
    fill(body, turn ? describe(replay, seat, turn, step) : [element("p", "quiet", "No recent turn.")]);
  });
  return {
    root,
    update({ owned }) {
      const seat = state.watcher;
      root.hidden = seat === null;
      if (seat === null) return;
      showSeat(seat);
      showEntries((owned.get(seat) ?? []).filter(isEntry));
      const { step } = player.position;
      showTurn({ seat, step, hasCome: step < replay.length });
    },
  };
}

const section = (title: string, ...content: (HTMLElement | false)[]) =>
  element("section", { "aria-label": title }, element("h3", {}, title), ...content);

function describe(replay: Replay, seat: number, { step, input, page, troubles }: Turn, now: number) {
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
  const earlier = earlierLog(replay, seat, step, EARLIER_LINES).join("\n");
  const silence = replay.hasNotes ? "Nothing logged at this step." : "This replay has no logs.";
  const work = recentWork(replay, seat, step, CHARTED_STEPS);
  return [
    element("p", "when", element("b", {}, `Step ${step}`), step < now && ", its most recent turn"),
    ...problems,
    page?.fault && element("pre", "detail", page.fault.detail),
    work.some(Boolean) && section("Work", workUsed(work)),
    page?.trace && section("Program", ...program(page.trace)),
    input && !input.fault && section("Action", action(input)),
    page?.draw &&
      section("Drawings", element("p", "quiet", `${count(page.draw.length, "shape")} in the picture`)),
    section("Log", log ? element("pre", "log", log) : element("p", "quiet", silence)),
    earlier !== "" && section("Earlier", element("pre", "earlier", earlier)),
  ];
}

/** The last entry is this step's. */
function workUsed(work: number[]): HTMLElement {
  const [chart, most] = [workChart(), Math.max(...work)];
  chart.show(work, most);
  const title = `The last ${work.length} steps, at most ${most.toLocaleString("en")}`;
  const amount = element("b", "amount", (work.at(-1) ?? 0).toLocaleString("en"));
  return element("div", { class: "work", title }, chart.root, amount);
}

function program({ file, line, source, values }: Trace): HTMLElement[] {
  const place = element("span", "quiet", `${file}:${line}`);
  return [element("pre", "source", place, "\n", element("b", {}, source)), fields("registers", values)];
}

function action({ action: value }: Input): HTMLElement {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  const named: [string, unknown][] = isRecord ? Object.entries(value) : [["action", value]];
  if (named.length === 0) return element("p", "quiet", "No new orders.");
  return fields(
    "",
    named.map(([name, field]) => [name, JSON.stringify(field ?? null, withFewerDigits)]),
  );
}

function withFewerDigits(_: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
}

function fields(kind: string, named: [name: string, value: string][]): HTMLElement {
  const rows = named
    .slice(0, MOST_FIELDS)
    .flatMap(([name, value]) => [
      element("dt", {}, shorten(name, LONGEST_VALUE)),
      element("dd", {}, shorten(value, LONGEST_VALUE)),
    ]);
  return element("dl", kind, ...rows);
}
