import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

export const EXTENSION = path.resolve(import.meta.dirname, "..");
export const read = (file) => fs.readFileSync(path.resolve(EXTENSION, file), "utf8");
export const manifest = JSON.parse(read("package.json"));

/** What `animscript check` says of a script. */
export function diagnostics(input) {
  const program = path.resolve(
    EXTENSION,
    process.env.ANIMSCRIPT ?? "../../target/debug/animscript",
  );
  const run = spawnSync(program, ["check", "--format", "jsonl", "-"], { input, encoding: "utf8" });
  if (run.error) throw new Error(`build ${program}, or set ANIMSCRIPT`, { cause: run.error });
  if (run.status !== 0 && !run.stdout) throw new Error(run.stderr);
  const lines = run.stdout.split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line).message);
}

/** The built grammar, found by way of the manifest, as VS Code finds it. */
export async function loadGrammar() {
  const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
  await oniguruma.loadWASM(fs.readFileSync(wasm));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) =>
      JSON.parse(read(manifest.contributes.grammars.find((it) => it.scopeName === scope).path)),
  });
  const grammar = await registry.loadGrammar("source.animscript");

  /** The tokens other than space, and whether all that was opened has been closed. */
  return function tokenize(source) {
    const tokens = [];
    let stack = textmate.INITIAL;
    for (const line of source.split("\n")) {
      const result = grammar.tokenizeLine(line, stack);
      for (const { startIndex, endIndex, scopes } of result.tokens) {
        const text = line.slice(startIndex, endIndex).trim();
        if (text) tokens.push({ text, scopes, scope: scopes.at(-1) });
      }
      stack = result.ruleStack;
    }
    return { tokens, closed: stack.depth === 1 };
  };
}
