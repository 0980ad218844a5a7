import { clamp } from "../math.ts";
import type { ItemOf } from "../replay/scene.ts";

type Stage = Pick<ItemOf<"stage">, "width" | "height" | "view">;

/** Maps the world, whose y is upward, to CSS pixels. */
export class Lens {
  constructor(
    readonly width: number,
    readonly height: number,
    /** Pixels to a unit of the world. */
    readonly scale: number,
    /** The world's coordinates at the bottom left of the picture. */
    readonly left: number,
    readonly bottom: number,
    /** The factor for text and markers, which follow the size of the picture and not the zoom. */
    readonly textScale = 1,
  ) {}

  x = (worldX: number) => (worldX - this.left) * this.scale;
  y = (worldY: number) => this.height - (worldY - this.bottom) * this.scale;
  worldX = (x: number) => this.left + x / this.scale;
  worldY = (y: number) => this.bottom + (this.height - y) / this.scale;
}

/** The top of a side view is sky, which may be cropped so that the ground fills a wide picture. */
const SIDE_HEIGHT_SHOWN = 0.7;
/** In a tall picture the ground is lifted, which leaves room under it for captions. */
const DEEPEST_FOOTING_PIXELS = 100;
const TOP_MARGIN = 0.96;
const CLOSEST_UNITS = 16;
/** How many of its own lengths of the world show around a sprite, when the camera begins to follow it. */
const FOLLOWED_LENGTHS = 22;

/** Where the user has zoomed and panned to. It never lets the stage out of sight. */
export class Camera {
  zoom = 1;
  /** The seat whose sprite stays in the middle. */
  followed: number | null = null;
  private isClosingIn = false;
  /** From the middle of the whole view to the middle of this one, in units of the world. */
  private offset = { x: 0, y: 0 };
  private whole = new Lens(1, 1, 1, 0, 0);
  private stage: Stage = { width: 1, height: 1, view: "top" };

  fit(stage: Stage, width: number, height: number): void {
    const side = stage.view === "side";
    const scale = side
      ? Math.min(width / stage.width, height / (stage.height * SIDE_HEIGHT_SHOWN))
      : Math.min(width / stage.width, height / stage.height) * TOP_MARGIN;
    const spare = height - stage.height * scale;
    const bottom = -(side ? clamp(spare / 3, 0, DEEPEST_FOOTING_PIXELS) : spare / 2) / scale;
    const textScale = clamp(Math.min(width / (side ? 1300 : 660), height / 620), side ? 0.8 : 0.7, 2.4);
    this.whole = new Lens(width, height, scale, (stage.width - width / scale) / 2, bottom, textScale);
    this.stage = stage;
    this.pan(0, 0);
  }

  get lens(): Lens {
    const { width, height, scale } = this.whole;
    const near = scale * this.zoom;
    const left = this.whole.worldX(width / 2) + this.offset.x - width / near / 2;
    const bottom = this.whole.worldY(height / 2) + this.offset.y - height / near / 2;
    return this.moved ? new Lens(width, height, near, left, bottom, this.whole.textScale) : this.whole;
  }

  get moved(): boolean {
    return this.zoom !== 1 || this.offset.x !== 0 || this.offset.y !== 0;
  }

  reset(): void {
    this.zoom = 1;
    this.offset = { x: 0, y: 0 };
    this.followed = null;
  }

  /** From the whole view, following also zooms in. */
  follow(seat: number | null): void {
    this.followed = seat;
    this.isClosingIn = this.zoom === 1;
  }

  /** While the followed sprite is out of sight, the camera waits where it is. */
  track(bodies: ReadonlyMap<number, Pick<ItemOf<"sprite">, "x" | "y" | "size">>): void {
    const body = this.followed === null ? undefined : bodies.get(this.followed);
    if (!body) return;
    const { width, height, scale } = this.whole;
    if (this.isClosingIn)
      this.zoomBy(Math.max(2, Math.min(width, height) / scale / body.size / FOLLOWED_LENGTHS));
    this.isClosingIn = false;
    const { lens } = this;
    this.pan(width / 2 - lens.x(body.x), height / 2 - lens.y(body.y));
  }

  /** Drags the world by so many pixels. */
  pan(right: number, down: number): void {
    const { width, height, scale } = this.whole;
    const near = scale * this.zoom;
    const spareX = (width / scale - width / near) / 2;
    const spareY = (height / scale - height / near) / 2;
    const sky = this.stage.view === "side" ? this.stage.height : 0;
    this.offset = {
      x: clamp(this.offset.x - right / near, -spareX, spareX),
      y: clamp(this.offset.y + down / near, -spareY, spareY + sky),
    };
  }

  /** Keeps the point under (`x`, `y`) where it is. In a side view the action is low down, so that is the default. */
  zoomBy(
    factor: number,
    x = this.whole.width / 2,
    y = this.whole.height * (this.stage.view === "side" ? 0.75 : 0.5),
  ): void {
    const before = this.lens;
    const most = Math.max(4, Math.max(this.stage.width, this.stage.height) / CLOSEST_UNITS);
    this.zoom = clamp(this.zoom * factor, 1, most);
    const after = this.lens;
    this.pan(x - after.x(before.worldX(x)), y - after.y(before.worldY(y)));
  }
}
