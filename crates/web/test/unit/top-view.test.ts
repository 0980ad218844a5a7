import assert from "node:assert/strict";
import { test } from "node:test";
import { radians } from "../../viewer/math.ts";
import { Camera } from "../../viewer/paint/camera.ts";
import { Grid } from "../../viewer/paint/grid.ts";
import { momentAt } from "../../viewer/play/moment.ts";
import { FINALE_SECONDS } from "../../viewer/replay/replay.ts";
import type { ItemOf, SceneEvent } from "../../viewer/replay/scene.ts";
import { replayOf, tank } from "../made-up.ts";

const FLOOR: ItemOf<"stage"> = { id: 0, kind: "stage", width: 1000, height: 1000, view: "top" };
const BLAST: SceneEvent = { kind: "blast", style: "fire", x: 0, y: 0, radius: 40 };

const ticks = (count: number, eventsAt: (step: number) => SceneEvent[]) =>
  replayOf({
    scene: [FLOOR, tank(0), tank(1)],
    steps: Array.from({ length: count }, (_, step) => ({
      beats: [{ seconds: 0.02, events: eventsAt(step) }],
    })),
  });

test("a ray stops at a wall or an obstacle, and crosses water, holes and bases", () => {
  const grid = new Grid({ id: 0, kind: "tiles", x: 100, y: 0, cell: 10, rows: ["3....", "~....", ".O@.#"] });
  const reach = (degrees: number) => Math.round(grid.reach(105, 5, radians(degrees), 99));
  assert.deepEqual([0, 90, 45, 180].map(reach), [35, 15, 99, 99]);
});

test("chatter at every step does not crowd out a blast, and a run of hits adds up", () => {
  const radio: SceneEvent = { kind: "radio", channel: 0, heard_by: [1], seat: 0 };
  const hit: SceneEvent = { kind: "hit", target: 1, damage: 2, absorbed: false };
  const replay = ticks(60, (step) => [
    ...Array(30).fill(radio),
    ...(step === 0 ? [BLAST] : step < 6 ? [hit] : []),
  ]);
  const { effects } = momentAt(replay, { step: 40, seconds: 0 }, null);
  assert.deepEqual(
    effects.map(({ event }) => event),
    [BLAST, { ...hit, damage: 10 }, radio],
  );
});

test("the last step's blast plays out before the end", () => {
  const { effects } = momentAt(
    ticks(9, (step) => (step === 8 ? [BLAST] : [])),
    { step: 9, seconds: 0 },
    null,
  );
  assert.deepEqual(
    effects.map(({ age }) => age),
    [FINALE_SECONDS],
  );
});

test("a track does not show where a sprite was while it was hidden", () => {
  const steps = Array.from({ length: 20 }, (_, step) => ({
    beats: [{ seconds: 0.2, set: [tank(1, { x: step + 1, seen_by: step < 16 ? [1] : [0, 1] })] }],
  }));
  const replay = replayOf({ scene: [FLOOR], steps });
  const oldest = (watcher: number) =>
    momentAt(replay, { step: 19, seconds: 0 }, watcher).tracks.get(1)?.at(-1)?.[0];
  assert.deepEqual([oldest(0), oldest(1)], [17, 10]);
});

test("the camera closes in on the seat that it follows, and keeps it in the middle", () => {
  const camera = new Camera();
  camera.fit(FLOOR, 800, 600);
  camera.follow(3);
  for (const x of [300, 700]) {
    camera.track(new Map([[3, { x, y: 400, size: 1 }]]));
    assert.deepEqual([camera.lens.x(x), camera.lens.y(400)].map(Math.round), [400, 300]);
  }
  assert.ok(camera.lens.scale > 20);
});
