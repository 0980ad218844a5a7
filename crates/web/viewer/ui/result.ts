import type { BotResult, Header, Result } from "../replay/format.ts";
import type { Part, State } from "../state.ts";
import { count, figure } from "../text.ts";
import type { Commands } from "./commands.ts";
import { badge, element, fill, iconButton, nameTag, onChange, tinted } from "./dom.ts";
import { type Menu, newMatchLink } from "./topbar.ts";

const ENDINGS: Record<Result["ended"], string> = {
  decided: "Decided after",
  limit: "Reached its limit after",
  stopped: "Stopped by --strict after",
};

/** The card at the end of a match, with a host's lobby. Once closed, it stays away until the end is reached again. */
export function resultCard(
  state: State,
  commands: Commands,
  menu: Menu | undefined,
  lobby: HTMLElement | undefined,
): Part {
  const { header } = state.replay;
  const again = element("button", "button", "Watch again");
  again.addEventListener("click", commands.toggle);
  let closed = false;
  const close = state.command(() => {
    closed = true;
  });
  const card = element("section", { class: "card result", "aria-label": "Result" });
  const show = onChange((_hasResult: boolean) => {
    const { winner, content } = header.result ? describe(header, header.result) : missed();
    again.hidden = state.replay.start === state.replay.length;
    fill(tinted(card, header, winner), [
      ...content,
      iconButton("close", "Close the result", close),
      element("div", "actions", again, menu && newMatchLink(menu)),
    ]);
  });
  const root = element("div", "ending", card, lobby);
  return {
    root,
    update() {
      closed &&= state.player.ended;
      root.hidden = closed || !state.player.ended;
      if (!root.hidden) show(header.result !== undefined);
    },
  };
}

function describe(header: Header, { bots = [], ended, steps }: Result) {
  const standings = bots
    .map((bot, team) => ({ bot, seat: header.seats.findIndex((seat) => seat.team === team) }))
    .sort((a, b) => (a.bot.rank ?? 0) - (b.bot.rank ?? 0));
  const [winner, equal] = standings.filter(({ bot }) => bot.rank === 1);
  const title = !winner ? ["No result"] : equal ? ["A draw"] : [nameTag(winner.bot.name), " wins"];

  const rows = standings.map(({ bot, seat }) =>
    element(
      "tr",
      bot.rank === 1 ? "first" : "",
      element("td", {}, String(bot.rank ?? "–")),
      element(
        "th",
        { scope: "row" },
        element("div", {}, badge(header, seat), nameTag(bot.name)),
        troubles(bot),
      ),
      element("td", {}, typeof bot.score === "number" ? figure(bot.score) : "–"),
    ),
  );
  const columns = ["Rank", "Bot", "Score"].map((name) => element("th", { scope: "col" }, name));
  const seed = header.seed ? ` · seed ${header.seed}` : "";
  const content = [
    element("h2", {}, ...title),
    element("p", "quiet", `${ENDINGS[ended] ?? "Ended after"} ${count(steps, "step")}${seed}`),
    element("table", {}, element("thead", {}, element("tr", {}, ...columns)), element("tbody", {}, ...rows)),
  ];
  return { winner: equal ? undefined : winner?.seat, content };
}

function missed() {
  const why = element("p", "quiet", "The end of this match did not arrive.");
  return { winner: undefined, content: [element("h2", {}, "No result"), why] };
}

function troubles({ faults = {}, corrections = 0 }: BotResult): HTMLElement {
  const kinds = Object.entries(faults).filter(([, times]) => times > 0);
  const total = kinds.reduce((sum, [, times]) => sum + times, 0);
  const causes = kinds.map(([kind, times]) => (kinds.length > 1 ? `${times} ${kind}` : kind)).join(", ");
  const parts = [
    total ? `${count(total, "fault")} (${causes})` : "no faults",
    ...(corrections ? [count(corrections, "correction")] : []),
  ];
  return element("small", {}, parts.join(", "));
}
