/** What an animator is made with. */

import type { Adapter } from "./adapter.js";
import { ARRAY, FLAG, FUNCTION, isObject, OBJECT, type Rule } from "./checks.js";
import type { ScriptError } from "./errors.js";
import type { GameFunction } from "./game.js";

/** What scripts may use. The project's `docs/limits.md` has their meanings and defaults. */
export type Limits = Partial<
  Record<
    | "sourceSize"
    | "assetSize"
    | "imports"
    | "clips"
    | "groupSize"
    | "stepsPerSecond"
    | "stepsPerFrame"
    | "formulaSteps"
    | "chains"
    | "memory"
    | "callDepth"
    | "actors"
    | "valueSize"
    | "properties"
    | "names"
    | "offsets"
    | "queuedSignals"
    | "rhaiOperations"
    | "events",
    number
  >
>;

export interface AnimatorOptions {
  /** Whether it ticks itself on animation frames, as it does by default where there are any. */
  autoTick?: boolean;
  /** For objects that are not plain. The first that knows an object gets it. */
  adapters?: readonly Adapter[];
  /** What hooks and expressions can call. */
  functions?: Readonly<Record<string, GameFunction>>;
  /** The same seed and the same calls give the same random numbers. It is 0 by default. */
  seed?: number | bigint;
  limits?: Limits & {
    /** Whether those that are not given are the ones for a stranger's scripts. */
    forMods?: boolean;
  };
  /** Gets the errors of running scripts, listeners, fields and adapters, in place of the console. */
  onError?: (error: unknown) => void;
  /** Gets the warnings of scripts, in place of the console. */
  onWarning?: (warning: ScriptError) => void;
  /** The entry's `.wasm` file, for when it does not lie beside the JavaScript. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

/** @internal */
export const OPTIONS: Record<keyof AnimatorOptions, Rule> = {
  autoTick: FLAG,
  adapters: ARRAY,
  functions: OBJECT,
  seed: ["a whole number", (seed) => Number.isInteger(seed) || typeof seed === "bigint"],
  limits: OBJECT,
  onError: FUNCTION,
  onWarning: FUNCTION,
  wasm: ["an address, bytes or a module", (wasm) => typeof wasm === "string" || isObject(wasm)],
};
