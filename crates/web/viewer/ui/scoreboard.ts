// The seats' panels, and the headline between them.

import { clamp } from "../math.ts";
import type { Moment } from "../play/moment.ts";
import { openingTroubles } from "../replay/journal.ts";
import type { Item, ItemOf } from "../replay/scene.ts";
import type { Part, State } from "../state.ts";
import { figure } from "../text.ts";
import { badge, element, fill, nameTag, onChange, tinted } from "./dom.ts";

const MOST_FULL_PANELS = 4;
const MOST_PIPS = 12;

/** The shapes that are shown as text. */
const ENTRIES: { [K in Item["kind"]]?: (item: ItemOf<K>) => HTMLElement } = {
  gauge: (item) => (item.style === "pips" && item.max <= MOST_PIPS ? pips(item) : bar(item)),
  readout: ({ label, text }) => entry("readout", label, element("b", {}, ...clauses(text))),
  wind,
};

const entry = (kind: string, label: string, ...content: HTMLElement[]) =>
  element("div", `entry ${kind}`, element("span", "label", label), " ", ...content);

/** A list wraps between its members, rather than inside one. */
const clauses = (text: string) =>
  text.split(/(?<=,) /).flatMap((clause, index) => [index > 0 && " ", element("span", "clause", clause)]);

function meter(kind: string, { label, value, max }: ItemOf<"gauge">, ...content: HTMLElement[]): HTMLElement {
  const range = { "aria-valuenow": figure(value), "aria-valuemin": "0", "aria-valuemax": figure(max) };
  return element("span", { class: kind, role: "meter", "aria-label": label, ...range }, ...content);
}

function bar(gauge: ItemOf<"gauge">): HTMLElement {
  const level = element("i");
  level.style.width = `${100 * clamp(gauge.value / gauge.max || 0)}%`;
  const amount = gauge.max >= 20 ? String(Math.round(gauge.value)) : figure(gauge.value);
  return entry("wide", gauge.label, meter("bar", gauge, level), element("b", {}, amount));
}

function pips(gauge: ItemOf<"gauge">): HTMLElement {
  const dots = Array.from({ length: gauge.max }, (_, index) =>
    element("i", index < Math.round(gauge.value) ? "full" : ""),
  );
  return entry("dots", gauge.label, meter("pips", gauge, ...dots));
}

function wind({ value, max }: ItemOf<"wind">): HTMLElement {
  const way = value < 0 ? "left" : "right";
  const arrow = element("i", way);
  arrow.style.width = `${50 * clamp(Math.abs(value) / max || 0)}%`;
  arrow.hidden = value === 0;
  const label = value === 0 ? "calm" : `to the ${way}`;
  const vane = element("span", { class: "vane", role: "img", "aria-label": label }, arrow);
  return entry("wind", "Wind", vane, element("b", {}, Math.abs(value).toFixed(1)));
}

function entries(root: HTMLElement, seat: number | undefined): (moment: Moment) => void {
  const show = onChange((items: Item[]) =>
    fill(
      root,
      items.map((item) => (ENTRIES[item.kind] as (item: Item) => HTMLElement)(item)),
    ),
  );
  return ({ items }) =>
    show(
      items.flatMap(({ item, opacity }) =>
        item.seat === seat && ENTRIES[item.kind] && opacity >= 0.5 ? [item] : [],
      ),
    );
}

export function scoreboard({ replay }: State): Part {
  const { header } = replay;
  const openings = openingTroubles(replay);
  const panels = header.seats.map(({ name }, seat) => {
    const body = element("div", "entries");
    const trouble = openings.find((opening) => opening.seat === seat);
    const root = element(
      "section",
      { class: "panel", "aria-label": `Seat ${seat}` },
      element("h2", {}, badge(header, seat), nameTag(name)),
      body,
      trouble &&
        element("p", "opening", element("i", `symbol ${trouble.kind}`), `At start-up: ${trouble.text}`),
    );
    return { root: tinted(root, header, seat), update: entries(body, seat) };
  });

  const headline = element("div", "headline");
  const updateHeadline = entries(headline, undefined);
  const roots = panels.map(({ root }) => root);
  const half = Math.ceil(roots.length / 2);
  const root = element(
    "div",
    roots.length > MOST_FULL_PANELS ? "scoreboard crowded" : "scoreboard",
    element("div", "seats", ...roots.slice(0, half)),
    headline,
    element("div", "seats", ...roots.slice(half)),
  );
  return {
    root,
    update(moment) {
      updateHeadline(moment);
      for (const panel of panels) panel.update(moment);
    },
  };
}
