// The contest server's pages, as an entrant and an admin use them.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { button, open, write } from "./harness.ts";
import { contestServer, fitsANarrowScreen, link, WIDE } from "./site.ts";

const NAME = "<img src=x onerror=alert(1)>";
const server = await contestServer("ladder-data", "--games", "artillery");

async function join(page: Page, name: string) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill("long enough");
  await button(page, "Join").click();
}

test("an entrant joins, mends a bot, submits it, climbs the ladder and watches a loss", async (t) => {
  const { page } = await open(t, `${server.url}/`, WIDE, /403/);
  await link(page, /^Artillery/).click();
  await link(page, "Rules").click();
  await page.getByRole("heading", { name: "A match" }).waitFor();
  await fitsANarrowScreen(page, "rules");
  await link(page, "Editor").click();
  await page.getByRole("main").getByRole("link", { name: "Join" }).click();
  await page.getByLabel("Code").fill("wrong");
  await join(page, NAME);
  await page.getByRole("alert").getByText("not the join code").waitFor();
  await fitsANarrowScreen(page, "join");
  await page.getByLabel("Code").fill(server.join_code);
  await button(page, "Join").click();

  await page.getByLabel("Language").selectOption("bot.js");
  await page.getByLabel("Your bot's code").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText("// mine\nconst aim = oops;\n");
  await button(page, "Try it").click();
  await page.getByText("bot.js, line 2").first().waitFor();
  assert.equal((await page.locator(".cm-lintRange-error").allInnerTexts()).join(""), "const aim = oops;");
  await button(page, "Submit").click();
  await page.getByText("Rejected, so your entry stays").waitFor();
  await fitsANarrowScreen(page, "editor-error");

  await page.getByText("Draft saved").waitFor();
  await page.reload();
  await page.locator(".cm-line", { hasText: "oops" }).click();
  for (const key of ["End", "Shift+Home", "Backspace", "Control+Enter"]) await page.keyboard.press(key);
  await page.getByText(/^You (won|drew|lost) after/).waitFor();
  await page.frameLocator("iframe").getByText("house:rookie").first().waitFor();
  await fitsANarrowScreen(page, "editor-trial");
  await button(page, "Submit").click();
  await page.getByText("Accepted as version 1.").waitFor();

  await link(page, "Leaderboard").click();
  await page.locator("tr.marked", { hasText: NAME }).filter({ hasNotText: "provisional" }).waitFor();
  const order = await page.locator("tbody .bot bdi").allInnerTexts();
  assert.ok(order.indexOf(NAME) < order.indexOf("house:random"), order.join());
  await fitsANarrowScreen(page, "leaderboard");

  await page.locator("tr.marked a").click();
  await page.locator(".chart canvas").waitFor();
  await page.getByLabel("Result").selectOption("loss");
  await page.locator(".outcome.win").first().waitFor({ state: "detached" });
  await page.locator(".outcome.loss").first().waitFor();
  await fitsANarrowScreen(page, "version");
  await link(page, "Watch").first().click();
  await page.frameLocator("iframe").getByText(`${NAME} v1`).first().waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    link(page, "Download the replay").click(),
  ]);
  assert.match(download.suggestedFilename(), /^match-\d+\.replay$/);
  await fitsANarrowScreen(page, "match");
});

test("an entrant uploads, goes back a version, challenges, and renames the team", async (t) => {
  const { page } = await open(
    t,
    `${server.url}/join?next=/contests/artillery/bots#${server.join_code}`,
    WIDE,
    /404/,
  );
  await join(page, "uploader");
  for (const [version, power] of [
    [1, 0.3],
    [2, 0.35],
  ]) {
    const file = write("Mine.py", `def act(obs):\r\n    return {"angle": 60, "power": ${power}}\r\n`);
    await page.getByLabel("A bot's file").setInputFiles(file);
    await button(page, "Submit the file").click();
    await page.getByText(`Accepted as version ${version}.`).waitFor();
  }
  await page.locator("tr", { hasText: "Version 1" }).getByRole("button").click();
  await page.locator("tr", { hasText: "Version 1" }).getByText("your entry").waitFor();
  await fitsANarrowScreen(page, "bots");

  await link(page, "Matches").click();
  await link(page, "Watch").first().waitFor();
  await fitsANarrowScreen(page, "queue");
  await link(page, "Leaderboard").click();
  await link(page, "house:champion").click();
  await button(page, "Challenge it, unrated").click();
  await page.getByText(/^Unrated, /).waitFor();

  await page.getByRole("navigation", { name: "Account" }).getByText("uploader").click();
  await page.getByLabel("Team name").fill("The Uploaders");
  await button(page, "Rename").click();
  await page.getByText("Renamed.").waitFor();
  await fitsANarrowScreen(page, "account");
  await button(page, "Sign out").click();
  await link(page, "Sign in").waitFor();
  await fitsANarrowScreen(page, "home");
});

test("the admin link signs in and leaves the address, and a contest can be made", async (t) => {
  const { page } = await open(t, `${server.url}/admin#${server.admin_token}`, WIDE, /400/);
  await page.getByText(server.join_code, { exact: true }).waitFor();
  assert.equal(page.url(), `${server.url}/admin`);
  await fitsANarrowScreen(page, "admin");
  await link(page, "New contest").click();
  await page.getByLabel("Title").fill("Spring cup");
  await page.getByLabel("Id", { exact: true }).fill("spring");
  await page.getByLabel("Game settings").fill("round = 1");
  await button(page, "Make the contest").click();
  await page.getByRole("alert").getByText("did you mean `rounds`").waitFor();
  await page.getByLabel("Game settings").fill("rounds = 1");
  await button(page, "Make the contest").click();
  await page.getByRole("heading", { name: "Spring cup" }).waitFor();
  await fitsANarrowScreen(page, "admin-contest");
  await page.goto(`${server.url}/admin/audit`);
  await page.getByText("made the contest spring").waitFor();
});
