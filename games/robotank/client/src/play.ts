// The command that plays a robot on a host.

import { isIPv6 } from "node:net";
import { pathToFileURL } from "node:url";
import { refuse, robotFile } from "./arguments.ts";
import { LinkError, play } from "./socket.ts";

const file = robotFile("npm run play -- ROBOT.ts [HOST [PORT]]");
const [host = "127.0.0.1", port = "3000"] = process.argv.slice(3);
const url = `ws://${isIPv6(host) ? `[${host}]` : host}:${port}/robot`;
if (!URL.canParse(url)) refuse(`expected a HOST and then a PORT, and these make no address: ${url}`);

const { default: Robot } = await import(pathToFileURL(file).href);
if (typeof Robot?.prototype?.tick !== "function") {
  refuse(`the default export of ${file} must be a class that extends RoboBase`);
}

try {
  console.log(await play(new Robot(), url, (reason) => console.error(`error: ${reason}`)));
} catch (error) {
  if (!(error instanceof LinkError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
