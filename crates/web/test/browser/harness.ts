// The real binary and a real browser. Tests wait for states, never for a length of time.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, type TestContext } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const BUILT = fileURLToPath(new URL("../../../../target/release/botyard", import.meta.url));
export const BOTYARD = resolve(process.env.BOTYARD ?? BUILT);
assert.ok(existsSync(BOTYARD), `${BOTYARD} is missing: run \`cargo build --release\`, or set BOTYARD`);
const PATIENCE_MILLISECONDS = 60_000;

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((directory) => join(directory, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "the browser tests need `chromium` on the PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });

export const folder = mkdtempSync(join(tmpdir(), "botyard-viewer-"));
const servers: { kill(): void }[] = [];
after(async () => {
  for (const server of servers) server.kill();
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const botyard = (...words: string[]) =>
  execFileSync(BOTYARD, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

/** Plays artillery into the replay `name`, and returns the result. */
export const fight = (name: string, ...words: string[]) => play("artillery", name, ...words);

export function play(game: string, name: string, ...words: string[]) {
  return JSON.parse(botyard("fight", game, ...words, "--seed", "7", "--replay", name, "--json"));
}

/** The steps of a replay, as its JSON lines have them. */
export function stepsOf(replay: string) {
  const lines = botyard("replay", "export", replay).trim().split("\n");
  return lines.slice(1).map((line) => JSON.parse(line));
}

export function write(name: string, text: string): string {
  const path = join(folder, name);
  writeFileSync(path, text);
  return path;
}

export function exported(replay: string, ...words: string[]): string {
  const path = join(folder, `${replay}${words.join("")}.html`);
  botyard("replay", "export", replay, ...words, "--out", path);
  return pathToFileURL(path).href;
}

/** Starts a program that ends with the tests, if not before. */
export function start(program: string, words: string[], cwd = folder) {
  const child = spawn(program, words, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  servers.push(child);
  const said = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].on("data", (bytes) => {
      said[stream] += bytes;
    });
  }
  const ended = new Promise<typeof said>((resolve) => child.on("close", () => resolve(said)));
  /** The pattern's first group, once the stream has it. */
  const says = (pattern: RegExp, stream: keyof typeof said = "stderr") =>
    new Promise<string>((resolve, reject) => {
      const look = () => pattern.test(said[stream]) && resolve(said[stream].match(pattern)?.[1] ?? "");
      look();
      child[stream].on("data", look);
      ended.then(() => reject(new Error(`${words[0]} ended: ${said.stderr}`)));
    });
  return { ended, says, kill: () => child.kill(), signal: (name: NodeJS.Signals) => child.kill(name) };
}

/** Starts `watch` or `demo`, and returns its address. */
export const serve = (...words: string[]) =>
  start(BOTYARD, [...words, "--port", "0", "--no-open"]).says(/viewer at (\S+)\n/);

/** Opens a page. Its test fails on a script's error, a breach of the security policy, or a dialog. */
export async function open(
  t: TestContext,
  url: string,
  options: BrowserContextOptions = {},
  expected?: RegExp,
) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 620 }, ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const page = await context.newPage();
  const [problems, requests]: [string[], string[]] = [[], []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("dialog", (dialog) => {
    problems.push(`a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("request", (request) => requests.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      problems.filter((problem) => !expected?.test(problem)),
      [],
    );
  });
  await page.goto(url);
  await page.evaluate(() => document.fonts.ready);
  await settle(page);
  return { page, problems, requests };
}

/** Waits until the viewer has drawn whatever it was asked to. */
export const settle = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export async function click(page: Page, name: string | RegExp): Promise<void> {
  await button(page, name).click();
  await settle(page);
}

export async function currentStep(page: Page): Promise<number> {
  await settle(page);
  return Number(await page.locator(".counter b").textContent());
}

export const reachStep = (page: Page, step: number) =>
  page.waitForFunction((least) => Number(document.querySelector(".counter b")?.textContent) >= least, step);

/** A digest of the canvas. */
export async function picture(page: Page): Promise<string> {
  await settle(page);
  const image = await page.locator(".picture").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  return createHash("sha256").update(image).digest("hex");
}

/** How many squares of `side` pixels on the canvas are wholly of this colour. */
export async function patches(page: Page, color: string, side = 1): Promise<number> {
  await settle(page);
  return page.locator(".picture").evaluate(
    (canvas: HTMLCanvasElement, { color, side }) => {
      const { width, height } = canvas;
      const bytes = new DataView(
        canvas.getContext("2d")?.getImageData(0, 0, width, height).data.buffer as ArrayBuffer,
      );
      const wanted = Number.parseInt(`${color.slice(1)}ff`, 16);
      let found = 0;
      for (let corner = 0; corner < width * (height - side); corner++) {
        let cell = 0;
        while (cell < side * side) {
          if (bytes.getUint32(4 * (corner + (cell % side) + width * Math.floor(cell / side))) !== wanted)
            break;
          cell++;
        }
        if (cell === side * side) found++;
      }
      return found;
    },
    { color, side },
  );
}
