import { keepRecent } from "../recent.ts";
import type { Context } from "./frame.ts";

const KEPT_LAYERS = 3;

/** Full-size pictures that are costly to paint and seldom change. */
export class Layers {
  private readonly kept = new Map<string, { context: Context; inputs: readonly unknown[] }>();

  /** Lays the named picture over `target`. It is painted anew only if `inputs` or the size have changed. */
  show(target: Context, name: string, inputs: readonly unknown[], paint: (context: Context) => void): void {
    const { width, height } = target.canvas;
    const transform = target.getTransform();
    const key = [width, height, transform.a, ...inputs];
    let layer = this.kept.get(name);
    if (!layer || key.some((input, index) => input !== layer?.inputs[index])) {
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
