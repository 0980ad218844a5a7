import type { Watcher } from "../play/sight.ts";
import type { Part, State } from "../state.ts";
import { shorten } from "../text.ts";
import { badge, element, nameTag, onChange } from "./dom.ts";

interface Link {
  label: string;
  href: string;
  current: boolean;
}

export interface Menu {
  games: Link[];
  line_ups: Link[];
  again: string;
}

const MOST_SEAT_BUTTONS = 4;

export const newMatchLink = (menu: Menu) =>
  element("a", { class: "button again", href: menu.again }, "New match");

export const logo = () => element("h1", {}, "Bot", element("span", {}, "yard"));

export function topbar(state: State, menu: Menu | undefined, feedStatus: HTMLElement | undefined): Part {
  const { header } = state.replay;
  const views = header.seats.length > MOST_SEAT_BUTTONS ? viewList(state) : viewButtons(state);
  const root = element(
    "header",
    "topbar",
    logo(),
    menu ? tabs("games", "Games", menu.games) : element("span", "title", header.title),
    menu && menu.line_ups.length > 1 && tabs("line-ups", "Line-ups", menu.line_ups),
    menu && newMatchLink(menu),
    feedStatus,
    views.root,
  );
  return { root, update: views.update };
}

function tabs(kind: string, name: string, links: Link[]): HTMLElement {
  const all = links.map(({ label, href, current }) =>
    element("a", current ? { href, "aria-current": "page" } : { href }, label),
  );
  // On a phone the row scrolls, and the current tab may be beyond its end.
  const current = all[links.findIndex((link) => link.current)];
  requestAnimationFrame(() => current?.scrollIntoView({ block: "nearest", inline: "center" }));
  return element("nav", { class: kind, "aria-label": name }, ...all);
}

function viewButtons(state: State): Part {
  const { header } = state.replay;
  const choices = [null, ...header.seats.keys()].map((watcher) => {
    const name = watcher === null ? "Spectator" : state.replay.nameOf(watcher);
    const label = watcher === null ? name : `Seat ${watcher}: ${name}`;
    const button = element(
      "button",
      { "aria-label": label },
      watcher !== null && badge(header, watcher),
      nameTag(name),
    );
    button.addEventListener("click", () => {
      state.watcher = watcher;
      state.redraw();
    });
    return { watcher, button };
  });
  const show = onChange((current: Watcher) => {
    for (const { watcher, button } of choices)
      button.setAttribute("aria-pressed", String(watcher === current));
  });
  const attributes = { class: "views", role: "group", "aria-label": "Point of view" };
  const root = element("div", attributes, ...choices.map(({ button }) => button));
  return { root, update: () => show(state.watcher) };
}

function viewList(state: State): Part {
  const seats = state.replay.header.seats.map(({ name }, seat) =>
    element("option", {}, `Seat ${seat}: ${shorten(name, 30)}`),
  );
  const attributes = { class: "views", "aria-label": "Point of view" };
  const root = element("select", attributes, element("option", {}, "Spectator"), ...seats);
  root.addEventListener("change", () => {
    state.watcher = root.selectedIndex ? root.selectedIndex - 1 : null;
    state.redraw();
  });
  const show = onChange((watcher: Watcher) => {
    root.selectedIndex = (watcher ?? -1) + 1;
  });
  return { root, update: () => show(state.watcher) };
}
