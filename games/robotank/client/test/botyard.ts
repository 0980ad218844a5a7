import { execFile, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const cwd = fileURLToPath(new URL("..", import.meta.url));
const binary = process.env.BOTYARD ?? join(cwd, "../../../target/release/botyard");
const run = promisify(execFile);

export function npmRun(script: string, ...args: string[]) {
  return run("npm", ["run", "--silent", script, "--", ...args], { cwd });
}

export async function botyard(...args: string[]) {
  return JSON.parse((await run(binary, [...args, "--json"], { cwd })).stdout);
}

/** Hosts one match on a free port. */
export async function host(t: TestContext, ...args: string[]) {
  const child = spawn(binary, ["host", "robotank", "--port=0", "--no-open", "--json", ...args]);
  t.after(() => child.kill());
  const output = text(child.stdout);
  for await (const line of createInterface(child.stderr)) {
    const port = /^listening on .*:(\d+)$/.exec(line)?.[1];
    if (port) return { port, result: async () => JSON.parse(await output) };
  }
  throw new Error("the host did not start");
}

export function scratch(t: TestContext) {
  const folder = mkdtempSync(join(tmpdir(), "robotank-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return (name: string) => join(folder, name);
}
