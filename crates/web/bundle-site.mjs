// Builds the contest server's pages into a folder: `node bundle-site.mjs OUT`.
import { copyFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

const outdir = process.argv[2];
const result = await build({
  entryPoints: [
    { in: "site/main.tsx", out: "site" },
    { in: "site/styles/main.css", out: "site" },
  ],
  outdir,
  assetNames: "font",
  metafile: true,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".woff2": "file" },
  logLevel: "warning",
}).catch(() => process.exit(1)); // esbuild has printed why.

copyFileSync("site/index.html", `${outdir}/index.html`);
copyFileSync("viewer/favicon.svg", `${outdir}/favicon.svg`);
writeFileSync(`${outdir}/licences.txt`, notices(result.metafile));
