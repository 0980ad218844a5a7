// The games that are seen from above, as the real binary records them.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { NAMED_COLORS, PAPER, teamColor } from "../../viewer/paint/palette.ts";
import { CRATE_COLOR } from "../../viewer/paint/parcels.ts";
import { WATER_COLOR } from "../../viewer/paint/tiles.ts";
import {
  button,
  click,
  currentStep,
  exported,
  open,
  patches,
  picture,
  play,
  press,
  reachStep,
  stepsOf,
  write,
} from "./harness.ts";

async function assertPanelsFit(page: Page, seats: number): Promise<void> {
  const fitting = await page.locator(".panel").evaluateAll((panels) => {
    const arena = document.querySelector(".arena")?.getBoundingClientRect() as DOMRect;
    const boxes = panels.map((panel) => panel.getBoundingClientRect());
    return boxes.filter(
      ({ top, bottom, height }) => height > 10 && top >= arena.top && bottom <= arena.bottom,
    ).length;
  });
  assert.equal(fitting, seats);
}

test("a match of four assembler teams of eight plays, and every seat has its row", async (t) => {
  const bots = ["champion", "veteran", "rookie", "random"].map((name) => `house:${name}`);
  const { steps } = play("assembler", "teams.replay", ...bots, "--team-size", "8", "--set", "time_limit_s=6");
  const { page } = await open(t, `${exported("teams.replay")}#step=245`);
  await assertPanelsFit(page, 32);
  assert.deepEqual(await page.locator(".team-name").allTextContents(), bots);
  for (const team of bots.keys())
    assert.ok((await patches(page, teamColor(team))) > 50, `team ${team} shows`);

  const before = await picture(page);
  await click(page, "Play");
  await reachStep(page, 265);
  assert.notEqual(await picture(page), before);
  await page.getByRole("region", { name: "Result" }).waitFor();
  assert.equal(await currentStep(page), steps);
});

test("a traced assembler bot shows its source line and its registers", async (t) => {
  const bot = write("counter.asm", "again:\n    inc eax\n    wait\n    jmp again\n");
  play("assembler", "traced.replay", bot, "house:idle", "--trace", "--set", "time_limit_s=1");
  const { page } = await open(t, `${exported("traced.replay")}#step=6&seat=0`);
  const program = page.getByRole("region", { name: "Program" });
  assert.match((await program.locator(".source").textContent()) ?? "", /^counter\.asm:3\s+wait$/);
  assert.match((await program.textContent()) ?? "", /eax7(?!\d)/);
  await page.getByRole("slider").fill("20");
  await program.getByText("21", { exact: true }).waitFor();
});

test("a laser's beam outlasts its step", async (t) => {
  play("laser", "laser.replay", "house:veteran", "house:rookie");
  const fires = ({ beats }: { beats: { events?: { kind: string }[] }[] }) =>
    beats.some(({ events = [] }) => events.some(({ kind }) => kind === "beam"));
  const { step } = stepsOf("laser.replay").find(fires);
  const { page } = await open(t, `${exported("laser.replay")}#step=${step}`);
  const before = await patches(page, "#ffffff");
  await page.getByRole("slider").fill(String(step + 2));
  assert.ok((await patches(page, "#ffffff")) > before + 20);
});

test("spectators see each bot's work, a seat only its own, and a slow bot is seen to think", async (t) => {
  const ponder = "function act() { for (let n = 0; n < 30000; n++); return {}; }";
  play("laser", "work.replay", write("ponderer.js", ponder), "house:idle", "--set", "max_ticks=60");
  const steps: { step: number; inputs?: { seat: number; work: number }[] }[] = stepsOf("work.replay");
  const answer = steps.find(({ inputs }) => inputs?.[0]?.seat === 0);
  assert.ok(answer);
  const { page } = await open(t, `${exported("work.replay")}#step=${answer.step + 3}`);
  const amounts = () => page.locator(".panel .work b").allTextContents();
  const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
  const [ponderer, idler] = await amounts();
  assert.equal(ponderer, brief.format(answer.inputs?.[0]?.work ?? 0));
  assert.match(idler ?? "", /^[\d.]+K$/);

  await click(page, /^Seat 1/);
  assert.deepEqual(await amounts(), ["–", idler]);
  // Both views have one tank, and only a thought's bubble is a solid patch of white.
  assert.equal(await patches(page, PAPER, 2), 0);
  await click(page, /^Seat 0/);
  assert.notEqual(await patches(page, PAPER, 2), 0);
  const exact = await page.getByRole("region", { name: "Work" }).locator("b").textContent();
  assert.equal(exact, answer.inputs?.[0]?.work.toLocaleString("en"));
});

test("a RoboTank seat sees no tank that its radar has not found, and can be followed", async (t) => {
  play(
    "robotank",
    "radar.replay",
    "house:rabbit",
    "house:idle",
    "--set",
    "radar_range=[1,1]",
    "--set",
    "time_limit=5",
  );
  const { page } = await open(t, `${exported("radar.replay")}#step=20`);
  const whole = await picture(page);
  assert.ok((await patches(page, NAMED_COLORS.orange, 3)) > 0);
  await click(page, /^Seat 0/);
  assert.equal(await patches(page, NAMED_COLORS.orange, 3), 0);
  await click(page, "Spectator");

  const tank = await patches(page, NAMED_COLORS.blue);
  await page.getByRole("region", { name: "Seat 0" }).click();
  await button(page, "Reset the view").waitFor();
  await page.getByRole("slider").fill("90");
  assert.ok((await patches(page, NAMED_COLORS.blue)) > tank * 1.3, "it is close, and still in the picture");
  await page.getByRole("slider").fill("20");
  await press(page, "0");
  assert.equal(await picture(page), whole);
});

test("courier's board comes from the backdrop, and 64 robots fit the scoreboard", async (t) => {
  play("courier", "crowd.replay", ...Array(64).fill("house:rookie"), "--set", "max_turns=10");
  const { page } = await open(t, `${exported("crowd.replay")}#step=0`, {
    viewport: { width: 1280, height: 720 },
  });
  await assertPanelsFit(page, 64);
  assert.ok((await patches(page, WATER_COLOR, 3)) > 1000);
  assert.equal(await page.evaluate(() => document.body.scrollWidth), 1280);
});

test("courier's spectators see the packages, and a robot does not", async (t) => {
  play("courier", "duel.replay", "house:rookie", "house:rookie", "--set", "max_turns=10");
  const { page } = await open(t, `${exported("duel.replay")}#step=0`);
  const all = await patches(page, CRATE_COLOR);
  await click(page, /^Seat 0/);
  assert.ok((await patches(page, CRATE_COLOR)) < all / 2);
});
