import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnostics, read } from "./support.js";

/** What a snippet needs before it. */
const BEFORE = { on: "tween alpha to 0 pingpong 2 " };

/** A snippet as it is first inserted, once for each of its choices. */
function expansions(body) {
  const choice = body.match(/\$\{(\d)\|(.*?)\|\}/);
  if (choice) {
    const [whole, stop, options] = choice;
    return options.split(",").flatMap((it) => expansions(body.replace(whole, `\${${stop}:${it}}`)));
  }
  const defaults = {};
  const filled = body.replace(/\$\{(\d):(.*?)\}/g, (_, stop, text) => (defaults[stop] = text));
  return [filled.replace(/\$(\d|TM_SELECTED_TEXT)/g, (_, stop) => defaults[stop] ?? "")];
}

for (const [name, { body }] of Object.entries(JSON.parse(read("snippets.json")))) {
  test(`the snippet ${name} compiles without a warning`, () => {
    for (const text of expansions([body].flat().join("\n"))) {
      assert.deepEqual(diagnostics((BEFORE[name] ?? "") + text), [], text);
    }
  });
}

test("a script that is wrong would be noticed", () => {
  assert.equal(diagnostics("twen x to 1").length, 1);
});
