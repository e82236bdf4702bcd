/** The whole state of an animator: snapshots in memory, and saves as bytes. */

import { check, OBJECT, type Rule } from "./checks.js";
import type { Core } from "./core.js";
import type { wasm } from "./engine.js";
import type { FieldsState } from "./fields.js";
import type { Playback } from "./playback.js";
import { type Script, typed } from "./script.js";
import { FIRST_PLAN, type SweepPlan } from "./sweeper.js";
import type { Target } from "./target.js";

/** Objects, by names that the game chooses. */
export type Named = Readonly<Record<string, object>>;

/** An animator's state. It holds the sources of its scripts, and every later release can load it. */
export interface Save {
  /** The same format as the native library's. */
  readonly bytes: Uint8Array;
  /** The handle of each named object's actor: what `Actor::to_bits` gives, in decimal. */
  readonly actors: Readonly<Record<string, string>>;
}

/** What a target had when a snapshot was taken. */
type Seat = readonly [
  target: Target,
  actor: bigint,
  isKept: boolean,
  isRecent: boolean,
  hasCast: boolean,
  scripts: readonly Script[],
];

interface State {
  readonly core: Core;
  readonly runtime: wasm.Snapshot;
  readonly fields: FieldsState;
  readonly awake: readonly Seat[];
  readonly asleep: ReadonlyMap<bigint, WeakRef<Target>>;
  readonly playbacks: ReadonlyMap<bigint, Playback>;
  readonly plan: SweepPlan;
}

/** An animator's state at one moment, for it to go back to. */
export class Snapshot {
  /** @internal */
  contents: State;
  /** Keeps TypeScript from taking any object for a snapshot. */
  declare private readonly brand: never;

  /** @internal */
  constructor(contents: State) {
    this.contents = contents;
  }
}

const BYTES: Rule = ["a Uint8Array", (value) => value instanceof Uint8Array];

function contentsOf(core: Core, snapshot: Snapshot): State {
  const isOwn = (it: unknown) => it instanceof Snapshot && it.contents.core === core;
  return check(snapshot, ["one that this animator took", isOwn], "a snapshot").contents;
}

/** @internal */
export function snapshot(core: Core, reused: Snapshot | undefined): Snapshot {
  const { session, fields, targets, events, sweeper } = core;
  const { runtime } = session;
  core.catchUp();
  if (reused) contentsOf(core, reused).runtime.free();
  const seat = (it: Target): Seat => [it, it.actor, it.isKept, it.isRecent, it.hasCast, it.scripts];
  const contents = {
    core,
    runtime: runtime.snapshot(),
    fields: fields.state,
    awake: Array.from(targets.awake.values(), seat),
    asleep: new Map(targets.asleep),
    playbacks: new Map(events.playbacks.all().map((it) => [it.handle, it])),
    plan: sweeper.plan,
  };
  return reused ? Object.assign(reused, { contents }) : new Snapshot(contents);
}

/** @internal */
export function restore(core: Core, snapshot: Snapshot): void {
  const { session, fields, targets, events, sweeper } = core;
  const contents = contentsOf(core, snapshot);
  const runtime = session.stir();
  targets.removeGone();
  events.collect();
  const time = runtime.now();
  runtime.restore(contents.runtime);

  const shown = targets.vacate();
  for (const [target, actor, isKept, isRecent, hasCast, scripts] of contents.awake) {
    targets.seat(targets.targetFor(target.object), actor);
    Object.assign(target, { isKept, isRecent, hasCast, scripts });
    if (targets.isGone(target)) targets.doom(target);
  }
  for (const [actor, reference] of contents.asleep) {
    targets.asleep.set(actor, reference);
    const target = reference.deref();
    if (target) Object.assign(targets.targetFor(target.object), { actor, isAsleep: true });
  }
  fields.restore(contents.fields);
  sweeper.plan = contents.plan;

  for (const playback of events.playbacks.all()) {
    if (contents.playbacks.get(playback.handle) !== playback) events.end(playback, "stopped", time);
  }
  for (const [handle, playback] of contents.playbacks) {
    if (playback.handle === handle) continue;
    playback.revive(handle);
    events.playbacks.add(playback);
  }
  events.settleEnded();
  core.presentAll(shown);
  events.tell();
}

/** @internal */
export function save(core: Core, objects: Named): Save {
  const actorOf = (object: object) => String(core.targets.attach(object).actor);
  core.targets.removeGone();
  const named = Object.entries(check(objects, OBJECT, "the objects"));
  const actors = Object.fromEntries(named.map(([name, object]) => [name, actorOf(object)]));
  core.catchUp();
  return { bytes: core.session.runtime.save(), actors };
}

/** @internal */
export function load(core: Core, saved: Save, objects: Named): void {
  const { session, fields, targets, events, sweeper } = core;
  const named = namedActors(core, saved, objects);
  const runtime = session.stir();
  targets.removeGone();
  events.collect();
  const time = runtime.now();
  runtime.load(saved.bytes);

  for (const playback of events.playbacks.all()) events.end(playback, "stopped", time);
  for (const target of targets.awake.values()) fields.unlink(target);
  const kept = new Set([...targets.awake.values()].filter((target) => target.isKept));
  const shown = targets.vacate();
  sweeper.plan = FIRST_PLAN;
  core.preparer.learn(typed(runtime.possibleProperties()));
  const seat = (target: Target, actor: bigint) => {
    if (target.actor || targets.awake.has(actor) || !runtime.hasActor(actor)) return;
    targets.seat(target, actor).isRecent = true;
  };
  for (const [target, actor] of named) seat(target, actor);
  // Members that the game has not named are found as they are when a script starts.
  for (const owner of targets.awake.values()) {
    const found = new Map<string, object[]>();
    for (const [name, index, actor] of runtime.cast(owner.actor)) {
      const find = () => core.preparer.membersFor(owner, { name, group: index });
      if (!found.has(name)) found.set(name, [session.attempt(find) ?? []].flat());
      const member = found.get(name)?.[index ?? 0];
      if (member) seat(targets.targetFor(member), actor);
    }
  }
  for (const actor of runtime.actors()) {
    const target = targets.of(actor)!;
    target.isLoaded = true;
    target.isKept = kept.has(target);
    target.hasCast = runtime.cast(actor).length > 0;
    targets.linkAll(target, true);
    for (const handle of runtime.playbacks(actor)) events.playback(handle, target.object);
  }
  core.presentAll(shown);
  events.tell();
  for (const [name, actor] of Object.entries(saved.actors)) {
    if (name in objects && !runtime.hasActor(BigInt(actor))) {
      session.report(new Error(`the save has no actor ${actor}, which \`${name}\` is said to be`));
    }
  }
  session.tellErrors();
}

function namedActors({ targets }: Core, saved: Save, objects: Named): [Target, bigint][] {
  check(check(saved, OBJECT, "a save").bytes, BYTES, "a save's `bytes`");
  const actors = check(saved.actors, OBJECT, "a save's `actors`");
  return Object.entries(check(objects, OBJECT, "the objects")).map(([name, object]) => {
    if (!Object.hasOwn(actors, name) || !/^\d{1,20}$/.test(String(actors[name]))) {
      throw new Error(
        `the save has no object \`${name}\`: it has ${Object.keys(actors).join(", ") || "none"}`,
      );
    }
    const target = targets.targetFor(object);
    if (targets.isGone(target)) throw new Error(`the object \`${name}\` is gone`);
    return [target, BigInt(actors[name]!)];
  });
}
