import assert from "node:assert/strict";
import { isBuiltin } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { readZip } from "@vscode/vsce/out/zip.js";
import { EXTENSION, manifest, read } from "./support.js";

const packed = await readZip(path.join(EXTENSION, "animscript.vsix"), () => true);

test("the package holds what the manifest names, and no more", () => {
  const named = JSON.stringify(manifest).match(/(?<="\.\/)[^"]+/g);
  const files = new Set([...named, "package.json", "readme.md", "dist/licenses.txt"]);
  const expected = [...files].map((file) => `extension/${file.toLowerCase()}`);
  const held = [...packed.keys()].filter((file) => file.startsWith("extension/"));
  assert.deepEqual(held.sort(), expected.sort());
});

test("the client needs nothing but VS Code and Node", () => {
  const client = packed.get("extension/dist/extension.cjs").toString();
  const required = [...client.matchAll(/\brequire\("(.*?)"\)/g)].map((it) => it[1]);
  assert.deepEqual([...new Set(required.filter((it) => !isBuiltin(it)))], ["vscode"]);
});

test("an untrusted workspace cannot choose the program", () => {
  const { restrictedConfigurations, supported } = manifest.capabilities.untrustedWorkspaces;
  assert.equal(supported, "limited");
  assert.ok(restrictedConfigurations.includes("animscript.path"));
});

test("the version is the program's", () => {
  assert.equal(manifest.version, read("../../Cargo.toml").match(/^version = "(.*)"/m)[1]);
});
