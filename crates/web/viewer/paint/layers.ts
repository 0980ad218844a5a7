import { keepRecent } from "../recent.ts";
import { Lens } from "./camera.ts";
import type { Context } from "./frame.ts";

const KEPT_LAYERS = 3;
/** Once the camera is moving, the world is painted this far beyond the picture, so that most frames only slide it. */
const MARGIN_PIXELS = 128;

const differ = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length !== b.length || a.some((input, index) => input !== b[index]);

/** Full-size pictures that are costly to paint and seldom change. */
export class Layers {
  private readonly kept = new Map<string, { context: Context; inputs: readonly unknown[] }>();
  private world: { context: Context; inputs: readonly unknown[]; lens: Lens } | undefined;

  /** Lays the named picture over `target`. It is painted anew only if `inputs` or the size have changed. */
  show(target: Context, name: string, inputs: readonly unknown[], paint: (context: Context) => void): void {
    const { width, height } = target.canvas;
    const transform = target.getTransform();
    const key = [width, height, transform.a, ...inputs];
    let layer = this.kept.get(name);
    if (!layer || differ(key, layer.inputs)) {
      const context = layer?.context ?? contextOf(document.createElement("canvas"));
      // Setting the size also clears the canvas and its state.
      Object.assign(context.canvas, { width, height });
      context.setTransform(transform);
      paint(context);
      layer = { context, inputs: key };
    }
    keepRecent(this.kept, name, layer, KEPT_LAYERS);
    target.resetTransform();
    target.drawImage(layer.context.canvas, 0, 0);
    target.setTransform(transform);
  }

  /** The same for an opaque picture of the world, which moves with the camera. */
  showWorld(
    target: Context,
    lens: Lens,
    inputs: readonly unknown[],
    paint: (context: Context, lens: Lens) => void,
  ): void {
    const transform = target.getTransform();
    const key = [lens.scale, lens.width, lens.height, transform.a, ...inputs];
    const cornerOf = ({ left, worldY }: Lens) => [lens.x(left), lens.y(worldY(0))] as const;
    const covers = (wide: Lens) => {
      const [x, y] = cornerOf(wide);
      return (
        x < 0.01 && y < 0.01 && x + wide.width > lens.width - 0.01 && y + wide.height > lens.height - 0.01
      );
    };
    const isStale = !this.world || differ(key, this.world.inputs);
    if (!this.world || isStale || !covers(this.world.lens)) {
      const margin = isStale ? 0 : MARGIN_PIXELS;
      const [width, height] = [lens.width + 2 * margin, lens.height + 2 * margin];
      const wide = new Lens(
        width,
        height,
        lens.scale,
        lens.worldX(-margin),
        lens.worldY(lens.height + margin),
      );
      const context = sharpContext(
        this.world?.context.canvas ?? document.createElement("canvas"),
        width,
        height,
      );
      context.save();
      paint(context, wide);
      context.restore();
      this.world = { context, inputs: key, lens: wide };
    }
    const [x, y] = cornerOf(this.world.lens);
    target.resetTransform();
    target.drawImage(this.world.context.canvas, Math.round(x * transform.a), Math.round(y * transform.d));
    target.setTransform(transform);
  }
}

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser has no 2D canvas");
  return context;
}

/** Gives a canvas one pixel for each of the screen's, and a context that works in CSS pixels. */
export function sharpContext(canvas: HTMLCanvasElement, width: number, height: number): Context {
  const across = Math.max(1, Math.round(width * devicePixelRatio));
  const down = Math.max(1, Math.round(height * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = contextOf(canvas);
  context.setTransform(across / width, 0, 0, down / height, 0, 0);
  return context;
}
