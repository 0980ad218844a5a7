import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NAMED_COLORS } from "../../viewer/paint/palette.ts";
import { click, exported, fight, folder, open, patches, press, serve, stepsOf, write } from "./harness.ts";

const NAME = "<img src=x onerror=alert(1)>";
const BOT = `
turns = 0

def act(obs):
    global turns
    turns += 1
    print(f"</script><script>alert({turns})</script>")
    if turns == 3:
        raise ValueError("<b>broken</b>")
    draw = [{"kind": "circle", "x": 100, "y": 50, "radius": 10, "color": "purple"}] if turns == 1 else []
    if turns == 4:
        print("\\n".join(["flood"] * 5000))
        far = 1e15
        draw = [
            {"kind": "line", "points": [[-far, 55], [far, 55]], "color": "green"},
            {"kind": "circle", "x": far, "y": 0, "radius": far},
            {"kind": "rect", "x": far, "y": -far, "width": -far / 2, "height": far},
            {"kind": "text", "x": 100, "y": 70, "text": "W" * 20000},
        ]
    return {"angle": 60, "power": 1.5 if turns == 2 else 0.2, "log": f"turn {turns}", "draw": draw}
`;

const settings = ["--set", 'map="ridge"', "--no-timeout", "--log-dir", "logs"];
fight("seats.replay", write(`${NAME}.py`, BOT), "house:idle", ...settings);
const url = await serve("watch", "seats.replay");

const steps = stepsOf("seats.replay");
const turns: number[] = steps.filter(({ inputs }) => inputs[0].seat === 0).map(({ step }) => step);
const [drawing = 0, corrected = 0, crashing = 0, flooding = 0] = turns;

test("a seat's view loses the enemy behind a ridge, and the wind", async (t) => {
  const { page } = await open(t, `${url}#step=0`);
  // Only a tank's tag has a solid patch of its seat's colour.
  const shown = async () => ({
    left: (await patches(page, NAMED_COLORS.blue, 3)) > 0,
    right: (await patches(page, NAMED_COLORS.orange, 3)) > 0,
    wind: await page.locator(".headline").getByText("Wind").isVisible(),
  });
  assert.deepEqual(await shown(), { left: true, right: true, wind: true });
  await click(page, /^Seat 0/);
  assert.deepEqual(await shown(), { left: true, right: false, wind: false });
  await click(page, /^Seat 1/);
  assert.deepEqual(await shown(), { left: false, right: true, wind: false });
  await click(page, "Spectator");
  assert.deepEqual(await shown(), { left: true, right: true, wind: true });
});

test("a seat's log and action are those of the step, as the log file numbers it", async (t) => {
  const { page } = await open(t, `${url}#step=${corrected}&seat=0`);
  const file = readFileSync(join(folder, "logs/seat-0.log"), "utf8").split("\n");
  const log = (await page.locator(".log").textContent())?.split("\n") ?? [];
  assert.ok(log.includes(`${corrected}: turn 2`));
  assert.deepEqual(
    log.filter((line) => !file.includes(line)),
    [],
  );
  assert.match((await page.getByRole("region", { name: "Action" }).textContent()) ?? "", /power1\.5/);

  await page.getByRole("slider").fill(String(corrected + 1));
  await page.getByText(`Step ${corrected}, its most recent turn`).waitFor();
  assert.deepEqual((await page.locator(".log").textContent())?.split("\n"), log);
});

test("drawings show only to their seat and its followers, and only until its next turn", async (t) => {
  const { page } = await open(t, `${url}#step=${drawing}&seat=0`);
  assert.ok((await patches(page, NAMED_COLORS.purple)) > 50);
  for (const other of [/^Seat 1/, "Spectator"]) {
    await click(page, other);
    assert.equal(await patches(page, NAMED_COLORS.purple), 0);
  }
  await press(page, "l", "-", "-");
  assert.ok((await patches(page, NAMED_COLORS.purple)) > 50);
  await press(page, "0");
  await page.getByRole("slider").fill(String(corrected));
  await click(page, /^Seat 0/);
  assert.equal(await patches(page, NAMED_COLORS.purple), 0);
});

test("spectators see corrections and faults, and the seat sees why", async (t) => {
  const { page } = await open(t, `${url}#step=${corrected}`);
  const notices = page.getByRole("list", { name: "Faults and corrections" });
  await notices.getByText(`correction at step ${corrected}: power 1.5`).waitFor();
  await page.getByRole("slider").fill(String(crashing));
  await notices.getByText(`fault at step ${crashing}: crash`).waitFor();
  await click(page, /^Seat 0/);
  assert.match((await page.locator(".detail").textContent()) ?? "", /ValueError: <b>broken<\/b>/);
  await press(page, "End");
  await page.getByRole("region", { name: "Result" }).getByText("1 fault (crash), 1 correction").waitFor();
});

test("a bot that fails at start-up is marked for the whole match", async (t) => {
  fight("stillborn.replay", write("stillborn.py", "raise SystemExit(3)"), "house:rookie");
  const { page } = await open(t, `${exported("stillborn.replay")}#step=9`);
  await page.getByRole("region", { name: "Seat 0" }).getByText("At start-up: crash").waitFor();
});

test("names and logs are text, served or exported", async (t) => {
  for (const address of [url, exported("seats.replay")]) {
    const { page } = await open(t, `${address}#step=${drawing}&seat=0`);
    assert.equal(await page.getByRole("region", { name: "Seat 0" }).locator(".name").textContent(), NAME);
    assert.ok((await page.locator(".log").textContent())?.includes("</script><script>alert(1)</script>"));
    await press(page, "End");
    assert.ok((await page.getByRole("region", { name: "Result" }).textContent())?.includes(NAME));
    assert.equal(await page.locator("img, script").count(), 0);
  }
});

test("a flood of log lines and huge drawings leave the page as it was", async (t) => {
  const { page } = await open(t, `${url}#step=${drawing}&seat=0`);
  const layout = () =>
    Promise.all([".picture", ".transport"].map((part) => page.locator(part).boundingBox()));
  const before = await layout();
  await page.getByRole("slider").fill(String(flooding));
  await page.getByText("4 shapes").waitFor();
  assert.ok(((await page.locator(".log").textContent()) ?? "").split("\n").length > 1000);
  assert.ok((await patches(page, NAMED_COLORS.green)) > 500);
  assert.deepEqual(await layout(), before);
});

test("a public replay says that it has no logs", async (t) => {
  const { page } = await open(t, `${exported("seats.replay", "--public")}#step=${drawing}&seat=0`);
  await page.getByText("This replay has no logs.").waitFor();
});
