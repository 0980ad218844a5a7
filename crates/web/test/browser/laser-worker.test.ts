// The Worker starter, unchanged, acts alike in Botyard's sandbox and in Chromium.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { botyard, folder, open, write } from "./harness.ts";

const STARTER = readFileSync(new URL("../../../../games/laser/starters/worker.js", import.meta.url), "utf8");
const TILE = 32;

/** Logs each message on its way to the starter. A tile's cells are all alike, so one stands for them. */
const SPY = `
importScripts("worker.js");
const starter = onmessage;
onmessage = (event) => {
  const { cells, ...message } = event.data;
  for (let y = 0; cells && y < message.height; y += ${TILE}) {
    for (let x = 0; x < message.width; x += ${TILE}) (message.tiles ??= []).push(cells[y * message.width + x]);
  }
  console.log(JSON.stringify(message));
  starter(event);
};`;

function duel(bot: string, seed: number) {
  // Logging costs fuel, and must not cost the spy a tick.
  const flags = [`--seed=${seed}`, "--set=work_per_tick=1000000000", "--set=max_ticks=600"];
  botyard("fight", "laser", bot, "house:rookie", ...flags, "--replay=duel", "--log-dir=.");
  const lines = (text: string) => text.split("\n").filter(Boolean);
  const [header, ...steps] = lines(botyard("replay", "export", "duel")).map((line) => JSON.parse(line));
  const inputs = steps.flatMap((step) => step.inputs).filter((input) => input.seat === 0);
  return {
    posted: [
      { type: "configure", ...header.openings[0].setup },
      ...inputs.map(({ action }) => ({ type: "desired_action", ...action })),
    ],
    logged: lines(readFileSync(join(folder, "seat-0.log"), "utf8")).map((line) => line.replace(/^\d+: /, "")),
  };
}

test("a Worker starter gives the same actions in Chromium", async (t) => {
  mkdirSync(join(folder, "spy"));
  write("spy/bot.js", SPY);
  write("spy/worker.js", STARTER);
  const { page } = await open(t, "about:blank");
  let [patches, shots] = [0, 0];
  for (const seed of [1, 2, 3]) {
    const { posted } = duel("spy/worker.js", seed);
    const messages = duel("spy", seed).logged.map((line) => JSON.parse(line));
    const inChromium = await page.evaluate(
      ({ source, messages, tile }) =>
        new Promise((done, fail) => {
          const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
          const questions = messages.filter(({ type }) => type !== "update_map").length;
          const replies: unknown[] = [];
          worker.addEventListener("error", (error) => fail(new Error(error.message)));
          worker.addEventListener("message", ({ data }) => replies.push(data) === questions && done(replies));
          for (const { tiles, ...message } of messages) {
            const { width, height } = message;
            if (tiles) {
              message.cells = new Int32Array(width * height).map(
                (_, at) =>
                  tiles[Math.floor(at / width / tile) * (width / tile) + Math.floor((at % width) / tile)],
              );
            }
            worker.postMessage(message);
          }
        }),
      { source: STARTER, messages, tile: TILE },
    );
    // JSON has no negative zero.
    assert.deepEqual(JSON.parse(JSON.stringify(inChromium)), JSON.parse(JSON.stringify(posted)));
    patches += messages.filter(({ type, width }) => type === "update_map" && width === TILE).length;
    shots += posted.filter(({ fire }) => fire).length;
  }
  assert.ok(patches > 0 && shots > 0, `${patches} patches of the map, and ${shots} shots`);
});
