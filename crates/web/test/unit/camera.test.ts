import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../viewer/paint/camera.ts";
import { clipSegment } from "../../viewer/paint/clip.ts";

function sideCamera(): Camera {
  const camera = new Camera();
  camera.fit({ width: 200, height: 100, view: "side" }, 1000, 500);
  return camera;
}

test("a side view fills the width and stands on the bottom edge", () => {
  const { lens } = sideCamera();
  assert.deepEqual([lens.x(0), lens.x(200), lens.y(0), lens.y(100)], [0, 1000, 500, 0]);
});

test("zooming keeps the point under the pointer, and zooming out returns to the whole", () => {
  const camera = sideCamera();
  camera.zoomBy(4, 250, 400);
  assert.deepEqual([camera.lens.scale, camera.lens.x(50), camera.lens.y(20)], [20, 250, 400]);
  camera.zoomBy(1e-9, 250, 400);
  assert.deepEqual([camera.lens.scale, camera.lens.x(0)], [5, 0]);
});

test("panning stops at the edge of the stage", () => {
  const camera = sideCamera();
  camera.zoomBy(2);
  camera.pan(-1e9, -1e9);
  assert.deepEqual([camera.lens.x(200), camera.lens.y(0)], [1000, 500]);
});

test("a segment is cut to the picture, however far off its ends are", () => {
  const box = { left: 0, top: 0, right: 128, bottom: 128 };
  assert.deepEqual(clipSegment([-(2 ** 50), 5], [2 ** 50, 5], box), [
    [0, 5],
    [128, 5],
  ]);
  assert.deepEqual(clipSegment([64, 64], [192, 320], box), [
    [64, 64],
    [96, 128],
  ]);
  assert.equal(clipSegment([-10, 5], [5, -10], box), undefined);
  assert.equal(clipSegment([200, 0], [200, 100], box), undefined);
});
