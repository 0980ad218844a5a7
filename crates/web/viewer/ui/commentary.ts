// Words over the picture: banners, captions, and notices of faults and corrections.

import { easeOut, lerp, ramp } from "../math.ts";
import type { Effect } from "../play/effects.ts";
import { recentTroubles, type Trouble } from "../replay/journal.ts";
import { teamsOf } from "../replay/teams.ts";
import type { Part, State } from "../state.ts";
import { badge, element, fill, nameTag, onChange, tinted } from "./dom.ts";

const FADE_SECONDS = 0.2;
/** In a game of short steps a line outlasts its step, so that it can be read. */
const SHORTEST_SECONDS = { side: 0.9, top: 2 };
const MOST_NOTICES = 3;

export const banner = (state: State) => spoken(state, "banner", ({ beatSeconds }) => beatSeconds);
export const caption = (state: State) => spoken(state, "caption", ({ stepSeconds }) => stepSeconds);

/** Shows the latest event of its kind, for `lasts` seconds. */
function spoken(state: State, kind: "banner" | "caption", lasts: (effect: Effect) => number): Part {
  const { replay } = state;
  const root = element("p", kind);
  // Team-mates share a name, and a caption is about one of them.
  const isNumbered = kind === "caption" && teamsOf(replay.header).length < replay.header.seats.length;
  const show = onChange(({ seat, text }: { seat: number | undefined; text: string }) => {
    const who =
      seat === undefined ? [] : [isNumbered && badge(replay.header, seat), nameTag(replay.nameOf(seat))];
    fill(tinted(root, replay.header, seat), [...who, " ", text]);
  });
  return {
    root,
    update({ effects, stage }) {
      const effect = effects.findLast(({ event }) => event.kind === kind);
      const left = effect ? Math.max(lasts(effect), SHORTEST_SECONDS[stage.view]) - effect.age : 0;
      const strength = effect ? ramp(Math.min(effect.age, left), 0, FADE_SECONDS) * effect.opacity : 0;
      root.hidden = strength < 0.01;
      if (root.hidden || effect?.event.kind !== kind) return;
      show({ seat: effect.event.seat, text: effect.event.text });
      root.style.opacity = String(strength);
      root.style.scale = state.calm ? "1" : String(lerp(0.94, 1, easeOut(ramp(effect.age, 0, 0.4))));
    },
  };
}

export function notices(state: State): Part {
  const { replay, player } = state;
  const root = element("ul", { class: "notices", "aria-label": "Faults and corrections" });
  const notice = ({ kind, seat, step, text }: Trouble) =>
    element(
      "li",
      { class: kind, title: text },
      element("i", `symbol ${kind}`),
      badge(replay.header, seat),
      nameTag(replay.nameOf(seat)),
      element("span", "text", `${kind} at ${step === "start-up" ? step : `step ${step}`}: ${text}`),
    );
  const show = onChange((troubles: Trouble[]) => {
    const unshown = troubles.length - MOST_NOTICES;
    fill(root, [
      unshown > 0 && element("li", {}, `${unshown} more`),
      ...troubles.slice(-MOST_NOTICES).map(notice),
    ]);
  });
  return {
    root,
    update() {
      // In a seat's view, the inspector has that seat's own.
      show(state.watcher === null ? recentTroubles(replay, player.position) : []);
    },
  };
}
