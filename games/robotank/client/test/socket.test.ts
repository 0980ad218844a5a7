import assert from "node:assert/strict";
import { test } from "node:test";
import Rabbit from "../robots/rabbit.ts";
import { RoboBase } from "../src/robobase.ts";
import { play } from "../src/socket.ts";
import { host, npmRun } from "./botyard.ts";

test("the hunter beats the rabbit in lockstep", async (t) => {
  const { port, result } = await host(t, "--one=2", "--lockstep", "--no-timeout");
  const robots = await Promise.all(["hunter", "rabbit"].map((robot) => npmRun(robot, "127.0.0.1", port)));
  assert.deepEqual(
    robots.map(({ stdout, stderr }) => stdout + stderr),
    ["won\n", "lost\n"],
  );
  const { bots, steps } = await result();
  const hunter = bots.find((bot) => bot.name === "simplehunter");
  assert.deepEqual([hunter.rank, hunter.commands, hunter.corrections], [1, steps, 0]);
  assert.ok(hunter.score >= 50, `it dealt ${hunter.score}`);
});

test("target practice plays in real time", async (t) => {
  const { port, result } = await host(t, "house:idle", "--one=1", "--set=time_limit=0.5");
  assert.equal((await npmRun("targetpractice", "127.0.0.1", port)).stdout, "draw\n");
  assert.equal((await result()).steps, 10);
});

test("the rabbit drives, and then munches for five seconds", async (t) => {
  const moving: boolean[] = [];
  class Watched extends Rabbit {
    override tick(status) {
      moving.push(status.chainSpeedLeft !== 0 || status.chainSpeedRight !== 0);
      return super.tick(status);
    }
  }
  const blind = ["--set=radar_range=[1,1]", "--set=time_limit=60", "--set=tank_radius=10"];
  const { port } = await host(t, "house:idle", "--one=1", "--lockstep", "--no-timeout", ...blind);
  await play(new Watched(), `ws://127.0.0.1:${port}/robot`, assert.fail);
  const rest = /1(0{20,})1/.exec(moving.map(Number).join(""))?.[1]?.length ?? 0;
  // It takes up to eight ticks to stop.
  assert.ok(rest >= 90 && rest <= 102, `it rested for ${rest} ticks`);
});

test("the host's errors reach the author, and so does an exception", async (t) => {
  class Clumsy extends RoboBase {
    readonly name = "clumsy";
    override onStatus({ simulationTime }) {
      this.gun(Number.NaN);
      if (simulationTime > 0) throw new Error("my own bug");
    }
  }
  const { port } = await host(t, "house:idle", "--one=1", "--lockstep", "--no-timeout");
  const warnings: string[] = [];
  const match = play(new Clumsy(), `ws://127.0.0.1:${port}/robot`, (reason) => warnings.push(reason));
  await assert.rejects(match, /my own bug/);
  assert.deepEqual(warnings, ["expected `gun DEGREES`, and `NaN` is not a finite number"]);
});

test("a host that has gone, and a file that is no robot, are named", async (t) => {
  const { port, result } = await host(t, "house:idle", "house:idle", "--one=0", "--lockstep");
  await result();
  await assert.rejects(npmRun("hunter", "127.0.0.1", port), /cannot play at ws:\/\/127.0.0.1:\d+\/robot/);
  await assert.rejects(npmRun("play", "src/types.ts", "127.0.0.1", port), /must be a class that extends/);
  await assert.rejects(npmRun("play", "nobody.ts", "127.0.0.1", port), /there is no file .*nobody.ts/);
});
