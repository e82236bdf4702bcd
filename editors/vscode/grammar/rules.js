// What the two grammars are written with.

/**
 * A TextMate rule.
 * @typedef {object} Rule
 * @property {string} [name]
 * @property {string} [contentName]
 * @property {string} [include]
 * @property {string} [match]
 * @property {string} [begin]
 * @property {string} [end]
 * @property {Captures} [captures]
 * @property {Captures} [beginCaptures]
 * @property {Captures} [endCaptures]
 * @property {Rule[]} [patterns]
 */

/** @typedef {Record<number, Rule>} Captures */

/**
 * @typedef {object} Grammar
 * @property {string} scopeName
 * @property {Rule[]} patterns
 * @property {Record<string, Rule>} repository
 */

/** Patterns are for Oniguruma, so they are raw text and not JavaScript's regular expressions. */
export const re = String.raw;

/** A name, in any script. It does not give letters back, so no rule can match half a word. */
export const NAME = re`(?>[^\W\d]\w*)`;

/**
 * A pattern for any one of some whole words.
 * @param {string} words separated by space
 */
export const oneOf = (words) => re`\b(?:${words.trim().split(/\s+/).join("|")})\b`;

/**
 * @param {...string} names of rules in the grammar's repository
 * @returns {Rule[]}
 */
export const include = (...names) => names.map((name) => ({ include: `#${name}` }));

/**
 * @param {...(string | Rule[])} groups for each group of a pattern, its scope or the rules for its text
 * @returns {Captures}
 */
export function captures(...groups) {
  const rules = groups.map((it) => (typeof it === "string" ? { name: it } : { patterns: it }));
  return Object.fromEntries(rules.map((rule, index) => [index + 1, rule]));
}

/**
 * A copy of a grammar in which every scope ends with the name of the language, as is the custom.
 * @param {string} language
 * @param {Grammar} grammar
 * @returns {Grammar}
 */
export function withSuffix(language, grammar) {
  return JSON.parse(JSON.stringify(grammar), (key, value) =>
    key === "name" && typeof value === "string" ? `${value}.${language}` : value,
  );
}
