// The page is built from elements and text nodes alone, so nothing that a bot writes is ever parsed as HTML.

import { seatColor } from "../paint/palette.ts";
import type { Header } from "../replay/format.ts";
import { type IconName, icon } from "./icons.ts";

type Child = Node | string | false | undefined;

/** `attributes` may be just the class. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: string | Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  const entries = Object.entries(typeof attributes === "string" ? { class: attributes } : attributes);
  for (const [name, value] of entries) made.setAttribute(name, value);
  fill(made, children);
  return made;
}

export function fill(parent: Element, children: readonly Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function iconButton(
  name: IconName,
  label: string,
  action: () => void,
  key?: string,
): HTMLButtonElement {
  const title = key ? `${label} (${key})` : label;
  const button = element("button", { class: `tool ${name}`, "aria-label": label, title }, icon(name));
  button.addEventListener("click", action);
  return button;
}

export function tinted<T extends HTMLElement>(target: T, header: Header, seat: number | undefined): T {
  target.style.setProperty("--seat", seatColor(header, seat));
  return target;
}

/** A seat's number on its colour. */
export const badge = (header: Header, seat: number) =>
  tinted(element("span", "badge", String(seat)), header, seat);

/** A name that is cut to fit, and shown whole on hover. */
export const nameTag = (name: string) => element("bdi", { class: "name", title: name }, name);

/** Calls `render` only with a value that differs from the last, so most frames leave the page alone. */
export function onChange<T>(render: (value: T) => void): (value: T) => void {
  let shown: string | undefined;
  return (value) => {
    const key = JSON.stringify([value]);
    if (key === shown) return;
    shown = key;
    render(value);
  };
}
