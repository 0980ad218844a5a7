// Opens a page and seeks in it, and prints the microseconds of CPU that its main thread takes to open and for the
// slowest seek: `seeks.ts CHROMIUM URL STEPS`.

import { chromium } from "playwright-core";

const SEEKS = 20;

const [executablePath, url = "", steps] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  /** Waits until the step has been painted. */
  const spentToShow = async (step: number) => {
    const isShown = `document.querySelector("input[type=range]")?.value === "${step}"`;
    while (!(await page.evaluate(isShown))) await page.waitForTimeout(20);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    const { metrics } = await session.send("Performance.getMetrics");
    return 1e6 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
  };
  await page.goto(`${url}#step=0`);
  const opening = await spentToShow(0);
  let [spent, slowest] = [opening, 0];
  for (let seek = 0; seek < SEEKS; seek++) {
    const step = Math.floor(Math.random() * Number(steps));
    await page.evaluate(`location.hash = "step=${step}"`);
    const before = spent;
    spent = await spentToShow(step);
    slowest = Math.max(slowest, spent - before);
  }
  console.log(opening, slowest);
} finally {
  await browser.close();
}
