/** The face of the package. */

import type { ShownClip } from "./adapter.js";
import {
  ANIMATION,
  type Animation,
  type Goals,
  spring,
  type SpringOptions,
  tween,
  type TweenOptions,
} from "./animation.js";
import {
  ARRAY,
  check,
  checkOptions,
  copyOptions,
  COUNT,
  FLAG,
  FUNCTION,
  NUMBER,
  OBJECT,
  type Rule,
  TEXT,
} from "./checks.js";
import {
  BASE_CLIP,
  type BaseClipOptions,
  CLIP,
  type ClipOptions,
  type PlayedClip,
} from "./clips.js";
import type { CompileOptions, Contents, Playable } from "./compiler.js";
import { Core } from "./core.js";
import { type Engine, loadEngine, refuseIfCallingOut } from "./engine.js";
import { ALL } from "./events.js";
import { FrameLoop } from "./frames.js";
import { type AnimatorOptions, OPTIONS } from "./options.js";
import type { AnimatorEvent, EmitEvent, Playback } from "./playback.js";
import type { Cast } from "./preparer.js";
import { Script } from "./script.js";
import { Session } from "./session.js";
import { load, type Named, restore, save, type Save, snapshot, type Snapshot } from "./state.js";
import { Timeline } from "./timeline.js";
import { linkPath, valueFor } from "./tweener.js";
import { fromWire, type Value, type Wire } from "./values.js";

export interface PlayOptions {
  /** The anim's first arguments, in order. */
  args?: readonly Value[];
  /** Whom the script's `actor` declarations mean. */
  cast?: Cast;
}

export interface AnimateOptions {
  /** Ignores `timeScale`. */
  realtime?: boolean;
  /** The object whose removal ends it. By default that is the first that it moves. */
  owner?: object;
}

export type TypedText = Readonly<{ whole: string; shown: string; clusters: number }>;

const PLAY = { args: ARRAY, cast: OBJECT };
const ANIMATE = { realtime: FLAG, owner: OBJECT };
const SCRIPT: Rule = ["a compiled script", (value) => value instanceof Script];
const AMOUNT: Rule = ["a number of 0 or more", (value) => typeof value === "number" && value >= 0];
const NO_OPTIONS = {};

/** Runs scripts and tweens on objects, and writes the results to their fields. */
export class Animator {
  readonly #core: Core;
  readonly #frames: FrameLoop;

  /** @internal */
  constructor(engine: Engine, options: AnimatorOptions) {
    const { adapters = [], functions = {}, limits = {}, seed = 0 } = options;
    const { onError = (error) => console.error(error) } = options;
    const { onWarning = (warning) => console.warn(warning.message) } = options;
    const { forMods = false, ...changed } = limits;
    const runtime = new engine.Runtime(BigInt(seed), check(forMods, FLAG, "`forMods`"));
    for (const [name, limit] of Object.entries(changed)) {
      const isKnown = runtime.setLimit(name, check(limit, AMOUNT, `\`${name}\``));
      if (!isKnown) throw new TypeError(`there is no limit \`${name}\``);
    }
    this.#frames = new FrameLoop((seconds) => {
      this.#core.tick(seconds);
      return this.#core.hasWork;
    });
    const session = new Session(engine, runtime, onError, () => this.#frames.wake());
    const checked = adapters.map((adapter) => check(adapter, FUNCTION, "an adapter"));
    this.#core = new Core(session, checked, functions, onWarning);
    this.autoTick = options.autoTick ?? typeof requestAnimationFrame === "function";
  }

  /** Compiles a script. If it has errors, this throws a `ScriptError`. */
  compile(source: Contents, options: CompileOptions = NO_OPTIONS): Script {
    return this.#core.compiler.compile(source, options);
  }

  /** Fetches a script and all that it imports, and compiles it under the name of its URL. */
  fetch(url: string | URL): Promise<Script> {
    return this.#core.compiler.fetch(url);
  }

  /** Puts a script in the place of the earlier ones of its name, while they run. */
  reload(script: Script): void {
    if (!check(script, SCRIPT, "what is reloaded").isNamed) {
      throw new Error("a reload goes by the script's name: compile both versions with one `name`");
    }
    this.#core.session.stir();
    this.#core.catchUp();
    this.#core.preparer.reload(script);
    this.#core.linkNewProperties();
  }

  /** Starts an anim on an object. Its first statements run in the next tick. */
  play(playable: Playable, object: object, options?: PlayOptions): Playback {
    const { compiler, preparer, session, events } = this.#core;
    if (options !== undefined) checkOptions(options, PLAY);
    const { script, compiled } = compiler.anim(playable);
    const target = preparer.ready(object, script, options?.cast);
    const args = options?.args && preparer.arguments(options.args, script);
    return events.add(session.runtime.start(compiled, target.actor, args), object);
  }

  /** The object's timeline of an anim. */
  timeline(playable: Playable, object: object, options: PlayOptions = NO_OPTIONS): Timeline {
    const { args = [], cast } = checkOptions(options, PLAY);
    const anim = this.#core.compiler.anim(playable);
    this.#core.preparer.ready(object, anim.script, cast);
    return new Timeline(this.#core, anim, object, args);
  }

  /** Starts one `tween`. */
  tween(object: object, goals: Goals, options?: TweenOptions): Playback {
    return this.animate(tween(object, goals, options));
  }

  /** Starts one `spring`. */
  spring(object: object, goals: Goals, options?: SpringOptions): Playback {
    return this.animate(spring(object, goals, options));
  }

  /** Starts an animation from code. */
  animate(animation: Animation, options: AnimateOptions = NO_OPTIONS): Playback {
    const { realtime = false, owner } = checkOptions(options, ANIMATE);
    check(animation, ANIMATION, "what is animated");
    return this.#core.events.add(...this.#core.tweener.start(animation, realtime, owner));
  }

  /** Sends a signal to the scripts that listen on an object. */
  signal(object: object, name: string, ...args: Value[]): void {
    const { preparer, session, targets } = this.#core;
    check(name, TEXT, "a signal's name");
    const target = targets.attached(object);
    if (target) session.runtime.signal(target.actor, name, preparer.arguments(args));
  }

  /** Listens for what any script emits under that name. Returns a function that takes the listener off. */
  on(name: string, listener: (event: EmitEvent) => void): () => void {
    return this.#core.events.byName.add(check(name, TEXT, "an event's name"), listener);
  }

  /** Like `on`, for events of every type. */
  listen(listener: (event: AnimatorEvent) => void): () => void {
    return this.#core.events.general.add(ALL, listener);
  }

  /** A property as scripts see it, by a name such as `alpha` or `scale.x`. */
  get(object: object, path: string): Value {
    const { fields, session, targets } = this.#core;
    const target = targets.attach(object);
    const [name = ""] = check(path, TEXT, "a property's name").split(".");
    // A name that means nothing must not become a property.
    const isThere = target.slots.has(name) || fields.find(target, name, "number");
    if (isThere) fields.read(linkPath(fields, target, path), false);
    return fromWire(session.runtime.value(target.actor, path) as Wire, targets.objectOf);
  }

  /** Writes a property and its field at once, and cancels whatever was moving it. */
  set(object: object, path: string, value: Value): void {
    const { fields, preparer, session } = this.#core;
    const target = preparer.ready(object);
    const slot = linkPath(fields, target, check(path, TEXT, "a property's name"), value);
    session.runtime.setValue(target.actor, path, valueFor(slot, path, value));
    this.#core.present([target]);
  }

  /** While a tween types a text on: all of it, what shows, and that in grapheme clusters. */
  typedText(object: object, name: string): TypedText | undefined {
    check(name, TEXT, "a property's name");
    const typed = this.#core.session.runtime.typedText(this.#actorOf(object), name);
    return typed && { whole: typed[0], shown: typed[1], clusters: typed[2] };
  }

  /** Keeps an object's actor until `remove`, and gives it what a script declares without starting anything. */
  add(object: object, script?: Script, cast?: Cast): void {
    if (script !== undefined) check(script, SCRIPT, "the script");
    if (cast !== undefined) check(cast, OBJECT, "the cast");
    this.#core.preparer.ready(object, script, cast).isKept = true;
  }

  /** Stops all on an object and forgets it. This may be called at any moment, and twice. */
  remove(object: object): void {
    const target = this.#core.targets.known(check(object, OBJECT, "what is removed"));
    if (target) this.#core.targets.remove(target);
  }

  /** Removes every object, and tells of the ends without waiting for a tick. */
  clear(): void {
    const { targets, session } = this.#core;
    session.stir().stopAll();
    for (const target of targets.all()) targets.remove(target);
    this.#core.tick(0);
  }

  /** Says whom a role means in the scripts that run on an object. */
  bind(object: object, role: string, members: object | readonly object[]): void {
    this.#core.preparer.bind(this.#core.targets.attach(object), role, members);
    this.#core.linkNewProperties();
  }

  /** The objects that an object's scripts know by name, with those that were made for them. */
  cast(object: object): Cast {
    return this.#core.targets.cast(this.#core.targets.attach(object));
  }

  /** Stops one anim of an object, or all that is running on it. */
  stop(object: object, anim?: string): void {
    if (anim !== undefined) check(anim, TEXT, "an anim's name");
    const target = this.#core.targets.attached(object);
    if (target) this.#core.session.runtime.stopAll(target.actor, anim);
  }

  /** Stops every playback. Base clips go on. */
  stopAll(): void {
    this.#core.session.stir().stopAll();
  }

  /** What `playing(NAME)` gives in a script. */
  isPlaying(object: object, anim: string): boolean {
    check(anim, TEXT, "an anim's name");
    const actor = this.#actorOf(object);
    return actor !== 0n && this.#core.session.runtime.isPlaying(actor, anim);
  }

  /** The playbacks that are running on an object, oldest first. */
  playbacks(object: object): Playback[] {
    const actor = this.#actorOf(object);
    const handles = actor ? this.#core.session.runtime.playbacks(actor) : [];
    return Array.from(handles, (handle) => this.#core.events.playback(handle, object));
  }

  /** A report of what an object's playbacks wait for, and of what moves each property. */
  inspect(object: object): string {
    const { targets, session } = this.#core;
    const { actor } = targets.attach(object);
    this.#core.catchUp();
    return session.runtime.inspect(actor);
  }

  /** Has an object's playbacks and clips go so many times as fast, or at 0 stand still. */
  setActorSpeed(object: object, speed: number): void {
    const { targets, session } = this.#core;
    session.runtime.setActorSpeed(targets.attach(object).actor, check(speed, NUMBER, "a speed"));
  }

  /** What `setActorSpeed` has set. */
  actorSpeed(object: object): number {
    const { targets, session } = this.#core;
    return session.runtime.actorSpeed(targets.attach(object).actor);
  }

  /** Says how many seconds an object's clips last. This beats any length in a script. */
  declareClips(object: object, lengths: Readonly<Record<string, number>>): void {
    const target = this.#core.targets.attach(object);
    this.#core.targets.declareClips(target, check(lengths, OBJECT, "the lengths"));
    target.clips = { ...target.clips, ...lengths };
  }

  /** Plays a clip, as `play` does in a script. */
  playClip(object: object, clip: string, options: ClipOptions = NO_OPTIONS): Playback {
    const { targets, session, events } = this.#core;
    const checked = copyOptions(options, CLIP);
    const { actor } = targets.attach(object);
    check(clip, TEXT, "a clip's name");
    return events.add(session.runtime.playClip(actor, clip, checked, checked.after), object);
  }

  /** Loops a clip whenever no other has track 0, as `base` does. `null` clears it. */
  setBaseClip(object: object, clip: string | null, options: BaseClipOptions = NO_OPTIONS): void {
    const { targets, session } = this.#core;
    const checked = copyOptions(options, BASE_CLIP);
    if (clip !== null) check(clip, TEXT, "a clip's name");
    session.runtime.setBaseClip(targets.attach(object).actor, checked, clip);
  }

  /** Gives a track back to the base clip, as `release` does. */
  releaseClip(object: object, track = 0): void {
    const target = this.#core.targets.attached(object);
    if (target)
      this.#core.session.runtime.releaseClip(target.actor, check(track, COUNT, "a track"));
  }

  /** The clips that an object shows: by track, and on each track the newest first. */
  clips(object: object): ShownClip[] {
    const actor = this.#actorOf(object);
    return actor ? this.#core.targets.shownClips(actor) : [];
  }

  /** The stretches of clips that an object has played since the last call, for root motion. The first call starts the count. */
  drainPlayedClips(object: object): PlayedClip[] {
    const { targets, session } = this.#core;
    const rows = session.runtime.drainPlayedClips(targets.attach(object).actor);
    return rows.map(([name, track, start, distance, length, weight, mask, additive]) => {
      return { name, track, start, distance, length, weight, mask, additive };
    });
  }

  /** Moves time on, writes the fields and calls the listeners. Any time but 0 turns `autoTick` off. */
  tick(seconds: number): void {
    refuseIfCallingOut();
    if (check(seconds, AMOUNT, "a tick's seconds") > 0) this.#frames.isOn = false;
    this.#core.tick(seconds);
  }

  /** Whether it ticks itself on animation frames, leaving out the time in which the page is hidden. */
  get autoTick(): boolean {
    return this.#frames.isOn;
  }

  set autoTick(isOn: boolean) {
    this.#frames.isOn = check(isOn, FLAG, "`autoTick`");
  }

  /** The seconds that it has been ticked by. */
  get now(): number {
    return this.#core.session.runtime.now();
  }

  /** The pace of all but `realtime` anims. At 0 they stand still. */
  get timeScale(): number {
    return this.#core.session.runtime.timeScale();
  }

  set timeScale(scale: number) {
    this.#core.session.stir().setTimeScale(check(scale, NUMBER, "`timeScale`"));
  }

  /** A copy of the state. Given an old snapshot, it overwrites that one, and so leaves no garbage. */
  snapshot(reused?: Snapshot): Snapshot {
    return snapshot(this.#core, reused);
  }

  /** Goes back to a snapshot, and writes the fields. */
  restore(snapshot: Snapshot): void {
    restore(this.#core, snapshot);
  }

  /** Takes the steps that each script has spent since the last call, the dearest first. */
  drainSteps(): Map<string, number> {
    return new Map(this.#core.session.runtime.drainSteps());
  }

  /** A hash of the state, which peers that have made the same calls and ticks agree on. */
  checksum(): bigint {
    const { runtime } = this.#core.session;
    this.#core.catchUp();
    return runtime.checksum();
  }

  /** The state, with names for the objects that a later `load` must find again. */
  save(objects: Named): Save {
    return save(this.#core, objects);
  }

  /** Replaces the state with a saved one, which from now on animates these objects. */
  load(save: Save, objects: Named): void {
    load(this.#core, save, objects);
  }

  #actorOf(object: object): bigint {
    return this.#core.targets.known(check(object, OBJECT, "what is animated"))?.actor ?? 0n;
  }
}

/** @internal */
export async function create(
  engine: Engine,
  wasm: () => URL,
  options: AnimatorOptions,
): Promise<Animator> {
  await loadEngine(engine, checkOptions(options, OPTIONS).wasm ?? wasm());
  return new Animator(engine, options);
}
