/** Scripts' values, as the game sees them and as they cross to `binding/src/value.rs`. */

import type { FieldType } from "./adapter.js";
import { describe, isObject } from "./checks.js";

/**
 * A value of a script. `{x, y}` up to `{x, y, z, w}` is a vector, and so is an array of two to four
 * numbers. `{r, g, b}` with or without `a` is a colour, from 0 to 1. Any other array is a list, and
 * any other object is an actor.
 */
export type Value = number | boolean | string | object;

/** @internal */
export type Wire = number | boolean | string | bigint | readonly Wire[];

/** @internal In the order of their numbers in the wasm. */
export const TYPES: readonly FieldType[] = [
  "number",
  "vec2",
  "vec3",
  "vec4",
  "color",
  "quat",
  "bool",
  "text",
];

/** @internal The names of the components of each type that has some. */
export const COMPONENTS: Partial<Record<FieldType, readonly string[]>> = {
  vec2: ["x", "y"],
  vec3: ["x", "y", "z"],
  vec4: ["x", "y", "z", "w"],
  color: ["r", "g", "b", "a"],
  quat: ["x", "y", "z", "w"],
};

/** @internal */
export const COLOR = 4;
const [LIST, RANGE] = [8, 9];
const DEEPEST_LIST = 16;
/** An array can hold another many times over, so its depth alone does not bound the work. */
const MOST_ITEMS = 1 << 22;

/** @internal */
export const typeAt = (kind: number): FieldType => TYPES[kind] ?? "number";

/** @internal */
export const isNumbers = (value: unknown): value is ArrayLike<number> =>
  (Array.isArray(value) || ArrayBuffer.isView(value)) &&
  "length" in value &&
  value.length >= 2 &&
  value.length <= 4 &&
  Array.prototype.every.call(value, (part) => typeof part === "number");

/** @internal The names that lead a type's components and are numbers in `object`. */
export function componentsIn(object: object, type: "vec4" | "color"): readonly string[] {
  const names = COMPONENTS[type] ?? [];
  const missing = names.findIndex((name) => typeof Reflect.get(object, name) !== "number");
  return missing < 0 ? names : names.slice(0, missing);
}

/** @internal A vector or a colour, if the object has their components, whatever else it has. */
export function compoundToWire(object: object): number[] | undefined {
  if (isNumbers(object)) return [object.length - 1, ...Array.from(object)];
  const [axes, channels] = [componentsIn(object, "vec4"), componentsIn(object, "color")];
  const read = (name: string) => Reflect.get(object, name) as number;
  if (axes.length >= 2) return [axes.length - 1, ...axes.map(read)];
  return channels.length >= 3 ? [COLOR, ...channels.map(read)] : undefined;
}

/** @internal */
export interface Actors {
  /** Whether the object has been animated, and so is no vector even if it looks like one. */
  knows(object: object): boolean;
  actorOf(object: object): bigint;
}

/** @internal */
export function toWire(whole: unknown, actors: Actors): Wire {
  let items = 0;
  const convert = (value: unknown, depth: number): Wire => {
    if (depth > DEEPEST_LIST || ++items > MOST_ITEMS) {
      throw new RangeError(`a list may be ${DEEPEST_LIST} deep, and have ${MOST_ITEMS} items`);
    }
    if (typeof value === "number" || typeof value === "boolean" || typeof value === "string") {
      return value;
    }
    if (!isObject(value)) throw new TypeError(`a script has no value for ${describe(value)}`);
    const compound = actors.knows(value) ? undefined : compoundToWire(value);
    if (compound && Object.keys(value).length === compound.length - 1) return compound;
    if (!Array.isArray(value)) return actors.actorOf(value);
    return [LIST, ...Array.from(value, (item) => convert(item, depth + 1))];
  };
  return convert(whole, 0);
}

/** @internal */
export function compound(type: FieldType, parts: readonly unknown[]): object {
  const names = (COMPONENTS[type] ?? []).slice(0, parts.length);
  return Object.fromEntries(names.map((name, index) => [name, parts[index]]));
}

/** @internal */
export function fromWire(wire: Wire, objectOf: (actor: bigint) => object): Value {
  if (typeof wire === "bigint") return objectOf(wire);
  if (typeof wire !== "object") return wire;
  const [form, ...parts] = wire;
  if (form === LIST) return parts.map((part) => fromWire(part, objectOf));
  return form === RANGE
    ? { start: parts[0], end: parts[1] }
    : compound(typeAt(Number(form)), parts);
}
