import type { State } from "../state.ts";

/** Dragging pans, the wheel and a pinch zoom, and a double click resets. */
export function listenToGestures(canvas: HTMLCanvasElement, state: State): void {
  const { camera } = state;
  const pointers = new Map<number, { x: number; y: number }>();
  const place = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const grip = () => {
    const [first = { x: 0, y: 0 }, second = first] = pointers.values();
    const span = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, place(event));
    const after = grip();
    if (before.span > 0 && after.span > 0) camera.zoomBy(after.span / before.span, before.x, before.y);
    if (pointers.size === 1) camera.follow(null);
    camera.pan(after.x - before.x, after.y - before.y);
    state.redraw();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }
  canvas.addEventListener(
    "wheel",
    state.command((event: WheelEvent) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const { x, y } = place(event);
      // A touchpad's pinch arrives as a slow wheel with Ctrl held.
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), x, y);
    }),
    { passive: false },
  );
  canvas.addEventListener(
    "dblclick",
    state.command(() => camera.reset()),
  );
}
