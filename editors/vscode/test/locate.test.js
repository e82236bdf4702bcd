import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { locate } from "../src/locate.js";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "animscript-"));
after(() => fs.rmSync(root, { recursive: true }));

function install(folder, mode = 0o755) {
  const program = path.join(root, folder, "animscript");
  fs.mkdirSync(path.dirname(program), { recursive: true });
  fs.writeFileSync(program, "", { mode });
  return { program };
}

const onPath = install("my tools");
const inCargo = install("home/.cargo/bin");
const inProject = install("project/bin");
const home = path.join(root, "home");
const nowhere = { env: {}, home: path.join(root, "nobody") };

test("PATH comes first, and then Cargo's folder", () => {
  const PATH = [root, path.dirname(onPath.program)].join(path.delimiter);
  assert.deepEqual(locate("", { env: { PATH }, home }), onPath);
  assert.deepEqual(locate("", { env: {}, home }), inCargo);
  const env = { CARGO_HOME: path.join(root, "project") };
  assert.deepEqual(locate("", { env, home }), inProject);
});

test("the setting may be a file or its folder, in quotes or from the home folder", () => {
  assert.deepEqual(locate(` "${onPath.program}" `, nowhere), onPath);
  assert.deepEqual(locate(path.dirname(onPath.program), nowhere), onPath);
  assert.deepEqual(locate("~/.cargo/bin/animscript", { env: {}, home }), inCargo);
});

test("only a trusted folder can supply the program", (context) => {
  const trustedFolder = path.join(root, "project");
  assert.deepEqual(locate("bin/animscript", { ...nowhere, trustedFolder }), inProject);

  const before = process.cwd();
  context.after(() => process.chdir(before));
  process.chdir(path.dirname(inProject.program));
  assert.match(locate("./animscript", nowhere).problem, /folder that you trust/);
  const env = { PATH: ["", "."].join(path.delimiter) };
  assert.match(locate("", { ...nowhere, env }).problem, /neither on PATH/);
});

test("a missing program gets advice, and a wrong setting is not passed over", () => {
  assert.match(locate("", nowhere).problem, /cargo install.*animscript\.path/);
  const missing = path.join(root, "missing");
  assert.ok(locate(missing, { env: {}, home }).problem.includes(missing));
});

test("a file that cannot be run is no program", { skip: process.platform === "win32" }, () => {
  assert.match(locate(install("plain", 0o644).program, nowhere).problem, /no program/);
});
