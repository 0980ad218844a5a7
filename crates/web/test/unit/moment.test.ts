import assert from "node:assert/strict";
import { test } from "node:test";
import { LINGER_SECONDS } from "../../viewer/play/effects.ts";
import { momentAt } from "../../viewer/play/moment.ts";
import { blend, turnOverTheTop, turnShortWay } from "../../viewer/play/tween.ts";
import type { Item, SceneEvent } from "../../viewer/replay/scene.ts";
import { drive, replayOf, STAGE, tank } from "../made-up.ts";

const SHOT: SceneEvent = { kind: "shot", projectile: "shell", path: [[0, 0]], from: 0, to: 1, seat: 1 };

test("a hull turns the short way, and a side-view gun swings over the top", () => {
  assert.equal(turnShortWay(350, 10, 0.5), 360);
  assert.equal(turnShortWay(-170, 170, 0.5), -180);
  assert.equal(turnOverTheTop(-10, -170, 0.5), 90);
  const [half] = blend([tank(0, { turret: 0 })], [tank(0, { turret: 180 })], 0.5);
  assert.deepEqual(half?.item, tank(0, { turret: 90 }));
});

test("an item that keeps its id moves, and the others fade", () => {
  const ground = (...heights: number[]): Item => ({ id: 0, kind: "terrain", heights });
  assert.deepEqual(blend([ground(8, 8), tank(0)], [ground(8, 0), tank(1)], 0.25), [
    { item: ground(8, 6), opacity: 1 },
    { item: tank(0), opacity: 0.75 },
    { item: tank(1), opacity: 0.25 },
  ]);
});

test("position k shows the scene before step k", () => {
  const replay = replayOf(drive(6));
  const body = (step: number, seconds: number) => momentAt(replay, { step, seconds }, null).items[1]?.item;
  assert.deepEqual(
    [body(4, 0), body(4, 0.5), body(6, 0)],
    [4, 4.5, 6].map((x) => tank(0, { x })),
  );
});

test("spectators see everything but beliefs, and a seat sees only its share", () => {
  const scene = [STAGE, tank(0), tank(1, { seen_by: [1] }), tank(1, { id: 9, seen_by: [0], belief: true })];
  const replay = replayOf({ scene, steps: [] });
  const ids = (watcher: number | null) =>
    momentAt(replay, { step: 0, seconds: 0 }, watcher).items.map(({ item }) => item.id);
  assert.deepEqual(
    [ids(null), ids(0), ids(1)],
    [
      [0, 1, 2],
      [0, 1, 9],
      [0, 1, 2],
    ],
  );
});

test("a sprite that drives out of sight fades where it was last seen", () => {
  const steps = [{ beats: [{ seconds: 1, set: [tank(1, { x: 90, seen_by: [1] })] }] }];
  const moment = momentAt(replayOf({ scene: [STAGE, tank(1)], steps }), { step: 0, seconds: 0.5 }, 0);
  assert.deepEqual(moment.items[1], { item: tank(1), opacity: 0.5 });
});

test("no effect gives away a hidden sprite", () => {
  const events: SceneEvent[] = [
    SHOT,
    { ...SHOT, projectile: "heavy", seen_by: [0], belief: true },
    { kind: "hit", target: 1, damage: 5, absorbed: false },
    { kind: "destroyed", target: 1 },
  ];
  const scene = [STAGE, tank(1, { seen_by: [1] }), tank(1, { id: 9, seen_by: [0], belief: true })];
  const replay = replayOf({ scene, steps: [{ beats: [{ seconds: 1, events }] }] });
  const seen = (watcher: number | null) =>
    momentAt(replay, { step: 0, seconds: 0.5 }, watcher).effects.map(({ event, anchor }) => [
      event,
      anchor?.id,
    ]);
  assert.deepEqual(
    seen(null),
    [0, 2, 3].map((index) => [events[index], 2]),
  );
  assert.deepEqual(
    seen(0),
    [1, 2, 3].map((index) => [events[index], undefined]),
  );
});

test("an effect lingers into later steps and blocks, until it is old or a banner clears it", () => {
  const ages = (later: SceneEvent[], step: number) => {
    const beats = [[], [], [], [SHOT], later, ...Array(20).fill([])];
    const replay = replayOf({ steps: beats.map((events) => ({ beats: [{ seconds: 1, events }] })) });
    const { effects } = momentAt(replay, { step, seconds: 0 }, null);
    return effects.filter(({ event }) => event.kind === "shot").map(({ age }) => age);
  };
  assert.deepEqual([ages([], 3), ages([], 6), ages([], 5 + LINGER_SECONDS)], [[], [3], []]);
  assert.deepEqual(ages([{ kind: "banner", text: "Round 2" }], 6), []);
});
