// What buttons and keys both do.

import { formatLink } from "../play/link.ts";
import type { State } from "../state.ts";
import { element } from "./dom.ts";

const ZOOM_FACTOR = 1.5;
const PAN_PIXELS = 90;
const MESSAGE_MILLISECONDS = 2500;

export type Commands = ReturnType<typeof commandsFor>;

export function commandsFor(state: State, status: HTMLElement, showHelp: () => void) {
  const { player, camera, replay } = state;
  let clearing: number | undefined;
  const say = (message: string) => {
    status.textContent = message;
    clearTimeout(clearing);
    clearing = window.setTimeout(() => status.replaceChildren(), MESSAGE_MILLISECONDS);
  };

  return {
    toggle: state.command(() => player.toggle()),
    back: state.command(() => player.stepBack()),
    forward: state.command(() => (state.calm ? player.seek(player.position.step + 1) : player.stepForward())),
    skip: state.command((steps: number) => player.seek(player.position.step + steps)),
    toEdge: state.command(() => player.goToEdge()),
    toMark: state.command((way: 1 | -1) => {
      const now = player.position.step;
      const ahead = (replay.header.marks ?? [])
        .map(({ step }) => (step - now) * way)
        .filter((gap) => gap > 0);
      if (ahead.length) player.seek(now + way * ahead.reduce((a, b) => Math.min(a, b)));
    }),
    speed: state.command((notches: number) => player.changeSpeed(notches)),
    zoom: state.command((notches: number) => camera.zoomBy(ZOOM_FACTOR ** notches)),
    pan: state.command((right: number, up: number) => {
      camera.follow(null);
      camera.pan(-right * PAN_PIXELS, up * PAN_PIXELS);
    }),
    /** Asked for the seat that it follows already, it lets go. */
    follow: state.command((seat: number) =>
      camera.followed === seat ? camera.reset() : camera.follow(seat),
    ),
    followNext: state.command(() => {
      const next = camera.followed === null ? (state.watcher ?? 0) : camera.followed + 1;
      if (next < replay.header.seats.length) camera.follow(next);
      else camera.reset();
    }),
    resetView: state.command(() => camera.reset()),
    nextWatcher: state.command(() => {
      const next = (state.watcher ?? -1) + 1;
      state.watcher = next < replay.header.seats.length ? next : null;
    }),
    help: showHelp,

    fullscreen(): void {
      const change = document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen?.();
      change?.catch(() => say("The browser refused full screen"));
    },

    async copyLink(): Promise<void> {
      if (!replay.header.seed) return say("A live match has no links to its steps");
      const link = { step: player.position.step, watcher: state.watcher, followed: camera.followed };
      const address = new URL(formatLink(link), location.href).href;
      const message = `Copied a link to step ${player.position.step}`;
      history.replaceState(null, "", address);
      say((await copy(address)) ? message : "The link is in the address bar");
    },
  };
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page from another machine over plain HTTP has no `navigator.clipboard`.
    const focused = document.activeElement;
    const field = element("textarea", { class: "unseen", readonly: "" }, text);
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
