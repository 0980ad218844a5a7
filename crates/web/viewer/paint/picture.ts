import { hashText } from "../math.ts";
import type { Effect } from "../play/effects.ts";
import type { Moment } from "../play/moment.ts";
import type { Replay } from "../replay/replay.ts";
import type { EventOf, Item, ItemOf, SceneEvent } from "../replay/scene.ts";
import { blast } from "./blast.ts";
import type { Lens } from "./camera.ts";
import { paintFloor } from "./floor.ts";
import { type Frame, PASSES, type Painter } from "./frame.ts";
import { gridOf } from "./grid.ts";
import { destroyed, hit } from "./hit.ts";
import { Layers, sharpContext } from "./layers.ts";
import { cargo, destinations, piles } from "./parcels.ts";
import { sector } from "./sector.ts";
import { shot } from "./shot.ts";
import { beam, call, push, radio, shell } from "./signals.ts";
import { sketch } from "./sketch.ts";
import { paintSky } from "./sky.ts";
import { sprite } from "./sprite.ts";
import { terrain } from "./terrain.ts";
import { wind } from "./wind.ts";

/** Gauges and readouts are text, and stand in the page rather than on the canvas. So do banners and captions. */
const SHAPES: { [K in Item["kind"]]: Painter<ItemOf<K>> } = {
  stage: { backdrop: (frame, { view }) => (view === "side" ? paintSky(frame) : paintFloor(frame)) },
  terrain,
  // The floor has the tiles in it, and a sprite wears its badges.
  tiles: {},
  badge: {},
  sprite,
  sector,
  shell,
  piles,
  destinations,
  wind,
  line: sketch,
  circle: sketch,
  rect: sketch,
  text: sketch,
  gauge: {},
  readout: {},
};

const EVENTS: { [K in SceneEvent["kind"]]: Painter<Effect<EventOf<K>>> } = {
  shot,
  blast,
  beam,
  radio,
  push,
  cargo,
  call,
  hit,
  destroyed,
  banner: {},
  caption: {},
};

/** The canvas. A kind that this version does not know is left out. */
export class Picture {
  private readonly layers = new Layers();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly replay: Replay,
  ) {}

  paint(moment: Moment, lens: Lens, options: Pick<Frame, "calm" | "singledOut">): void {
    const context = sharpContext(this.canvas, lens.width, lens.height);
    context.clearRect(0, 0, lens.width, lens.height);
    context.lineCap = "round";
    context.lineJoin = "round";
    const { layers, replay } = this;
    const [ground] = moment.items.flatMap(({ item, opacity }) =>
      item.kind === "terrain" && opacity === 1 ? [item.heights] : [],
    );
    const grids = moment.items.flatMap(({ item }) => (item.kind === "tiles" ? [gridOf(item)] : []));
    const scenery = hashText(replay.header.seed ?? "");
    const frame: Frame = { context, lens, layers, replay, moment, ground, grids, scenery, ...options };

    for (const pass of PASSES) {
      const run = <T>(painter: Painter<T> | undefined, thing: T, opacity: number) => {
        const paint = painter?.[pass];
        if (!paint) return;
        context.save();
        context.globalAlpha = opacity;
        paint(frame, thing);
        context.restore();
      };
      for (const { item, opacity } of moment.items) run(SHAPES[item.kind] as Painter<Item>, item, opacity);
      for (const effect of moment.effects) {
        run(EVENTS[effect.event.kind] as Painter<Effect>, effect, effect.opacity);
      }
    }
  }
}
