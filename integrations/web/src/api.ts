/** What both entries export. */

export { loop, parallel, sequence, spring, stagger, tween, wait } from "./animation.js";

export type { Adapter, Binding, Field, FieldType, ShownClip } from "./adapter.js";
export type { Animation, Ease, Goals, SpringOptions, TweenOptions } from "./animation.js";
export type { AnimateOptions, Animator, PlayOptions, TypedText } from "./animator.js";
export type { BaseClipOptions, ClipOptions, PlayedClip } from "./clips.js";
export type { CompileOptions, Contents, Playable } from "./compiler.js";
export type { Diagnostic, ScriptError } from "./errors.js";
export type { GameFunction } from "./game.js";
export type { AnimatorOptions, Limits } from "./options.js";
export type { AnimatorEvent, EmitEvent, Ending, Playback } from "./playback.js";
export type { Cast } from "./preparer.js";
export type { Anim, Role, Script } from "./script.js";
export type { Named, Save, Snapshot } from "./state.js";
export type { Timeline } from "./timeline.js";
export type { Value } from "./values.js";
