// What the tests of the contest server's pages share.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { BOTYARD, settle, start } from "./harness.ts";

export const WIDE = { viewport: { width: 1280, height: 800 } };

export async function contestServer(data: string, ...words: string[]) {
  const server = start(BOTYARD, ["serve", "--data", data, "--port", "0", "--json", ...words]);
  return JSON.parse(await server.says(/(.*)\n/, "stdout"));
}

export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

/** With SCREENSHOTS set to a folder, it also saves the page there, wide and narrow. */
export async function fitsANarrowScreen(page: Page, name: string): Promise<void> {
  for (const [width, height] of [
    [375, 740],
    [WIDE.viewport.width, WIDE.viewport.height],
  ]) {
    await page.setViewportSize({ width, height });
    await settle(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
    const folder = process.env.SCREENSHOTS;
    if (folder)
      await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage: name !== "rules" });
  }
}
