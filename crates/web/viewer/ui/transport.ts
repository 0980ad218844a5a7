import { SPEEDS } from "../play/player.ts";
import type { Part, State } from "../state.ts";
import type { Commands } from "./commands.ts";
import { element, iconButton, onChange } from "./dom.ts";
import { icon } from "./icons.ts";
import { timeline } from "./timeline.ts";

/** The bar of controls under the picture. */
export function transport(state: State, commands: Commands): Part {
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
      iconButton("link", "Copy a link to this step", commands.copyLink, "C"),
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
  const showStep = onChange((step: number) => {
    const number = element("b", {}, String(step));
    if (player.ended) counter.replaceChildren("End, ", number, " steps");
    else counter.replaceChildren("Step ", number, ` / ${replay.length}`);
  });
  const showSpeed = onChange((value: number) => {
    speed.value = String(value);
  });
  return {
    root,
    update(moment) {
      showPlaying(player.playing);
      showStep(player.position.step);
      showSpeed(player.speed);
      line.update(moment);
    },
  };
}

/** The zoom buttons in the picture's corner. */
export function zoomControls({ camera }: State, commands: Commands): Part {
  const reset = iconButton("reset", "Reset the view", commands.resetView, "0");
  const root = element(
    "div",
    "zoom",
    reset,
    iconButton("zoom-out", "Zoom out", () => commands.zoom(-1), "-"),
    iconButton("zoom-in", "Zoom in", () => commands.zoom(1), "+"),
  );
  return {
    root,
    update() {
      reset.hidden = !camera.moved;
    },
  };
}
