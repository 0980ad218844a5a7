// What a host's page says besides the match: who is waiting, how to join, and how the feed stands.

import type { Connection, Lobby } from "../live/feed.ts";
import { teamColor } from "../paint/palette.ts";
import { count, figure } from "../text.ts";
import { element, fill, nameTag, onChange } from "./dom.ts";

interface News {
  lobby: Lobby | undefined;
  connection: Connection;
  /** A newer match than the one on show has begun. */
  hasNext: boolean;
}

const MOST_EMPTY_PLACES = 16;

export function lobbyCard() {
  const root = element("section", { class: "card lobby", "aria-label": "Lobby" });
  const show = onChange(({ lobby, connection, hasNext }: News) => {
    const isLost = connection === "lost";
    if (!lobby || isLost) {
      const heading = element("h2", {}, isLost ? "The host does not answer" : "Connecting…");
      fill(root, [
        heading,
        isLost && element("p", "quiet", "This page carries on by itself when it is back."),
      ]);
      return;
    }
    const missing = Math.max(0, lobby.needed - lobby.waiting.length);
    const state = hasNext
      ? "The next match has begun"
      : missing
        ? `Waiting for ${count(missing, lobby.waiting.length ? "more bot" : "bot")}`
        : "Ready for the next match";
    fill(root, [
      element("h2", {}, lobby.title),
      element("p", "state", state),
      places(lobby, missing),
      element("h3", {}, "To join"),
      element("dl", "join", ...waysToJoin(lobby)),
      lobby.delay !== 0 && element("p", "delay", describeDelay(lobby.delay)),
    ]);
  });
  return { root, show };
}

function places({ seated, waiting }: Lobby, missing: number): HTMLElement {
  const taken = [...seated, ...waiting].map((name, place) => {
    const remark = element("small", {}, place < seated.length ? "seated" : "ready");
    const entry = element("li", {}, nameTag(name), remark);
    entry.style.setProperty("--seat", teamColor(place));
    return entry;
  });
  const empty = Array.from({ length: Math.min(missing, MOST_EMPTY_PLACES) }, () =>
    element("li", "empty", "Open seat"),
  );
  return element("ul", { class: "places", "aria-label": "Bots" }, ...taken, ...empty);
}

function waysToJoin({ game, join: { port, path } }: Lobby): HTMLElement[] {
  const door = `${location.hostname}:${port}`;
  const ways = [
    ["Any bot", `botyard connect ${game} ${door} BOT`],
    ["JSON protocol", `ws://${location.host}/bot?name=NAME`],
  ];
  if (path) ways.push(["The game's wire", `ws://${door}${path}`]);
  else if (String(port) !== (location.port || "80")) ways.push(["The game's wire", `TCP ${door}`]);
  return ways.flatMap(([how, address]) => [element("dt", {}, how), element("dd", {}, address)]);
}

function describeDelay(delay: Lobby["delay"]): string {
  return delay === "end"
    ? "The feed is closed during play, so that no bot can read it. Each match is shown when it has ended."
    : `The feed is delayed: matches are shown ${figure(delay)} s after they are played.`;
}

/** The part of the top bar. */
export function feedStatus(moveOn: () => void) {
  const words = element("span", { class: "words", role: "status" });
  const next = element("button", "button again", "Next match");
  next.addEventListener("click", moveOn);
  const root = element("div", "feed", words, next);
  const show = onChange(({ lobby, connection, hasNext }: News) => {
    next.hidden = !hasNext;
    root.dataset.connection = connection;
    if (connection !== "open" || !lobby) {
      words.textContent = connection === "lost" ? "Disconnected, trying again" : "Connecting";
      return;
    }
    const { delay, waiting } = lobby;
    const feed =
      delay === "end" ? "Shown after each match" : delay ? `Delayed ${figure(delay)} s` : "Connected";
    words.textContent = waiting.length ? `${feed} · ${waiting.length} waiting` : feed;
  });
  return { root, show };
}
