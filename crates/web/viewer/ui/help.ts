import { element, iconButton } from "./dom.ts";
import { BINDINGS } from "./keys.ts";
import { MARKS } from "./timeline.ts";

export function helpDialog(): HTMLDialogElement {
  const rows = BINDINGS.flatMap(({ does, keys }) => [
    element("dt", {}, ...Object.keys(keys).map((key) => element("kbd", {}, key))),
    element("dd", {}, does),
  ]);
  const legend = Object.entries(MARKS).map(([kind, { meaning }]) =>
    element("li", {}, element("i", `symbol ${kind}`), meaning),
  );
  const dialog = element(
    "dialog",
    { class: "card", "aria-label": "Controls" },
    element("h2", {}, "Controls"),
    iconButton("close", "Close", () => dialog.close(), "Esc"),
    element("dl", "keys", ...rows),
    element(
      "p",
      {},
      "Drag to pan. Scroll or pinch to zoom. Double-click to reset. Click a seat's panel to follow it.",
    ),
    element("ul", { class: "legend", "aria-label": "Marks on the timeline" }, ...legend),
  );
  return dialog;
}
