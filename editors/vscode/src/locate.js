// Finding the `animscript` program. The result is always a whole path: given a bare name, Windows
// would look in the current folder first, and so run a file that came with the workspace.

import fs from "node:fs";
import path from "node:path";

/**
 * @typedef {object} Surroundings
 * @property {Record<string, string | undefined>} env
 * @property {string} home
 * @property {string} [trustedFolder] where a relative setting starts from
 */

/** @typedef {{ program: string } | { problem: string }} Located */

const SUFFIXES = process.platform === "win32" ? [".exe", ""] : [""];
const INSTALL = "Install it with `cargo install --locked --path .` in animscript's source folder";

/**
 * @param {string} setting the value of `animscript.path`
 * @param {Surroundings} surroundings
 * @returns {Located}
 */
export function locate(setting, { env, home, trustedFolder }) {
  // Windows' "Copy as path" adds quotes.
  const written = setting.trim().replace(/^"(.*)"$/, "$1") || "animscript";
  const wanted = written.replace(/^~(?=[/\\])/, () => home);

  if (wanted === path.basename(wanted)) {
    // An editor that is started from the desktop may lack the PATH of the user's shell.
    const cargo = path.join(env.CARGO_HOME ?? path.join(home, ".cargo"), "bin");
    const folders = [...(env.PATH ?? "").split(path.delimiter), cargo].filter(path.isAbsolute);
    return firstProgram(
      folders.map((folder) => path.join(folder, wanted)),
      `The program \`${wanted}\` is neither on PATH nor in ${cargo}. ${INSTALL}, or say where it is in the setting animscript.path.`,
    );
  }
  const start = path.isAbsolute(wanted) ? "" : trustedFolder;
  if (start === undefined) {
    return {
      problem: `The setting animscript.path is the relative path ${wanted}, which needs an open folder that you trust.`,
    };
  }
  const whole = path.resolve(start, wanted);
  return firstProgram(
    [whole, path.join(whole, "animscript")],
    `The setting animscript.path leads to ${whole}, where there is no program that can be run.`,
  );
}

/**
 * @param {string[]} candidates
 * @param {string} problem what to say if none is a program
 * @returns {Located}
 */
function firstProgram(candidates, problem) {
  const program = candidates.flatMap((file) => SUFFIXES.map((end) => file + end)).find(isProgram);
  return program ? { program } : { problem };
}

/** @param {string} file */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
