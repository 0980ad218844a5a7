import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createConnection, createServer, type Socket } from "node:net";
import { type TestContext, test } from "node:test";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { NAMED_COLORS } from "../../viewer/paint/palette.ts";
import {
  BOTYARD,
  button,
  click,
  currentStep,
  open,
  patches,
  picture,
  press,
  reachStep,
  settle,
  start,
} from "./harness.ts";

const CLIENT = fileURLToPath(new URL("../../../../games/robotank/client", import.meta.url));
const NAME = "<img src=x onerror=alert(1)>";
const ENDLESS = ["--set", "time_limit=3600"];

async function host(t: TestContext, game: string, ...words: string[]) {
  const server = start(BOTYARD, ["host", game, ...words, "--seed", "7", "--port", "0", "--no-open"]);
  t.after(server.kill);
  const [door, url] = [await server.says(/listening on (\S+)\n/), await server.says(/viewer at (\S+)\n/)];
  const connect = (...bot: string[]) => start(BOTYARD, ["connect", game, door, ...bot]);
  return { ...server, door, url, connect };
}

/** The browser reports each attempt to reach a host that has gone, and that is no fault of the page. */
async function watch(t: TestContext, url: string): Promise<Page> {
  const { page } = await open(t, url, { viewport: { width: 900, height: 520 } }, /^WebSocket connection to/);
  return page;
}

/** Stands between the browser and a host, so that a test can cut the line. */
async function line(t: TestContext, door: string) {
  const sockets: Socket[] = [];
  let isUp = true;
  const relay = createServer((near) => {
    if (!isUp) return void near.destroy();
    const far = createConnection(Number(door.split(":")[1]), "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const setUp = (up: boolean) => {
    isUp = up;
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  t.after(() => {
    setUp(false);
    relay.close();
  });
  return { url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}/`, setUp };
}

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function arrived(page: Page): Promise<{ first: number; last: number }> {
  // The slider changes only with a frame, and a busy page's last one may be many steps old.
  await settle(page);
  const slider = page.getByRole("slider");
  return slider.evaluate(({ min, max }: HTMLInputElement) => ({ first: Number(min), last: Number(max) }));
}

const receive = (page: Page, steps: number) =>
  page.waitForFunction((least) => Number(document.querySelector("input")?.max) >= least, steps);

test("the TypeScript hunter beats the rabbit over a socket, while the page watches live", async (t) => {
  assert.ok(existsSync(`${CLIENT}/node_modules`), `run \`npm ci\` in ${CLIENT}`);
  const short = ["width=400", "height=300", "spawn_gap=150", "hit_points=[24,24]", "time_limit=3600"];
  const server = await host(
    t,
    "robotank",
    "--one",
    "2",
    "--json",
    ...short.flatMap((each) => ["--set", each]),
  );
  const robot = (name: string) =>
    start("node", ["--import", "tsx", "src/play.ts", `robots/${name}.ts`, ...server.door.split(":")], CLIENT);
  const page = await watch(t, server.url);
  await region(page, "Lobby").getByText(`ws://${server.door}/robot`).waitFor();

  const hunter = robot("simplehunter");
  await region(page, "Lobby").getByText("Waiting for 1 more bot").waitFor();
  // It wins in two seconds, which a busy page could miss, so it is held until the page has shown the match live.
  hunter.signal("SIGSTOP");
  t.after(() => hunter.signal("SIGCONT"));
  robot("rabbit");
  await button(page, "Live").waitFor();
  await reachStep(page, 5);
  assert.ok((await patches(page, NAMED_COLORS.blue, 2)) > 0, "the hunter is in the picture");
  hunter.signal("SIGCONT");

  await region(page, "Result")
    .getByRole("heading", { name: /hunter wins/i })
    .waitFor();
  assert.equal((await hunter.ended).stdout.trim(), "won");
  assert.equal(await currentStep(page), JSON.parse((await server.ended).stdout).steps);

  // The host has exited, and the page still has the match.
  await page.getByText("Disconnected").waitFor();
  const end = await picture(page);
  await press(page, "Home");
  assert.equal(await currentStep(page), 0);
  assert.notEqual(await picture(page), end);
});

test("a hostile name is text in the lobby, in the match and in the result", async (t) => {
  const server = await host(t, "artillery");
  const page = await watch(t, server.url);
  const lobby = region(page, "Lobby");
  await lobby.getByText(`botyard connect artillery ${server.door} BOT`).waitFor();
  server.connect("house:veteran", "--name", NAME);
  assert.equal(await lobby.locator(".name").textContent(), NAME);
  assert.equal(await page.locator("img").count(), 0);

  server.connect("house:idle");
  assert.equal(await region(page, "Seat 0").locator(".name").textContent(), NAME);
  await click(page, "Result");
  assert.equal(await region(page, "Result").getByRole("heading").textContent(), `${NAME} wins`);
  assert.equal(await page.locator("img").count(), 0);
});

test("a quick match plays from its start, and the next one waits for its result", async (t) => {
  const server = await host(t, "artillery", "house:rookie");
  const page = await watch(t, server.url);
  await region(page, "Lobby").getByText("seated").waitFor();
  server.connect("house:veteran", "--name", "first");
  await button(page, "Result").waitFor();
  await click(page, "Pause");
  assert.ok((await currentStep(page)) < (await arrived(page)).last / 2);

  server.connect("house:veteran", "--name", "second");
  await button(page, "Next match").waitFor();
  assert.equal(await region(page, "Seat 1").locator(".name").textContent(), "first");
  await press(page, "End");
  await region(page, "Seat 1").getByText("second").waitFor();

  // The first match's keys went with it, so one press is one notch.
  await press(page, "ArrowDown");
  assert.equal(await page.getByLabel("Speed").inputValue(), "0.5");
});

test("a spectator joins mid-match, pauses, seeks, loses the line and comes back", async (t) => {
  const server = await host(t, "robotank", "house:rabbit", ...ENDLESS);
  const early = await watch(t, server.url);
  await region(early, "Lobby").getByText("seated").waitFor();
  server.connect("house:idle");
  await reachStep(early, 10);
  await early.close();

  const { url, setUp } = await line(t, server.door);
  const page = await watch(t, url);
  await button(page, "Live").waitFor();
  const { first } = await arrived(page);
  assert.ok(first >= 10);
  await reachStep(page, first + 10);
  await page.getByRole("slider").fill(String(first + 5));
  const paused = await picture(page);

  setUp(false);
  await page.getByText("Disconnected").waitFor();
  const { last } = await arrived(page);
  setUp(true);
  await receive(page, last + 10);
  assert.equal(await currentStep(page), first + 5);
  assert.equal(await picture(page), paused);
  assert.ok(await button(page, "Next match").isHidden());

  await click(page, "Play");
  await reachStep(page, last + 10);
  await press(page, "Home");
  await click(page, "Go live");
  assert.ok((await currentStep(page)) > last);
  await button(page, "Live").waitFor();
});

test("a closed or delayed feed says so, and the page's key opens it", async (t) => {
  const delayed = await host(t, "robotank", "--feed", "30");
  await (await watch(t, `http://${delayed.door}/`)).getByText("shown 30 s after they are played").waitFor();

  const server = await host(t, "robotank", "house:rabbit", "--feed", "closed", ...ENDLESS);
  const outsider = await watch(t, `http://${server.door}/`);
  await outsider.getByText("The feed is closed during play").waitFor();
  server.connect("house:idle");
  await reachStep(await watch(t, server.url), 10);
  assert.equal(await outsider.locator(".picture").count(), 0);
});
