import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { NAMED_COLORS } from "../../viewer/paint/palette.ts";
import type { Item } from "../../viewer/replay/scene.ts";
import { drive, pack, STAGE, tank } from "../made-up.ts";
import { currentStep, exported, fight, open, patches, press, write } from "./harness.ts";

fight("any.replay", "house:idle", "house:idle");
const html = readFileSync(new URL(exported("any.replay")), "utf8");

/** The real page, with other data in it. */
function pageWith(name: string, data: string): string {
  const page = html.replace(/(?<=type="application\/json">).*?(?=<\/script>)/s, () => data);
  return pathToFileURL(write(`${name}.html`, page)).href;
}

const showing = (name: string, replay: unknown) => pageWith(name, JSON.stringify({ replay, menu: null }));

test("data that is cut short or empty gives a message", async (t) => {
  for (const url of [pageWith("cut", '{"replay":{"hea'), showing("empty", {})]) {
    const { page } = await open(t, url);
    assert.match((await page.getByRole("alert").textContent()) ?? "", /cannot be shown./);
  }
});

test("a damaged block gives a message when it is reached", async (t) => {
  const replay = pack(drive(8));
  replay.blocks[1] = { index: 4, data: btoa("not zstd") };
  const { page, problems } = await open(t, `${showing("damaged", replay)}#step=1`);
  assert.equal(await currentStep(page), 1);
  await press(page, "End");
  await page.getByRole("alert").getByText("the block at step 4 cannot be read").waitFor();
  await press(page, "ArrowLeft");
  assert.equal(problems.splice(0).length, 1, "the viewer stops at its first failure");
});

test("a buried tank can be found", async (t) => {
  const scene: Item[] = [STAGE, tank(0), { id: 5, kind: "terrain", heights: Array(201).fill(40) }];
  const { page } = await open(t, showing("buried", pack({ scene, steps: [] })));
  assert.ok((await patches(page, NAMED_COLORS.blue, 3)) > 0);
});

test("a long top view with 64 seats, long names and unknown shapes can be watched", async (t) => {
  const seats = Array.from({ length: 64 }, (_, team) => ({ name: `robot ${team} `.repeat(200), team }));
  const dot = (x: number): Item => ({
    id: 1,
    kind: "circle",
    x,
    y: 500,
    radius: 40,
    seat: 0,
    color: "purple",
  });
  const unknown = { id: 2, kind: "hologram" } as unknown as Item;
  const replay = pack({
    scene: [{ id: 0, kind: "stage", width: 1000, height: 1000, view: "top" }, unknown],
    steps: Array.from({ length: 15_000 }, (_, step) => ({
      beats: [{ seconds: 0.05, set: [dot(step % 1000)] }],
    })),
    blockSteps: 256,
    header: { seats },
  });
  const { page } = await open(t, `${showing("crowd", replay)}#step=14500&seat=63`, { deviceScaleFactor: 2 });
  assert.equal(await currentStep(page), 14_500);
  assert.equal(
    await page.getByLabel("Point of view").evaluate((list: HTMLSelectElement) => list.selectedIndex),
    64,
  );
  assert.ok((await patches(page, NAMED_COLORS.purple)) > 50);
  assert.equal(await page.evaluate(() => document.body.scrollWidth), page.viewportSize()?.width);
});
