import { SPEEDS } from "../play/player.ts";
import type { Part, State } from "../state.ts";
import type { Commands } from "./commands.ts";
import { element, iconButton, onChange } from "./dom.ts";
import { icon } from "./icons.ts";
import { timeline } from "./timeline.ts";

/** The bar of controls under the picture. */
export function transport(state: State, commands: Commands, isLive: boolean): Part {
  const { player, replay } = state;
  const play = iconButton("play", "Play", commands.toggle, "Space");
  const counter = element("span", "counter");
  const line = timeline(state);
  const speeds = SPEEDS.map((speed) => element("option", { value: String(speed) }, `${speed}×`));
  const speed = element("select", { "aria-label": "Speed" }, ...speeds);
  speed.addEventListener("change", () => {
    player.speed = Number(speed.value);
    state.redraw();
  });

  const edge = element("button", { class: "button edge", title: "Go to the newest step (End)" });
  edge.addEventListener("click", commands.toEdge);

  const root = element(
    "footer",
    "transport",
    element(
      "div",
      "group",
      iconButton("back", "Step back", commands.back, "←"),
      play,
      iconButton("forward", "Step forward", commands.forward, "→"),
    ),
    counter,
    line.root,
    element(
      "div",
      "group extras",
      speed,
      isLive ? edge : iconButton("link", "Copy a link to this step", commands.copyLink, "C"),
      document.fullscreenEnabled && iconButton("fullscreen", "Full screen", commands.fullscreen, "F"),
      iconButton("help", "Help", commands.help, "?"),
    ),
  );

  const showPlaying = onChange((playing: boolean) => {
    const label = playing ? "Pause" : "Play";
    play.replaceChildren(icon(playing ? "pause" : "play"));
    play.setAttribute("aria-label", label);
    play.title = `${label} (Space)`;
  });
  const showStep = onChange(({ step, length, ended }: { step: number; length: number; ended: boolean }) => {
    const number = element("b", {}, String(step));
    if (ended) counter.replaceChildren("End, ", number, " steps");
    else counter.replaceChildren("Step ", number, ` / ${length}`);
    // The timeline must not shift as the figures change.
    counter.style.minWidth = `${Math.max(11, 7 + 2 * String(length).length)}ch`;
  });
  const showEdge = onChange((label: string) => {
    edge.textContent = label;
    edge.classList.toggle("reached", label === "Live");
  });
  const showSpeed = onChange((value: number) => {
    speed.value = String(value);
  });
  return {
    root,
    update(moment) {
      showPlaying(player.playing);
      showStep({ step: player.position.step, length: replay.length, ended: player.ended });
      showEdge(player.atEdge ? "Live" : replay.open ? "Go live" : "Result");
      showSpeed(player.speed);
      line.update(moment);
    },
  };
}

/** The zoom buttons in the picture's corner. */
export function zoomControls({ camera }: State, commands: Commands): Part {
  const reset = iconButton("reset", "Reset the view", commands.resetView, "0");
  const follow = iconButton("follow", "Follow the next seat", commands.followNext, "L");
  const root = element(
    "div",
    "zoom",
    reset,
    follow,
    iconButton("zoom-out", "Zoom out", () => commands.zoom(-1), "-"),
    iconButton("zoom-in", "Zoom in", () => commands.zoom(1), "+"),
  );
  return {
    root,
    update() {
      reset.hidden = !camera.moved && camera.followed === null;
      follow.classList.toggle("active", camera.followed !== null);
    },
  };
}
