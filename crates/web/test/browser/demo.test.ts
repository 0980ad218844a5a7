import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { botyard, open, press, serve } from "./harness.ts";

const url = await serve("demo", "--seed", "7");

const tabs = (page: Page, name: string) => page.getByRole("navigation", { name }).getByRole("link");
const currentTab = (page: Page, name: string) =>
  tabs(page, name).and(page.locator("[aria-current]")).textContent();

/** Follows a link of the top bar, and stops the match that it leads to. */
async function visit(page: Page, name: string): Promise<void> {
  const from = page.url();
  await page.getByRole("banner").getByRole("link", { name, exact: true }).click();
  await page.waitForURL((address) => address.href !== from);
  await press(page, "End");
}

const seedOf = async (page: Page) => (await page.getByText(/seed \d+$/).textContent())?.split("seed ")[1];

test("every game is a click away, and fills the width of a phone", async (t) => {
  const viewport = { width: 360, height: 740 };
  const { page } = await open(t, `${url}#step=0`, { viewport, isMobile: true, hasTouch: true });
  const titles = await tabs(page, "Games").allTextContents();
  assert.equal(titles.length, JSON.parse(botyard("games", "--json")).length);
  for (const title of titles) {
    await visit(page, title);
    assert.equal(await currentTab(page, "Games"), title);
    assert.ok((await page.title()).includes(title));
    const { width = 0, height = 0 } = (await page.locator(".picture").boundingBox()) ?? {};
    assert.equal(width, viewport.width, title);
    assert.ok(height >= viewport.width, `${title} has ${height} pixels of height`);
  }
});

test("a new match has a new seed and the same line-up", async (t) => {
  const { page } = await open(t, `${url}#step=0`);
  await press(page, "End");
  assert.equal(await seedOf(page), "7");
  assert.equal(await tabs(page, "Line-ups").count(), 0, "artillery has only duels");

  const shown = async () => [await currentTab(page, "Line-ups"), await page.locator(".panel").count()];
  await visit(page, "Laser tanks");
  assert.deepEqual(await shown(), ["Melee", 4]);
  await visit(page, "Teams");
  const seed = await seedOf(page);
  await visit(page, "New match");
  assert.deepEqual(await shown(), ["Teams", 16]);
  assert.notEqual(await seedOf(page), seed);
  await visit(page, "Duel");
  assert.deepEqual(await shown(), ["Duel", 2]);
});

test("a line-up that a game has no seats for is refused", async () => {
  const reply = await fetch(`${url}demo/artillery/7?line_up=teams`);
  assert.deepEqual(
    [reply.status, await reply.text()],
    [404, "Artillery has too few seats for the line-up Teams"],
  );
});
