import type { Commands } from "./commands.ts";

interface Binding {
  does: string;
  /** By the key's name as the help shows it. */
  keys: Record<string, (commands: Commands) => void>;
}

export const BINDINGS: Binding[] = [
  { does: "Play or pause", keys: { Space: (run) => run.toggle(), K: (run) => run.toggle() } },
  { does: "One step back or forward", keys: { "←": (run) => run.back(), "→": (run) => run.forward() } },
  { does: "Ten steps", keys: { "Shift ←": (run) => run.skip(-10), "Shift →": (run) => run.skip(10) } },
  { does: "Previous or next mark", keys: { "[": (run) => run.toMark(-1), "]": (run) => run.toMark(1) } },
  { does: "Start or end", keys: { Home: (run) => run.skip(-Infinity), End: (run) => run.toEdge() } },
  { does: "Slower or faster", keys: { "↓": (run) => run.speed(-1), "↑": (run) => run.speed(1) } },
  { does: "Next point of view", keys: { V: (run) => run.nextWatcher() } },
  { does: "Follow the next seat", keys: { L: (run) => run.followNext() } },
  {
    does: "Zoom out or in",
    keys: { "-": (run) => run.zoom(-1), "+": (run) => run.zoom(1) },
  },
  { does: "Reset the view", keys: { "0": (run) => run.resetView() } },
  {
    does: "Pan",
    keys: {
      W: (run) => run.pan(0, 1),
      A: (run) => run.pan(-1, 0),
      S: (run) => run.pan(0, -1),
      D: (run) => run.pan(1, 0),
    },
  },
  { does: "Copy a link to this step", keys: { C: (run) => run.copyLink() } },
  { does: "Full screen", keys: { F: (run) => run.fullscreen() } },
  { does: "This help", keys: { "?": (run) => run.help() } },
];

const NAMES: Record<string, string> = {
  " ": "Space",
  "=": "+",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** Keys that a focused element needs for itself. */
const RESERVED: [selector: string, keys: string[]][] = [
  ["button, select", ["Space"]],
  ["select, .scroll", ["↑", "↓", "Home", "End"]],
];

export function listenToKeys(commands: Commands, signal: AbortSignal): void {
  // Space should still mean "pause" after a click on some other button.
  const clicked = ({ target, detail }: MouseEvent) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  };
  const pressed = (event: KeyboardEvent) => {
    const { key, target } = event;
    const hasShortcutModifier = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    if (hasShortcutModifier || event.metaKey || document.querySelector("dialog[open]")) return;
    const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
    const isReserved = RESERVED.some(
      ([selector, keys]) => keys.includes(name) && target instanceof Element && target.matches(selector),
    );
    const bound = (wanted: string) => BINDINGS.find(({ keys }) => wanted in keys)?.keys[wanted];
    const action = (event.shiftKey && bound(`Shift ${name}`)) || bound(name);
    if (isReserved || !action) return;
    event.preventDefault();
    action(commands);
  };
  addEventListener("click", clicked, { signal });
  addEventListener("keydown", pressed, { signal });
}
