// Rhai. Its strings, comments and braces must end where `grammar/animscript.pest` ends them, or a
// hook would swallow the rest of the script.

import { NAME, captures, include, oneOf, re, withSuffix } from "./rules.js";

const FLOW = `if else switch do while until loop for in break continue return throw try catch
  import export as`;
const ESCAPE = re`\\(?:x\h{2}|u\h{4}|U\h{8}|.|$)`;
const DIGITS = re`\d[\d_]*`;

export default withSuffix("rhai", {
  // Not `source.rhai`, so that another extension's grammar cannot take its place inside hooks.
  scopeName: "source.rhai.animscript",
  patterns: include("code"),
  repository: {
    code: {
      patterns: [
        { name: "comment.line.double-slash", match: "//.*" },
        ...include("block-comment", "string", "braces", "number", "word"),
        { name: "keyword.operator", match: re`\.\.=?|[-+*/%=!<>&|^?]` },
        { name: "punctuation.separator", match: "[,;:.]" },
      ],
    },
    "block-comment": {
      name: "comment.block",
      begin: re`/\*`,
      end: re`\*/`,
      patterns: include("block-comment"),
    },
    braces: {
      begin: re`(#?\{)`,
      end: re`(\})`,
      captures: captures("punctuation.section.block"),
      patterns: include("code"),
    },
    string: {
      patterns: [
        { name: "string.quoted.other.raw", begin: '(#+)"', end: re`"\1` },
        { name: "string.quoted.single", match: re`'(?:${ESCAPE}|[^\\])'` },
        {
          name: "string.quoted.double",
          begin: '"',
          end: re`"|\n`,
          // A backslash takes the line break with it, and then the string goes on.
          patterns: [{ name: "constant.character.escape", match: re`\\\n|${ESCAPE}` }],
        },
        {
          name: "string.template",
          begin: "`",
          end: "`(?!`)",
          patterns: [
            { name: "constant.character.escape", match: "``|\\\\\\$" },
            ...include("interpolation"),
          ],
        },
      ],
    },
    interpolation: {
      name: "meta.template.expression",
      contentName: "meta.embedded.line.rhai",
      begin: re`(\$\{)`,
      end: re`(\})`,
      captures: captures("punctuation.definition.template-expression"),
      patterns: include("code"),
    },
    number: {
      name: "constant.numeric",
      match: re`\b(?:0[xX][\h_]+|0[oO][0-7_]+|0[bB][01_]+|${DIGITS}(?:\.${DIGITS})?(?:[eE][-+]?\d+)?)`,
    },
    word: {
      patterns: [
        {
          match: re`\b(fn)\s+(${NAME})`,
          captures: captures("storage.type.function", "entity.name.function"),
        },
        { name: "keyword.control", match: oneOf(FLOW) },
        { name: "storage.type", match: oneOf("let const fn private") },
        { name: "constant.language", match: oneOf("true false") },
        { name: "entity.name.function.call", match: re`${NAME}(?=\s*\()` },
        { name: "variable.other.property", match: re`(?<=[^.]\.)${NAME}` },
        { name: "variable.language", match: oneOf("time actor direction skipping") },
        { name: "variable.other", match: NAME },
      ],
    },
  },
});
