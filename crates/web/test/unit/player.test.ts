import assert from "node:assert/strict";
import { test } from "node:test";
import { formatLink, parseLink } from "../../viewer/play/link.ts";
import { Player } from "../../viewer/play/player.ts";
import { FINALE_SECONDS } from "../../viewer/replay/replay.ts";
import { drive, replayOf } from "../made-up.ts";

const playerOf = (steps: number) => new Player(replayOf(drive(steps)));

test("playback crosses steps and blocks at its speed, stops at the end, and then starts over", () => {
  const player = playerOf(10);
  player.play();
  player.changeSpeed(2);
  player.advance(1.375);
  assert.deepEqual(player.position, { step: 5, seconds: 0.5 });
  player.advance(100);
  assert.deepEqual([player.position, player.moving], [{ step: 10, seconds: 0 }, false]);
  player.toggle();
  assert.deepEqual([player.position.step, player.playing], [0, true]);
});

test("stepping forward plays one step, and quick presses each count", () => {
  const player = playerOf(10);
  player.stepForward();
  player.advance(0.5);
  assert.deepEqual(player.position, { step: 0, seconds: 0.5 });
  player.stepForward();
  player.stepForward();
  player.advance(100);
  assert.deepEqual([player.position, player.moving], [{ step: 3, seconds: 0 }, false]);
});

test("stepping back first returns to the start of a step under way", () => {
  const player = playerOf(10);
  player.play();
  player.advance(1.5);
  const positions = [1, 2, 3].map(() => {
    player.stepBack();
    return player.position;
  });
  assert.deepEqual(
    positions,
    [1, 0, 0].map((step) => ({ step, seconds: 0 })),
  );
});

test("a match of no steps, or of steps with no beats, comes to an end", () => {
  for (const steps of [[], [{}, {}]]) {
    const player = new Player(replayOf({ steps }));
    player.play();
    player.advance(FINALE_SECONDS + 1);
    assert.deepEqual([player.ended, player.moving], [true, false]);
  }
});

test("a link is read as it was written, and nonsense in one is left out", () => {
  assert.equal(formatLink({ step: 12, watcher: 1, followed: null }), "#step=12&seat=1");
  for (const link of [
    { step: 0, watcher: 0, followed: 0 },
    { step: 12, watcher: null, followed: 1 },
  ]) {
    assert.deepEqual(parseLink(formatLink(link), 2), link);
  }
  for (const hash of ["", "#step=&seat=", "#step=-1&seat=2&follow=2", "#step=1e3&seat=x"]) {
    assert.deepEqual(parseLink(hash, 2), { step: null, watcher: null, followed: null });
  }
});
