import type { Point } from "../replay/scene.ts";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The part of a segment that lies in a box. A canvas loses precision, or stalls, on far-off points. */
export function clipSegment([x, y]: Point, [toX, toY]: Point, box: Box): [Point, Point] | undefined {
  const [across, down] = [toX - x, toY - y];
  let [enter, leave] = [0, 1];
  const axes = [
    [x, across, box.left, box.right],
    [y, down, box.top, box.bottom],
  ] as const;
  for (const [start, change, low, high] of axes) {
    if (change === 0) {
      if (start < low || start > high) return undefined;
      continue;
    }
    const [a, b] = [(low - start) / change, (high - start) / change];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  if (!(enter <= leave)) return undefined;
  return [
    [x + across * enter, y + down * enter],
    [x + across * leave, y + down * leave],
  ];
}
