/** Animations from code. They are plain descriptions, which `animator.animate` starts. */

import {
  ARRAY,
  check,
  copyOptions,
  FLAG,
  NUMBER,
  OBJECT,
  PASSES,
  type Rule,
  COUNT,
} from "./checks.js";
import { isNumbers } from "./values.js";

/** A value for each property, by a name such as `alpha` or `scale.x`. */
export type Goals = Readonly<Record<string, number | string | object>>;

/** A name such as `QuadOut`, the four numbers of CSS's `cubic-bezier`, or so many even steps. */
export type Ease = string | readonly [number, number, number, number] | { readonly steps: number };

export interface MotionOptions {
  /** Where properties start, in place of the values that they have then. */
  from?: Goals;
  /** The seconds that it waits first. */
  delay?: number;
  /** Treats numbers as degrees, and turns by 180 at most. */
  shortest?: boolean;
}

export interface TweenOptions extends MotionOptions {
  /** The seconds that a pass takes: 1 by default. */
  over?: number;
  /** `Linear` by default. */
  ease?: Ease;
  /** Takes the goals as distances from the start. */
  relative?: boolean;
  /** How many passes or round trips it makes, which may be `Infinity`. */
  loop?: number;
  /** Goes there and retraces its way. */
  pingpong?: boolean;
  /** Shows the start during the delay or the stagger. */
  hold?: boolean;
}

/** Give `period` and `bounce`, or else `stiffness` and `damping`. */
export interface SpringOptions extends MotionOptions {
  /** The seconds that one undamped swing takes. */
  period?: number;
  /** How much it swings: not at all at 0, and a lot at 0.5. */
  bounce?: number;
  stiffness?: number;
  damping?: number;
}

/** @internal */
export type Part =
  | { kind: "tween"; target: object; goals: Goals; options: TweenOptions }
  | { kind: "spring"; target: object; goals: Goals; options: SpringOptions }
  | { kind: "wait"; seconds: number }
  | { kind: "sequence"; parts: readonly Animation[]; passes?: number }
  | { kind: "parallel"; parts: readonly Animation[]; stagger?: number };

/** What the runtime allows. It is checked here too, as the parts are walked by recursion. */
const DEEPEST = 24;

/** Tweens, springs and waits, in sequence and in parallel. It can be started any number of times. */
export class Animation {
  /** @internal */
  readonly part: Part;
  readonly #depth: number;

  /** @internal */
  constructor(part: Part) {
    this.part = part;
    const inner = "parts" in part ? part.parts : [];
    this.#depth = inner.reduce((depth, it) => Math.max(depth, it.#depth + 1), 0);
    if (this.#depth > DEEPEST) throw new RangeError(`an animation may be nested ${DEEPEST} deep`);
  }
}

/** @internal */
export const ANIMATION: Rule = ["an animation", (value) => value instanceof Animation];
const EASE: Rule = [
  "a name, four numbers or { steps }",
  (ease) =>
    typeof ease === "string" ||
    (isNumbers(ease) && ease.length === 4) ||
    COUNT[1]((ease as { steps?: unknown } | null)?.steps),
];
const MOTION = { from: OBJECT, delay: NUMBER, shortest: FLAG };
const TWEEN = {
  over: NUMBER,
  ease: EASE,
  ...MOTION,
  relative: FLAG,
  loop: PASSES,
  pingpong: FLAG,
  hold: FLAG,
};
const SPRING = { period: NUMBER, bounce: NUMBER, stiffness: NUMBER, damping: NUMBER, ...MOTION };

const checkParts = (parts: readonly Animation[]): Animation[] =>
  Array.from(check(parts, ARRAY, "the parts"), (part) => check(part, ANIMATION, "a part"));

/** Moves properties of an object to their goals. */
export function tween(target: object, goals: Goals, options: TweenOptions = {}): Animation {
  check(goals, OBJECT, "the goals");
  return new Animation({ kind: "tween", target, goals, options: copyOptions(options, TWEEN) });
}

/** Pulls properties of an object to their goals, and keeps the velocity that they have. */
export function spring(target: object, goals: Goals, options: SpringOptions = {}): Animation {
  check(goals, OBJECT, "the goals");
  return new Animation({ kind: "spring", target, goals, options: copyOptions(options, SPRING) });
}

/** Lets time pass. */
export function wait(seconds: number): Animation {
  return new Animation({ kind: "wait", seconds: check(seconds, NUMBER, "a wait") });
}

/** Runs each part when the one before it has ended. */
export function sequence(parts: readonly Animation[]): Animation {
  return new Animation({ kind: "sequence", parts: checkParts(parts) });
}

/** Runs all the parts at once, and ends when the last of them has. */
export function parallel(parts: readonly Animation[]): Animation {
  return new Animation({ kind: "parallel", parts: checkParts(parts) });
}

/** Like `parallel`, with each part starting so many seconds after the one before. */
export function stagger(seconds: number, parts: readonly Animation[]): Animation {
  check(seconds, NUMBER, "a stagger");
  return new Animation({ kind: "parallel", parts: checkParts(parts), stagger: seconds });
}

/** Runs a sequence so many times, which may be `Infinity`. */
export function loop(passes: number, parts: readonly Animation[]): Animation {
  check(passes, PASSES, "the passes");
  return new Animation({ kind: "sequence", parts: checkParts(parts), passes });
}
