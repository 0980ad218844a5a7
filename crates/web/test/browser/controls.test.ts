import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  click,
  currentStep,
  exported,
  fight,
  open,
  picture,
  press,
  reachStep,
  serve,
  settle,
} from "./harness.ts";

const result = fight("duel.replay", "house:champion", "house:veteran");
const url = await serve("watch", "duel.replay");

test("a match plays by itself to its result, and can be watched again", async (t) => {
  const { page } = await open(t, url);
  await page.getByLabel("Speed").selectOption("16");
  const card = page.getByRole("region", { name: "Result" });
  await card.waitFor();
  assert.equal(await currentStep(page), result.steps);
  const [winner] = result.bots.filter(({ rank }: { rank: number }) => rank === 1);
  assert.equal(await card.getByRole("heading").textContent(), `${winner.name} wins`);
  assert.deepEqual(await card.locator("tbody tr").first().locator("td").allTextContents(), [
    "1",
    `${winner.score}`,
  ]);

  await page.getByLabel("Speed").selectOption("0.25");
  await click(page, "Watch again");
  assert.ok(await card.isHidden());
  assert.ok(await button(page, "Pause").isVisible());
});

test("a link opens paused at its step, and nothing is drawn until something changes", async (t) => {
  const { page } = await open(t, `${url}#step=5`);
  assert.equal(await currentStep(page), 5);
  const painted = await picture(page);
  await page
    .locator(".picture")
    .evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")?.clearRect(0, 0, 9, 9));
  for (let frames = 0; frames < 5; frames++) await settle(page);
  assert.notEqual(await picture(page), painted, "the hole was painted over");

  await click(page, "Play");
  await reachStep(page, 6);
  await click(page, "Pause");
  assert.equal(await picture(page), await picture(page));
});

test("a step looks the same however it is reached", async (t) => {
  const { page } = await open(t, `${url}#step=4`);
  const four = await picture(page);
  await click(page, "Step forward");
  await reachStep(page, 5);
  const five = await picture(page);
  assert.notEqual(five, four);
  assert.equal(await currentStep(page), 5);

  await click(page, "Step back");
  assert.equal(await picture(page), four);
  await page.getByRole("slider").fill(String(result.steps - 1));
  assert.equal(await currentStep(page), result.steps - 1);
  await page.evaluate(() => location.assign("#step=5"));
  await page.getByText(`Step 5 / ${result.steps}`).waitFor();
  assert.equal(await picture(page), five);
});

test("a click on the timeline seeks", async (t) => {
  const { page } = await open(t, `${url}#step=0`);
  await page.getByRole("slider").click();
  assert.ok(Math.abs((await currentStep(page)) - result.steps / 2) <= 1);
});

test("the keyboard does what the buttons do", async (t) => {
  const { page } = await open(t, `${url}#step=0`, { reducedMotion: "reduce" });
  const after = async (...keys: string[]) => {
    await press(page, ...keys);
    return currentStep(page);
  };
  assert.equal(await after("ArrowRight", "ArrowRight", "ArrowLeft"), 1);
  assert.equal(await after("Shift+ArrowRight"), 11);
  assert.equal(await after("End"), result.steps);
  const lastMark = await after("[");
  const [data = ""] = (await (await fetch(url)).text()).match(/(?<=type="application\/json">)[^<]*/) ?? [];
  const { marks } = JSON.parse(data).replay.header;
  assert.equal(lastMark, marks.at(-1).step);
  assert.equal(await after("Home"), 0);

  await press(page, "ArrowDown", "ArrowDown", "v", "Space");
  assert.equal(await page.getByLabel("Speed").inputValue(), "0.25");
  assert.equal(await button(page, /^Seat 0/).getAttribute("aria-pressed"), "true");
  assert.ok(await button(page, "Pause").isVisible());

  await press(page, "?");
  assert.ok(await page.getByRole("dialog", { name: "Controls" }).isVisible());
  await press(page, "Escape", "f");
  await page.waitForFunction(() => document.fullscreenElement && !document.querySelector("dialog[open]"));
});

test("the picture zooms, pans and resets", async (t) => {
  const { page } = await open(t, `${url}#step=3`);
  const seen = [await picture(page)];
  await page.mouse.move(550, 400);
  await page.mouse.wheel(0, -400);
  await button(page, "Reset the view").waitFor();
  seen.push(await picture(page));
  await page.mouse.down();
  await page.mouse.move(400, 420);
  await page.mouse.up();
  seen.push(await picture(page));
  await press(page, "+");
  seen.push(await picture(page));
  assert.equal(new Set(seen).size, 4);
  await click(page, "Reset the view");
  assert.equal(await picture(page), seen[0]);
});

test("a phone gets a sharp picture, every control, and a pinch", async (t) => {
  for (const viewport of [
    { width: 360, height: 740 },
    { width: 740, height: 360 },
  ]) {
    const phone = { viewport, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
    const { page } = await open(t, `${url}#step=3`, phone);
    assert.equal(await page.locator(".picture").getAttribute("width"), String(2 * viewport.width));
    for (const control of await page.locator("button:visible, select, input").all()) {
      const { x = -1, y = -1, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
    }
    const touch = await page.context().newCDPSession(page);
    const fingers = (gap: number) =>
      [-gap, gap].map((dx, id) => ({ x: 180 + dx, y: viewport.height * 0.6, id }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await button(page, "Reset the view").waitFor();
  }
});

test("a link is copied with the async clipboard, and without it", async (t) => {
  const { page } = await open(t, `${url}#step=3&seat=1`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const clipboard = await page.evaluateHandle(() => navigator.clipboard);
  for (const step of [2, 1]) {
    await press(page, "ArrowLeft");
    await click(page, "Copy a link to this step");
    assert.equal(await clipboard.evaluate((real) => real.readText()), `${url}#step=${step}&seat=1`);
    await page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  }
});

test("an exported file shows the same match, with no request", async (t) => {
  const file = exported("duel.replay");
  const { page, requests } = await open(t, `${file}#step=5`);
  assert.equal(await picture(page), await picture((await open(t, `${url}#step=5`)).page));
  assert.deepEqual(
    requests.filter((request) => !request.startsWith("data:")),
    [file],
  );
  assert.equal(await page.getByRole("link").count(), 0);
});
