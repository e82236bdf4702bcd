/** Checks of what callers give, since JavaScript has no compiler to make them. */

/** A kind of option: the words for it, and its test. */
export type Rule = readonly [expected: string, test: (value: unknown) => boolean];

export const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null;

const isCount = (value: unknown): boolean => value === Number(value) >>> 0;

export const NUMBER: Rule = ["a number", (value) => typeof value === "number"];
export const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
export const TEXT: Rule = ["a string", (value) => typeof value === "string"];
export const OBJECT: Rule = ["an object", isObject];
export const ARRAY: Rule = ["an array", Array.isArray];
export const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];
export const COUNT: Rule = ["a whole number of 0 or more", isCount];
export const PASSES: Rule = ["a whole number or Infinity", (it) => isCount(it) || it === Infinity];

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (!isObject(value)) return String(value);
  return Array.isArray(value) ? "an array" : value instanceof Promise ? "a promise" : "an object";
}

export function check<T>(value: T, [expected, test]: Rule, what: string): T {
  if (test(value)) return value;
  throw new TypeError(`${what} must be ${expected}, but is ${describe(value)}`);
}

/** An unknown option is refused, or a `duration` in place of `over` would go unnoticed. */
export function checkOptions<T extends object>(options: T, rules: Record<keyof T, Rule>): T {
  for (const name in check(options, OBJECT, "the options")) {
    if (!Object.hasOwn(rules, name)) {
      throw new TypeError(
        `there is no option \`${name}\`: there are ${Object.keys(rules).join(", ")}`,
      );
    }
    const value = options[name];
    if (value !== undefined && !rules[name][1](value)) check(value, rules[name], `\`${name}\``);
  }
  return options;
}

/** Checks a copy, which can neither change afterwards nor throw when the wasm reads it. */
export function copyOptions<T extends object>(options: T, rules: Record<keyof T, Rule>): T {
  return checkOptions({ ...check(options, OBJECT, "the options") }, rules);
}
