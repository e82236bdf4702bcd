/** The fields of plain objects. */

import type { Field, FieldType } from "./adapter.js";
import { describe, isObject } from "./checks.js";
import { formatColor, packColor, readColor } from "./color.js";
import { componentsIn, isNumbers, typeAt } from "./values.js";

type Plain = Record<string, unknown>;
type Compound = Extract<Field, { set(value: readonly number[]): void }>;

const INDICES = [0, 1, 2, 3];

/** A number, a boolean or a text. */
export class SimpleField {
  constructor(
    readonly object: Plain,
    readonly name: string,
    readonly type: FieldType,
  ) {}

  get(): unknown {
    return this.object[this.name];
  }

  set(value: unknown): void {
    this.object[this.name] = value;
  }
}

/** An object or an array, which is changed in place. */
class CompoundField implements Compound {
  /** A colour that has no alpha is opaque. */
  private readonly parts = [0, 0, 0, 1];

  constructor(
    private readonly object: Plain,
    private readonly name: string,
    readonly type: Compound["type"],
    private readonly keys: readonly (string | number)[],
  ) {}

  get(): number[] {
    const { keys, parts } = this;
    const holder = this.object[this.name] as Record<string, number>;
    if (keys[0] === "x") {
      // Names that are written out are several times as fast as computed ones.
      parts[0] = holder.x!;
      parts[1] = holder.y!;
      if (keys.length > 2) parts[2] = holder.z!;
      if (keys.length > 3) parts[3] = holder.w!;
    } else {
      for (let index = 0; index < keys.length; index++) parts[index] = holder[keys[index]!]!;
    }
    return parts;
  }

  set(parts: readonly number[]): void {
    const { keys } = this;
    const holder = this.object[this.name] as Plain;
    if (keys[0] === "x") {
      holder.x = parts[0];
      holder.y = parts[1];
      if (keys.length > 2) holder.z = parts[2];
      if (keys.length > 3) holder.w = parts[3];
    } else {
      for (let index = 0; index < keys.length; index++) holder[keys[index]!] = parts[index];
    }
  }
}

/** A colour as `0xff8800` or `"#ff8800"`. */
function writtenColor(object: Plain, name: string, isPacked: boolean): Field {
  const get = () => {
    const value = object[name];
    const color = readColor(value);
    if (color) return [...color, 1].slice(0, 4);
    throw new TypeError(`\`${name}\` is ${describe(value)}: write a colour as #rrggbb or rgb(…)`);
  };
  const set = (color: readonly number[]) => {
    object[name] = isPacked ? packColor(color) : formatColor(color);
  };
  return { type: "color", get, set };
}

function compoundField(
  object: Plain,
  name: string,
  value: object,
  wanted: FieldType,
): Field | undefined {
  const isArray = isNumbers(value);
  const keys = isArray ? INDICES.slice(0, value.length) : componentsIn(value, "vec4");
  if (keys.length < 2) {
    const channels = componentsIn(value, "color");
    return channels.length < 3 ? undefined : new CompoundField(object, name, "color", channels);
  }
  const isColor = isArray && wanted === "color" && keys.length > 2;
  const isQuat = keys.length === 4 && (wanted === "quat" || /^(rotation|quaternion)$/.test(name));
  const type = isColor ? "color" : isQuat ? "quat" : typeAt(keys.length - 1);
  return new CompoundField(object, name, type as Compound["type"], keys);
}

/** What the object's field is, going by its value. It is `undefined` if the field has none. */
export function plainField(target: object, name: string, wanted: FieldType): Field | undefined {
  const object = target as Plain;
  const value = object[name];
  const simple = (type: FieldType) => new SimpleField(object, name, type) as Field;
  if (value === undefined || value === null) return undefined;
  if (typeof value === "boolean") return simple("bool");
  if (typeof value === "number" || typeof value === "string") {
    if (wanted === "color") return writtenColor(object, name, typeof value === "number");
    return simple(typeof value === "number" ? "number" : "text");
  }
  const field = isObject(value) && compoundField(object, name, value, wanted);
  if (field) return field;
  throw new TypeError(
    `\`${name}\` is ${describe(value)}, and not a number, a vector, a colour, a boolean or a text`,
  );
}
