import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { botyard, npmRun, scratch } from "./botyard.ts";

test("the bundled hunter beats the bundled rabbit in the sandbox", async (t) => {
  const bots = ["simplehunter.js", "rabbit.js"].map(scratch(t));
  await npmRun("bundle", "robots/simplehunter.ts", bots[0]);
  await npmRun("bundle", "robots/rabbit.ts", bots[1]);
  const { standings, repeatable } = await botyard(
    "tournament",
    "robotank",
    ...bots,
    "--games=10",
    "--seed=1",
  );
  assert.deepEqual([standings[0].name, standings[0].wins, repeatable], ["simplehunter", 10, true]);
  for (const bot of standings) assert.deepEqual([bot.first_fault, bot.corrections], [undefined, 0]);
});

test("a robot gets the same specs and plays the same match, bundled or on a socket", async (t) => {
  const path = scratch(t);
  await npmRun("bundle", "test/probe.ts", path("probe.js"));
  const fight = async (bot: string) => {
    const flags = ["--seed=4", "--no-timeout", "--log-dir", path("logs")];
    const { digest } = await botyard("fight", "robotank", bot, "house:rookie", ...flags);
    const log = readFileSync(path("logs/seat-0.log"), "utf8");
    return { digest, specs: JSON.parse(/\{.*\}/.exec(log)?.[0] ?? log) };
  };
  const bundled = await fight(path("probe.js"));
  assert.ok(bundled.specs.hitPoints < 100);
  assert.deepEqual(await fight("dial:npm run -s play -- test/probe.ts {host} {port}"), bundled);
});

test("a robot that needs Node is refused, and a robot's source is never overwritten", async (t) => {
  const path = scratch(t);
  writeFileSync(path("nosy.js"), 'import "node:fs"; export default class {}');
  await assert.rejects(npmRun("bundle", path("nosy.js"), path("out.js")), /node:fs/);
  await assert.rejects(npmRun("bundle", path("nosy.js"), path("nosy.js")), /a .js file of its own/);
});
