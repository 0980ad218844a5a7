import assert from "node:assert/strict";
import { test } from "node:test";
import { latestTurn, recentTroubles } from "../../viewer/replay/journal.ts";
import { SavedReplay } from "../../viewer/replay/saved.ts";
import { changeScene, heightAt } from "../../viewer/replay/scene.ts";
import { drive, pack, replayOf, STAGE, section, tank } from "../made-up.ts";

test("every step, and the end, starts from the scene that the steps before it left", () => {
  const replay = replayOf(drive(40));
  for (const step of [40, 0, 17, 3, 4, 39, 8, 12, 20, 24, 28, 32, 0]) {
    assert.deepEqual(replay.step(step).before, [STAGE, tank(0, { x: step })]);
  }
});

test("a seek expands only the block that it needs, and a damaged one is named", () => {
  const packed = pack(drive(12));
  packed.blocks[1] = { index: 4, data: btoa("not zstd") };
  const replay = new SavedReplay(packed);
  assert.equal(replay.step(9).seconds, 1);
  assert.throws(() => replay.step(5), /the block at step 4 cannot be read/);
});

test("a short block of countless large scenes is refused", () => {
  const scene = Array.from({ length: 12_000 }, (_, seat) => tank(seat));
  const packed = pack({ scene, steps: [] });
  const beats = Array(12_000).fill({ seconds: 1, remove: [0] });
  packed.blocks[0] = section(0, { keyframe: scene, steps: [{ beats }] });
  assert.throws(() => new SavedReplay(packed), /the block at step 0 has too many scenes/);
});

test("a replay that stops short says which step is missing", () => {
  const packed = pack(drive(12));
  packed.blocks.pop();
  assert.throws(() => new SavedReplay(packed).step(9), /step 9 is missing/);
});

test("the clock does not jump between blocks of different pace", () => {
  const replay = replayOf({
    blockSteps: 2,
    steps: [1, 3, 9, 1, 2].map((seconds) => ({ beats: [{ seconds }] })),
  });
  for (let step = 0; step < replay.length; step++) {
    const end = replay.clock({ step, seconds: replay.step(step).seconds });
    assert.equal(end, replay.clock({ step: step + 1, seconds: 0 }));
    assert.ok(end > replay.clock({ step, seconds: 0 }));
  }
});

test("a changed scene stays in order of id", () => {
  assert.deepEqual(changeScene([STAGE, tank(1), tank(2)], [tank(0)], [3]), [STAGE, tank(0), tank(1)]);
});

test("the ground runs straight between columns, and level beyond them", () => {
  assert.deepEqual(
    [-5, 0.25, 1, 9].map((x) => heightAt([10, 20], x)),
    [10, 12.5, 20, 20],
  );
});

const alternating = (steps: number) =>
  Array.from({ length: steps }, (_, step) => ({
    inputs: [{ seat: step % 2, action: step }],
    beats: [{ seconds: 2 }],
  }));

test("a seat that waits shows its most recent turn, and never an older turn's log", () => {
  const replay = replayOf({ steps: alternating(6), notes: [[{ step: 2, log: ["two"] }]] });
  const turn = (seat: number, step: number) => {
    const found = latestTurn(replay, seat, step);
    return found && [found.step, found.input?.action, found.page?.log];
  };
  assert.deepEqual(turn(0, 2), [2, 2, ["two"]]);
  assert.deepEqual(turn(0, 3), [2, 2, ["two"]]);
  assert.deepEqual(turn(0, 4), [4, 4, undefined]);
  assert.deepEqual(turn(1, 6), [5, 5, undefined]);
  assert.equal(turn(1, 0), undefined);
});

test("a long-dead seat's last words are found without reading every block", () => {
  const packed = pack({ ...drive(1000), blockSteps: 100, notes: [[{ step: 3, log: ["last words"] }]] });
  packed.blocks[4] = { index: 400, data: "" };
  assert.deepEqual(latestTurn(new SavedReplay(packed), 0, 999)?.page?.log, ["last words"]);
});

test("troubles at start-up show at step 0, and every trouble lingers for a moment", () => {
  const steps = [{ inputs: [{ seat: 0, fault: "timeout" }], beats: [{ seconds: 2 }] }, ...alternating(3)];
  const replay = replayOf({ steps, header: { openings: [{ seat: 1, corrections: ["too heavy"] }] } });
  const shown = (step: number) =>
    recentTroubles(replay, { step, seconds: 0 }).map((each) => [each.step, each.text]);
  const both = [
    ["start-up", "too heavy"],
    [0, "timeout"],
  ];
  assert.deepEqual([shown(0), shown(1), shown(2)], [both, both, []]);
  assert.equal(latestTurn(replay, 1, 0)?.troubles[0]?.text, "too heavy");
});
