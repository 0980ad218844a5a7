// Builds the viewer into one HTML template: `node bundle.mjs OUT.html`.
// The template keeps the mark {{data}}, where the crate puts a replay.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

const result = await build({
  entryPoints: ["viewer/main.ts", "viewer/styles/main.css"],
  outdir: "unwritten",
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  loader: { ".woff2": "dataurl" },
  logLevel: "warning",
}).catch(() => process.exit(1)); // esbuild has printed why.

const output = (extension) => result.outputFiles.find((file) => file.path.endsWith(extension)).text;
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const script = output(".js");
const style = output(".css");
if (/<!--|<\/script|\{\{data\}\}/i.test(script)) {
  throw new Error("the script holds text that cannot stand inside a page");
}

const parts = {
  policy: [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "connect-src 'self'", // A host's page follows its feed.
    "img-src data:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  favicon: `data:image/svg+xml;base64,${readFileSync("viewer/favicon.svg", "base64")}`,
  notices: `<!-- This page includes these packages.\n\n${notices(result.metafile).replaceAll(/-{2,}/g, "-")}-->`,
  script: `<script>${script}</script>`,
  style: `<style>${style}</style>`,
};
const template = readFileSync("viewer/page.html", "utf8");
writeFileSync(
  process.argv[2],
  template.replace(/\{\{(\w+)\}\}/g, (mark, name) => parts[name] ?? mark),
);
