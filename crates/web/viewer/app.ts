// Puts the parts together, and draws a frame whenever one is due.

import { clamp } from "./math.ts";
import { font } from "./paint/brush.ts";
import { Picture } from "./paint/picture.ts";
import { parseLink } from "./play/link.ts";
import { type Moment, momentAt } from "./play/moment.ts";
import { latestTurn } from "./replay/journal.ts";
import type { Replay } from "./replay/replay.ts";
import { teamsOf } from "./replay/teams.ts";
import { type Part, State } from "./state.ts";
import { shorten } from "./text.ts";
import { commandsFor } from "./ui/commands.ts";
import { banner, caption, notices } from "./ui/commentary.ts";
import { element, onChange } from "./ui/dom.ts";
import { listenToGestures } from "./ui/gestures.ts";
import { helpDialog } from "./ui/help.ts";
import { inspector } from "./ui/inspector.ts";
import { listenToKeys } from "./ui/keys.ts";
import { resultCard } from "./ui/result.ts";
import { scoreboard } from "./ui/scoreboard.ts";
import { type Menu, topbar } from "./ui/topbar.ts";
import { transport, zoomControls } from "./ui/transport.ts";

/** A tab that comes back from the background carries on where it was, unless its match has gone on too. */
const LONGEST_FRAME_SECONDS = 0.25;
const OLD_DRAWING_OPACITY = 0.8;

/** What a page has besides its match. */
export interface Extras {
  menu?: Menu;
  host?: { status: HTMLElement; lobby: HTMLElement; drawn(): void };
}

export class App {
  readonly state: State;
  private readonly canvas = element("canvas", { class: "picture", role: "img" });
  private readonly picture: Picture;
  private readonly parts: Part[] = [];
  private readonly life = new AbortController();
  private frameIsDue = false;
  /** When time began to move, or the last frame since. */
  private lastFrame: number | undefined;

  constructor(
    replay: Replay,
    private readonly extras: Extras,
  ) {
    const { signal } = this.life;
    this.state = new State(replay, () => this.redraw(), signal);
    this.picture = new Picture(this.canvas, replay);
    const names = teamsOf(replay.header)
      .map(({ name }) => shorten(name, 40))
      .join(" vs ");
    document.title = `${shorten(names, 90)} · ${replay.header.title} · Botyard`;
    this.canvas.setAttribute("aria-label", `${replay.header.title}: ${names}`);
    this.layOut();

    listenToGestures(this.canvas, this.state);
    const resizes = new ResizeObserver(() => this.redraw());
    resizes.observe(this.canvas);
    signal.addEventListener("abort", () => resizes.disconnect());
    this.followPixelRatio();
    // A canvas does not wait for a font, or ask for one.
    document.fonts.load(font(12)).finally(() => this.redraw());
    addEventListener("hashchange", () => this.followLink(), { signal });
    if (!this.followLink() && !this.state.player.ended) this.state.player.play();
  }

  close(): void {
    this.life.abort();
  }

  private layOut(): void {
    const { state, extras } = this;
    const help = helpDialog();
    const status = element("p", { class: "status", role: "status" });
    const commands = commandsFor(state, status, () => help.showModal());
    listenToKeys(commands, state.signal);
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
    );
    const arena = element(
      "div",
      "arena",
      add(scoreboard(state, commands)),
      stage,
      add(zoomControls(state, commands)),
      add(resultCard(state, commands, extras.menu, extras.host?.lobby)),
    );
    const showView = onChange((view: string) => arena.setAttribute("data-view", view));
    add({ root: arena, update: (moment) => showView(moment.stage.view) });
    document.body.replaceChildren(
      add(topbar(state, extras.menu, extras.host?.status)),
      element("main", {}, arena, add(inspector(state))),
      add(transport(state, commands, extras.host !== undefined)),
      help,
    );
  }

  /** Returns whether the address names a step. On a host's page that would hold every later match up. */
  private followLink(): boolean {
    const { state } = this;
    const link = parseLink(location.hash, state.replay.header.seats.length);
    const step = this.extras.host ? null : link.step;
    state.watcher = link.watcher;
    state.camera.follow(link.followed);
    if (step !== null) state.player.seek(step);
    this.redraw();
    return step !== null;
  }

  /** A window that is dragged to a projector changes its pixel ratio, and may keep its size. */
  private followPixelRatio(): void {
    const changed = this.state.command(() => this.followPixelRatio());
    const options = { once: true, signal: this.life.signal };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, options);
  }

  private redraw(): void {
    // A hidden tab gets no frames, so it must note for itself when its steps began to come again.
    if (this.extras.host && this.state.player.moving) this.lastFrame ??= performance.now();
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    requestAnimationFrame((now) => this.life.signal.aborted || this.drawFrame(now));
  }

  private drawFrame(now: number): void {
    const { player, camera, replay, watcher, calm } = this.state;
    const longest = this.extras.host ? Infinity : LONGEST_FRAME_SECONDS;
    player.advance(clamp((now - (this.lastFrame ?? now)) / 1000, 0, longest));
    this.lastFrame = player.moving ? now : undefined;

    const moment = momentAt(replay, player.position, watcher);
    // The parts go first, because they take their room from the picture.
    for (const part of this.parts) part.update(moment);
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth > 0 && clientHeight > 0) {
      camera.fit(moment.stage, clientWidth, clientHeight);
      camera.track(moment.bodies);
      const singledOut = camera.followed ?? watcher;
      this.picture.paint(this.withDrawings(moment), camera.lens, { calm, singledOut });
    }
    // A frame that throws never gets here, so the viewer stops at its first failure.
    this.frameIsDue = false;
    if (player.moving) this.redraw();
    this.extras.host?.drawn();
  }

  /** Adds the drawings of the seat that watches or is followed, fainter when they are from an earlier step. */
  private withDrawings(moment: Moment): Moment {
    const { replay, player, watcher, camera } = this.state;
    const seat = watcher ?? camera.followed;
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
