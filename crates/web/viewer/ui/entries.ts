// The shapes that are shown as text: gauges, readouts and the wind.

import { clamp } from "../math.ts";
import type { Item, ItemOf } from "../replay/scene.ts";
import { figure } from "../text.ts";
import { element } from "./dom.ts";

const MOST_PIPS = 12;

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

export const isEntry = (item: Item) => item.kind in ENTRIES;

/** Keeps `root` showing the entries that it is given, and touches only those that have changed. */
export function entriesIn(root: HTMLElement): (items: readonly Item[]) => void {
  let shown: readonly Item[] = [];
  return (items) => {
    for (const [index, item] of items.entries()) {
      if (item === shown[index] || JSON.stringify(item) === JSON.stringify(shown[index])) continue;
      const made = (ENTRIES[item.kind] as (item: Item) => HTMLElement)(item);
      const old = root.children[index];
      if (old) old.replaceWith(made);
      else root.append(made);
    }
    while (root.children.length > items.length) root.lastChild?.remove();
    shown = items;
  };
}
