import assert from "node:assert/strict";
import { test } from "node:test";
import { Programme } from "../../viewer/live/programme.ts";
import { Tape } from "../../viewer/live/tape.ts";
import { randomStream } from "../../viewer/math.ts";
import { momentAt } from "../../viewer/play/moment.ts";
import { CUSHION_SECONDS, Player } from "../../viewer/play/player.ts";
import { STAGE, tank } from "../made-up.ts";

const TICK = 0.05;
const header = () => ({ game: "test", title: "Test", seats: [{ name: "one", team: 0 }] });
const keyframe = (step: number) => ({ type: "keyframe", step, items: [STAGE, tank(0, { x: step })] });
const steps = (first: number, count: number) => ({
  type: "steps",
  first,
  steps: Array.from({ length: count }, (_, index) => ({
    beats: [{ seconds: TICK, set: [tank(0, { x: first + index + 1 })] }],
  })),
});

function record(tape: Tape, first: number, count: number, withKeyframe = true): Tape {
  if (withKeyframe) tape.addKeyframe(first, JSON.stringify(keyframe(first)));
  tape.addSteps(first, steps(first, count).steps, JSON.stringify(steps(first, count)));
  return tape;
}

test("steps that arrive unevenly play without a stall, just behind the edge", () => {
  const tape = record(new Tape("a", header()), 0, 1);
  const player = new Player(tape);
  player.play();
  const random = randomStream(1);
  let [due, clock] = [TICK, 0];
  for (let frame = 0; frame < 60 * 60; frame++) {
    while (due <= frame / 60) {
      record(tape, tape.length, 1, tape.length % 256 === 0);
      due = tape.length * TICK + random() * 0.12;
    }
    player.advance(1 / 60);
    const rate = (tape.clock(player.position) - clock) * 60;
    clock = tape.clock(player.position);
    if (frame < 180) continue;
    assert.ok(rate > 0.8 && rate < 1.2, `frame ${frame} ran at ${rate}`);
    assert.ok(player.atEdge && tape.seconds - clock < 2 * CUSHION_SECONDS);
  }
});

test("a match that arrives at once plays at its own pace, until one goes to the edge", () => {
  const tape = record(new Tape("a", header()), 0, 1000);
  const player = new Player(tape);
  player.play();
  player.advance(1.01);
  assert.deepEqual([player.position.step, player.atEdge], [20, false]);
  player.goToEdge();
  player.advance(10);
  assert.deepEqual(
    [player.position.step, player.playing, player.moving, player.ended],
    [1000, true, false, false],
  );
  tape.close();
  player.advance(0);
  assert.deepEqual([player.playing, player.ended], [false, true]);
});

test("playing and seeking pass over a gap", () => {
  const tape = record(record(new Tape("a", header()), 10, 5), 100, 100);
  const player = new Player(tape);
  player.play();
  player.advance(6.5 * TICK);
  assert.equal(player.position.step, 101);
  assert.deepEqual(momentAt(tape, { step: 101, seconds: 0 }, null).bodies.get(0), tank(0, { x: 101 }));
  const landings = [99, 15, 0].map((step) => {
    player.seek(step);
    return player.position.step;
  });
  assert.deepEqual(landings, [14, 100, 10]);
});

test("a long match loses its oldest steps, and the playhead moves off them", () => {
  const reel = JSON.stringify(steps(1000, 100)).length;
  const tape = record(new Tape("a", header(), 3.5 * reel), 0, 100);
  const player = new Player(tape);
  for (let first = 100; first < 5000; first += 100) record(tape, first, 100);
  player.advance(0);
  assert.deepEqual([tape.start, tape.length, player.position.step], [4700, 5000, 4700]);
});

function programmeOf(...messages: object[]): Programme {
  const programme = new Programme();
  for (const message of messages) programme.hear(JSON.stringify(message), 0);
  return programme;
}
const match = (id: string) => ({ type: "match", id, header: header() });

test("a match that is introduced again goes on, and one with another id ends it", () => {
  const programme = programmeOf(match("a"), keyframe(0), steps(0, 5));
  programme.moveOn(0);
  const hear = (...messages: object[]) => {
    for (const message of messages) programme.hear(JSON.stringify(message), 0);
    return [programme.shown?.length, programme.shown?.open, programme.next?.id];
  };
  assert.deepEqual(hear(match("a"), keyframe(9), steps(9, 2), { type: "novelty" }), [11, true, undefined]);
  assert.deepEqual(hear(match("b"), keyframe(50), steps(50, 2)), [11, false, "b"]);
  assert.deepEqual(hear(match("c"), keyframe(0)), [11, false, "c"]);
});

test("only a match that keeps real time is joined at its edge", () => {
  const after = (seconds: number) => programmeOf(match("a"), keyframe(0), steps(0, 100)).moveOn(seconds);
  assert.deepEqual([after(100 * TICK), after(10 * TICK)], [true, false]);
});

test("a spectator who is left behind a real-time match catches up, unless they chose to be", () => {
  const programme = programmeOf(match("a"), keyframe(0), steps(0, 100));
  programme.moveOn(0);
  const tape = programme.shown as Tape;
  const arrive = (now: number, count: number) => {
    programme.hear(JSON.stringify(steps(tape.length, count)), now);
    return programme.keepsRealTime;
  };
  assert.deepEqual([arrive(2, 2 / TICK), arrive(4, 20 / TICK), arrive(6, 2 / TICK)], [false, false, true]);

  const player = new Player(tape);
  player.play();
  player.catchUp();
  assert.ok(player.atEdge);
  player.seek(5);
  player.play();
  player.catchUp();
  assert.equal(player.position.step, 5);
});
