/** Starts animations from code. */

import type { FieldType } from "./adapter.js";
import type { Animation, Ease, Part } from "./animation.js";
import { describe, isObject } from "./checks.js";
import { parseColor, readColor } from "./color.js";
import type { wasm } from "./engine.js";
import type { Fields } from "./fields.js";
import type { Preparer } from "./preparer.js";
import type { Session } from "./session.js";
import type { Slot, Target } from "./target.js";
import { COLOR, compoundToWire, typeAt, type Wire } from "./values.js";

/** How many eases are kept in the wasm, for the next tween that has one of them. */
const MOST_EASES = 256;
/** An object whose `x` held a string would have V8 box the `x` of every object of its size. */
const TYPE_OF_COMPONENT = new Map<string, FieldType>([
  ["x", "vec2"],
  ["y", "vec2"],
  ["z", "vec3"],
  ["w", "vec4"],
]);

/** The type that a property is likely to have, if `value` is given for it or for its `component`. */
function wantedType(name: string, component: string | undefined, value: unknown): FieldType {
  if (component) return TYPE_OF_COMPONENT.get(component) ?? "color";
  if (name === "color") return "color";
  if (typeof value === "string") return name !== "text" && parseColor(value) ? "color" : "text";
  if (isObject(value)) return typeAt(compoundToWire(value)?.[0] ?? 0);
  return typeof value === "boolean" || name === "visible" ? "bool" : "number";
}

/** Links the property that a path such as `scale.x` lies in, for a value that it is to be given. */
export function linkPath(fields: Fields, target: Target, path: string, value?: unknown): Slot {
  const known = target.slots.get(path);
  if (known) return known;
  const [name = "", component] = path.split(".");
  return fields.link(target, name, wantedType(name, component, value));
}

/** A value for a property. A colour may be given in any form that a field may hold one in. */
export function valueFor(slot: Slot, path: string, value: unknown): Wire {
  if (slot.type === "color" && path === slot.name && !isObject(value)) {
    const color = readColor(value);
    if (color) return [COLOR, ...color];
    throw new TypeError(`${describe(value)} is no colour for \`${path}\`: write #rrggbb or rgb(…)`);
  }
  if (Number.isFinite(value) || typeof value === "string" || typeof value === "boolean") {
    return value as Wire;
  }
  const compound = isObject(value) ? compoundToWire(value) : undefined;
  const unfit = compound?.find((part) => !Number.isFinite(part));
  if (compound && unfit === undefined) return compound;
  throw new TypeError(`\`${path}\` cannot be given ${describe(unfit ?? value)}`);
}

export class Tweener {
  private readonly eases = new Map<string, wasm.Ease>();
  /** The first object that the animation moves. */
  private first: Target | undefined;

  constructor(
    private readonly session: Session,
    private readonly fields: Fields,
    private readonly preparer: Preparer,
  ) {}

  /** Returns the playback, and the object that it belongs to. */
  start(animation: Animation, realtime: boolean, owner: object | undefined): [bigint, object] {
    const runtime = this.session.stir();
    try {
      this.add(animation.part);
      const { first } = this;
      const target = owner === undefined && first ? first : this.preparer.ready(owner ?? {});
      return [
        runtime.animate(realtime, target === first ? undefined : target.actor),
        target.object,
      ];
    } catch (error) {
      runtime.dropParts();
      throw error;
    } finally {
      this.first = undefined;
    }
  }

  private add(part: Part): void {
    const { runtime } = this.session;
    if (part.kind === "wait") return runtime.addWait(part.seconds);
    if (part.kind === "tween" || part.kind === "spring") return this.addMotion(part);
    for (const inner of part.parts) this.add(inner.part);
    if (part.kind === "sequence") runtime.joinInSequence(part.parts.length, part.passes);
    else runtime.joinInParallel(part.parts.length, part.stagger);
  }

  private addMotion(part: Extract<Part, { goals: unknown }>): void {
    const { runtime } = this.session;
    const { goals, options } = part;
    const target = this.preparer.ready(part.target);
    const paths = Object.keys(goals);
    if (paths.length === 0) throw new TypeError(`this ${part.kind} has no goals`);
    for (const path in options.from) {
      if (!(path in goals)) throw new TypeError(`\`from\` has \`${path}\`, which has no goal`);
    }
    this.first ??= target;
    for (const path of paths) {
      const slot = linkPath(this.fields, target, path, goals[path]);
      const goal = valueFor(slot, path, goals[path]);
      const from = options.from?.[path];
      const start = from === undefined ? undefined : valueFor(slot, path, from);
      if (part.kind === "spring") runtime.addSpring(target.actor, path, start, goal, options);
      else runtime.addTween(target.actor, path, start, goal, options, this.ease(part.options.ease));
    }
    if (paths.length > 1) runtime.joinInParallel(paths.length);
  }

  private ease(ease: Ease = "Linear"): wasm.Ease {
    const key = typeof ease === "string" ? ease : JSON.stringify(ease);
    let known = this.eases.get(key);
    if (!known) {
      const { Ease } = this.session.engine;
      if (typeof ease === "string") known = Ease.named(ease);
      else known = "steps" in ease ? Ease.steps(ease.steps) : Ease.bezier(...ease);
      if (this.eases.size === MOST_EASES) this.forgetEases();
      this.eases.set(key, known);
    }
    return known;
  }

  private forgetEases(): void {
    for (const ease of this.eases.values()) ease.free();
    this.eases.clear();
  }
}
