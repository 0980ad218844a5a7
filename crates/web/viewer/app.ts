// Puts the parts together, and draws a frame whenever one is due.

import { font } from "./paint/brush.ts";
import { Picture } from "./paint/picture.ts";
import { parseLink } from "./play/link.ts";
import { type Moment, momentAt } from "./play/moment.ts";
import { latestTurn } from "./replay/journal.ts";
import type { Replay } from "./replay/replay.ts";
import { type Part, State } from "./state.ts";
import { shorten } from "./text.ts";
import { commandsFor } from "./ui/commands.ts";
import { banner, caption, notices } from "./ui/commentary.ts";
import { element } from "./ui/dom.ts";
import { listenToGestures } from "./ui/gestures.ts";
import { helpDialog } from "./ui/help.ts";
import { inspector } from "./ui/inspector.ts";
import { listenToKeys } from "./ui/keys.ts";
import { resultCard } from "./ui/result.ts";
import { scoreboard } from "./ui/scoreboard.ts";
import { type Menu, topbar } from "./ui/topbar.ts";
import { transport, zoomControls } from "./ui/transport.ts";

/** A tab that comes back from the background carries on where it was. */
const LONGEST_FRAME_SECONDS = 0.25;
const OLD_DRAWING_OPACITY = 0.8;

export class App {
  private readonly state: State;
  private readonly canvas = element("canvas", { class: "picture", role: "img" });
  private readonly picture: Picture;
  private readonly parts: Part[] = [];
  private frameIsDue = false;
  /** When the last frame was drawn, if time has been moving since. */
  private lastFrame: number | undefined;

  constructor(replay: Replay, menu: Menu | null) {
    this.state = new State(replay, () => this.redraw());
    this.picture = new Picture(this.canvas, replay);
    const names = (replay.header.result.bots ?? []).map(({ name }) => shorten(name, 40)).join(" vs ");
    document.title = `${shorten(names, 90)} · ${replay.header.title} · Botyard`;
    this.canvas.setAttribute("aria-label", `${replay.header.title}: ${names}`);
    this.layOut(menu);

    listenToGestures(this.canvas, this.state);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.followPixelRatio();
    // A canvas does not wait for a font, or ask for one.
    document.fonts.load(font(12)).finally(() => this.redraw());
    addEventListener("hashchange", () => this.followLink());
    if (!this.followLink()) this.state.player.play();
  }

  private layOut(menu: Menu | null): void {
    const { state } = this;
    const help = helpDialog();
    const status = element("p", { class: "status", role: "status" });
    const commands = commandsFor(state, status, () => help.showModal());
    listenToKeys(commands);
    const add = (part: Part) => {
      this.parts.push(part);
      return part.root;
    };
    const stage = element(
      "div",
      "stage",
      this.canvas,
      add(banner(state)),
      element("div", "subtitles", add(notices(state)), add(caption(state)), status),
      add(zoomControls(state, commands)),
    );
    const arena = element(
      "div",
      "arena",
      add(scoreboard(state)),
      stage,
      add(resultCard(state, commands, menu)),
    );
    const main = element("main", {}, arena, add(inspector(state)));
    document.body.append(add(topbar(state, menu)), main, add(transport(state, commands)), help);
  }

  /** Returns whether the address names a step. */
  private followLink(): boolean {
    const { state } = this;
    const { step, watcher } = parseLink(location.hash, state.replay.header.seats.length);
    state.watcher = watcher;
    if (step !== null) state.player.seek(step);
    this.redraw();
    return step !== null;
  }

  /** A window that is dragged to a projector changes its pixel ratio, and may keep its size. */
  private followPixelRatio(): void {
    const changed = this.state.command(() => this.followPixelRatio());
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }

  private redraw(): void {
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    requestAnimationFrame((now) => this.drawFrame(now));
  }

  private drawFrame(now: number): void {
    const { player, camera, replay, watcher, calm } = this.state;
    player.advance(Math.min((now - (this.lastFrame ?? now)) / 1000, LONGEST_FRAME_SECONDS));
    this.lastFrame = player.moving ? now : undefined;

    const moment = momentAt(replay, player.position, watcher);
    // The parts go first, because the inspector takes its room from the picture.
    for (const part of this.parts) part.update(moment);
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth > 0 && clientHeight > 0) {
      camera.fit(moment.stage, clientWidth, clientHeight);
      this.picture.paint(this.withDrawings(moment), camera.lens, calm);
    }
    // A frame that throws never gets here, so the viewer stops at its first failure.
    this.frameIsDue = false;
    if (player.moving) this.redraw();
  }

  /** Adds the watching seat's own drawings, which are fainter when they are from an earlier step. */
  private withDrawings(moment: Moment): Moment {
    const { replay, player, watcher: seat } = this.state;
    if (seat === null) return moment;
    const turn = latestTurn(replay, seat, player.position.step);
    const opacity = turn?.step === player.position.step ? 1 : OLD_DRAWING_OPACITY;
    const drawings = (turn?.page?.draw ?? []).map((sketch) => ({
      item: { ...sketch, seat, id: -1 },
      opacity,
    }));
    return { ...moment, items: [...moment.items, ...drawings] };
  }
}
