// Fills `dist` with the client as one file, the grammars as JSON, and the licences of it all.

import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import animscript from "./grammar/animscript.js";
import rhai from "./grammar/rhai.js";

process.chdir(import.meta.dirname);
fs.rmSync("dist", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ["src/extension.js"],
  outfile: "dist/extension.cjs",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

for (const [name, grammar] of Object.entries({ animscript, rhai })) {
  fs.writeFileSync(`dist/${name}.tmLanguage.json`, JSON.stringify(grammar, null, 2));
}

const packageOf = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const bundled = new Set(Object.keys(metafile.inputs).flatMap((it) => it.match(packageOf) ?? []));
const notices = [licences("animscript", "../..")];
for (const folder of bundled) notices.push(licences(path.basename(folder), folder));
fs.writeFileSync("dist/LICENSES.txt", notices.join("\n\n"));

/**
 * @param {string} name
 * @param {string} folder
 */
function licences(name, folder) {
  const files = fs.readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (files.length === 0) throw new Error(`${folder} has no licence to ship`);
  const texts = files.map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
  return [`==== ${name} ====`, ...texts].join("\n\n");
}
