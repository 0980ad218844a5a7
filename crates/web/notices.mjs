import { readdirSync, readFileSync } from "node:fs";

/** The licence of every package that ended up in an esbuild bundle. */
export function notices(metafile) {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notice = (folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").pop()}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  };
  return [...new Set(folders)].sort().map(notice).join("\n");
}
