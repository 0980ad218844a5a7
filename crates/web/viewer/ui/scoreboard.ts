// The seats' panels, and the headline between them.

import { openingTroubles, recentWork } from "../replay/journal.ts";
import { type Team, teamsOf } from "../replay/teams.ts";
import type { Part, State } from "../state.ts";
import type { Commands } from "./commands.ts";
import { badge, element, nameTag, tinted } from "./dom.ts";
import { entriesIn, isEntry } from "./entries.ts";
import { CHARTED_STEPS, workEntry } from "./work.ts";

export const MOST_FULL_PANELS = 4;
/** The more seats there are, the less each panel shows. A seat's view has all of that seat's entries. */
const DENSITIES = [
  { name: "full", seats: MOST_FULL_PANELS, entries: Infinity },
  { name: "compact", seats: 8, entries: 2 },
  { name: "dense", seats: Infinity, entries: 1 },
] as const;

export function scoreboard(state: State, commands: Commands): Part {
  const { header } = state.replay;
  const teams = teamsOf(header);
  const isGrouped = header.seats.length > Math.max(teams.length, MOST_FULL_PANELS);
  const density = DENSITIES.find(({ seats }) => !isGrouped && header.seats.length <= seats) ?? DENSITIES[2];
  const meters = density.name === "full" ? header.seats.map(workEntry) : [];
  const panels = header.seats.map((_, seat) =>
    panel(state, commands, seat, density.entries, meters[seat]?.root),
  );

  const group = ({ name, seats }: Team) => {
    const members = seats.map((seat) => panels[seat]?.root);
    if (!isGrouped) return members;
    return [
      tinted(element("div", "team", element("h2", "team-name", nameTag(name)), ...members), header, seats[0]),
    ];
  };
  const column = (some: Team[]) => element("div", "seats", ...some.flatMap(group));
  const half = Math.ceil(teams.length / 2);
  const headline = element("div", "headline");
  const showHeadline = entriesIn(headline);
  const root = element(
    "div",
    `scoreboard ${density.name}`,
    column(teams.slice(0, half)),
    headline,
    column(teams.slice(half)),
  );
  const rows = teams.slice(0, half).reduce((sum, { seats }) => sum + seats.length + Number(isGrouped), 0);
  root.style.setProperty("--rows", String(rows));
  return {
    root,
    update(moment) {
      showHeadline((moment.owned.get(undefined) ?? []).filter(isEntry));
      for (const each of panels) each.update(moment);
      // One scale serves every chart, so that the bots can be compared. A seat knows only its own work.
      const { replay, player, watcher } = state;
      const works = meters.map((_, seat) =>
        (watcher ?? seat) === seat ? recentWork(replay, seat, player.position.step, CHARTED_STEPS) : [],
      );
      const most = Math.max(...works.flat());
      for (const [seat, work] of works.entries()) meters[seat]?.show({ work, most });
    },
  };
}

function panel(
  state: State,
  commands: Commands,
  seat: number,
  mostEntries: number,
  work: HTMLElement | undefined,
): Part {
  const { replay, camera } = state;
  const { header } = replay;
  const body = element("div", "entries");
  const show = entriesIn(body);
  const trouble = openingTroubles(replay).find((opening) => opening.seat === seat);
  const root = element(
    "section",
    { class: "panel", "aria-label": `Seat ${seat}`, title: "Click to follow" },
    element("h2", {}, badge(header, seat), nameTag(replay.nameOf(seat))),
    body,
    work,
    trouble &&
      element(
        "p",
        "opening",
        element("i", `symbol ${trouble.kind}`),
        element("span", {}, `At start-up: ${trouble.text}`),
      ),
  );
  // Its entries may be replaced between the press and the release, and then there would be no click.
  root.addEventListener("pointerup", ({ button }) => button === 0 && commands.follow(seat));
  return {
    root: tinted(root, header, seat),
    update({ owned, bodies }) {
      show((owned.get(seat) ?? []).filter(isEntry).slice(0, mostEntries));
      root.classList.toggle("out", Boolean(bodies.get(seat)?.wrecked));
      root.classList.toggle("watched", state.watcher === seat);
      root.classList.toggle("followed", camera.followed === seat);
    },
  };
}
