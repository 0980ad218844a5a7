// A small contest, from its roster to the reveal.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, open, write } from "./harness.ts";
import { contestServer, fitsANarrowScreen, link, WIDE } from "./site.ts";

const NAMES = ["Zoë", "=1+1", "<b>bold</b>", "Fourth", "Fifth"];
const server = await contestServer("cup-data", "--games");

async function post(path: string, body: string, token = "") {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(`${server.url}/api/${path}`, { method: "POST", body, headers });
  assert.equal(response.status, 200, await response.clone().text());
  return response.json();
}

test("an organiser runs a contest through to the reveal", async (t) => {
  const { page } = await open(t, `${server.url}/admin#${server.admin_token}`, WIDE, /404|409/);
  await link(page, "New contest").click();
  await page.getByLabel("Title").fill("Spring cup");
  await page.getByLabel("Id", { exact: true }).fill("cup");
  await page.getByLabel("Game settings").fill("rounds = 1");
  await page.getByLabel("Or after this many").fill("20");
  await page.getByLabel("Deadline").fill("2099-01-01T18:00");
  await page.getByLabel("Time zone").fill("UTC");
  await button(page, "Add a milestone").click();
  await page.getByLabel("Beats").selectOption("idle");
  await page.getByLabel("On this many").fill("1");
  await page.getByLabel("Matches in each meeting").fill("4");
  await button(page, "Make the contest").click();
  await link(page, "Entrants").waitFor();
  await fitsANarrowScreen(page, "cup-settings");

  await page.goto(`${server.url}/admin/people`);
  const rows = [...NAMES, "Absent"].map((name, index) => `${name};${index}\r\n`).join("");
  await page
    .getByLabel("A sheet saved as CSV")
    .setInputFiles(write("class.csv", `\ufeffClass 4b\r\n\r\nNAME;Id\r\n${rows}`));
  await button(page, "Preview").click();
  await page.getByText("It would add 6").waitFor();
  assert.equal(await page.locator("td code").count(), 0);
  await fitsANarrowScreen(page, "cup-preview");
  await button(page, "Import it").click();
  await page.locator("td code").nth(5).waitFor();
  const codes = await page.locator("td code").allInnerTexts();
  const starter = readFileSync(
    new URL("../../../../games/artillery/starters/bot.js", import.meta.url),
    "utf8",
  );
  for (const [index, name] of NAMES.entries()) {
    const { token } = await post(
      "join",
      JSON.stringify({ code: codes[index], name, password: "long enough" }),
    );
    const poor = `function act() { return { angle: 90, power: 0.${index} }; }`;
    await post("contests/cup/versions?file=bot.js", index === 2 ? starter : poor, token);
  }
  await page.reload();
  await button(page, "Manage").first().click();
  await button(page, "Reset the password").waitFor();
  await fitsANarrowScreen(page, "cup-people");

  await page.goto(`${server.url}/admin/contests/cup/entrants`);
  await page.locator("tr", { hasText: "Absent" }).getByText("has not joined").waitFor();
  await button(page, "Manage").first().click();
  await fitsANarrowScreen(page, "cup-entrants");
  await link(page, "Finals and export").click();
  await button(page, "Start the finals").click();
  await page.getByText("still has until 2099-01-01 18:00 in ").waitFor();
  await link(page, "Projector").click();
  await page.getByText("Deadline in").waitFor();
  await page.getByText(server.join_code).waitFor();
  await page.getByRole("img", { name: "A QR code" }).waitFor();
  await page.locator(".projector td", { hasText: NAMES[2] }).waitFor();
  await page.frameLocator("iframe").locator("canvas").first().waitFor();
  await fitsANarrowScreen(page, "cup-projector");

  const { page: entrant } = await open(t, `${server.url}/sign-in?next=/contests/cup`, WIDE);
  await entrant.getByLabel("Name").fill(NAMES[2] ?? "");
  await entrant.getByLabel("Password").fill("long enough");
  await button(entrant, "Sign in").click();
  await entrant.getByText("✓ beats idle on 1 of 10 seeds").waitFor();
  await fitsANarrowScreen(entrant, "cup-entrant");

  await page.goto(`${server.url}/admin/contests/cup`);
  await page.getByLabel("Deadline").fill("");
  await button(page, "Save").click();
  await page.getByText("in season 1").waitFor();
  await link(page, "Finals and export").click();
  await button(page, "Start the finals").click();
  await page.getByText("0 of 4 stages are revealed").waitFor();
  await fitsANarrowScreen(page, "cup-finals");
  await entrant.goto(`${server.url}/contests/cup/finals`);
  await entrant.getByText("about to be revealed").waitFor();

  await link(page, "Projector").click();
  await button(page, "Reveal the table").click();
  await entrant.getByRole("heading", { name: "The round robin" }).waitFor();
  assert.equal(await entrant.locator(".side.won").count(), 0);
  for (const winners of [4, 6, 7]) {
    await button(page, "Reveal the next round").click();
    await page
      .locator(".side.won")
      .nth(winners - 1)
      .waitFor();
    if (winners === 4) await fitsANarrowScreen(page, "cup-reveal");
  }
  assert.equal(await page.locator(".champion").innerText(), `${NAMES[2]} wins`);
  await fitsANarrowScreen(page, "cup-champion");
  await entrant.getByRole("heading", { name: `${NAMES[2]} wins` }).waitFor();
  await entrant.getByRole("region", { name: "Final", exact: true }).getByRole("button").click();
  await entrant
    .frameLocator("iframe")
    .getByText(NAMES[2] ?? "")
    .first()
    .waitFor();
  await fitsANarrowScreen(entrant, "cup-bracket");
});
