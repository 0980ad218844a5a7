// The command that makes one `.js` bot out of a robot and all that it imports.

import { join, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { refuse, robotFile } from "./arguments.ts";

const file = robotFile("npm run bundle -- ROBOT.ts [BOT.js]");
const outfile = resolve(process.argv[3] ?? join("dist", `${parse(file).name}.js`));
if (!outfile.endsWith(".js") || outfile === file) refuse(`a bot needs a .js file of its own, not ${outfile}`);

const entry = `
  import Robot from ${JSON.stringify(file)};
  import { asBot } from "./sandboxed.ts";
  export const { start, act } = asBot(new Robot());
`;

await build({
  stdin: { contents: entry, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
  bundle: true,
  format: "iife",
  globalName: "bot",
  footer: { js: "var { start, act } = bot;" },
  target: "es2022",
  outfile,
}).catch(() => refuse(`${file} could not be bundled`));
console.log(outfile);
