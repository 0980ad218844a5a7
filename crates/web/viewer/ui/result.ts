import type { BotResult, Header } from "../replay/format.ts";
import type { Part, State } from "../state.ts";
import { count, figure } from "../text.ts";
import type { Commands } from "./commands.ts";
import { badge, element, iconButton, nameTag, tinted } from "./dom.ts";
import { type Menu, newMatchLink } from "./topbar.ts";

const ENDINGS: Record<Header["result"]["ended"], string> = {
  decided: "Decided after",
  limit: "Reached its limit after",
  stopped: "Stopped by --strict after",
};

/** The card at the end of a match. Once closed, it stays away until the end is reached again. */
export function resultCard(state: State, commands: Commands, menu: Menu | null): Part {
  const { header } = state.replay;
  const { bots = [], ended, steps } = header.result;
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
  const again = element("button", "button", "Watch again");
  again.addEventListener("click", commands.toggle);
  let closed = false;
  const close = state.command(() => {
    closed = true;
  });

  const root = element(
    "section",
    { class: "card result", "aria-label": "Result" },
    element("h2", {}, ...title),
    iconButton("close", "Close the result", close),
    element("p", "quiet", `${ENDINGS[ended] ?? "Ended after"} ${count(steps, "step")} · seed ${header.seed}`),
    element("table", {}, element("thead", {}, element("tr", {}, ...columns)), element("tbody", {}, ...rows)),
    element("div", "actions", again, menu ? newMatchLink(menu) : undefined),
  );
  return {
    root: tinted(root, header, equal ? undefined : winner?.seat),
    update() {
      closed &&= state.player.ended;
      root.hidden = closed || !state.player.ended;
    },
  };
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
