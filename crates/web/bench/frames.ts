// Plays a page, and prints the microseconds of CPU that its main thread takes for a frame: `frames.ts CHROMIUM URL`.
// With no GPU, that thread also rasterises the canvas.

import { chromium } from "playwright-core";

declare const window: { drawn: number };

const WARM_UP_FRAMES = 60;
const TIMED_FRAMES = 240;

/** The page's clock moves a sixtieth of a second with each frame, so a busy machine draws the same frames. */
const STEADY_CLOCK = `
  const request = requestAnimationFrame;
  window.drawn = 0;
  window.requestAnimationFrame = (draw) => request(() => draw((++window.drawn * 1000) / 60));
`;

const [executablePath, url = ""] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(STEADY_CLOCK);
  await page.goto(url);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const reach = async (frames: number) => {
    await page.waitForFunction((least) => window.drawn >= least, frames, { polling: 100, timeout: 300_000 });
    const [drawn, { metrics }] = await Promise.all([
      page.evaluate(() => window.drawn),
      session.send("Performance.getMetrics"),
    ]);
    return { drawn, seconds: metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN };
  };
  await page.keyboard.press("Space");
  const [from, to] = [await reach(WARM_UP_FRAMES), await reach(WARM_UP_FRAMES + TIMED_FRAMES)];
  console.log((1e6 * (to.seconds - from.seconds)) / (to.drawn - from.drawn));
} finally {
  await browser.close();
}
