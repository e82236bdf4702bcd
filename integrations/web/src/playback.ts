/** One run of an anim, and what it tells the game. */

import { check, NUMBER, TEXT } from "./checks.js";
import type { Diagnostic } from "./errors.js";
import { Listeners } from "./listeners.js";
import type { Session } from "./session.js";
import type { Value } from "./values.js";

/** How a playback ended. */
export type Ending = "finished" | "stopped" | "failed";

interface Happening<Type> {
  readonly type: Type;
  /** Exactly when, in seconds on the clock of `animator.now`. */
  readonly time: number;
  /** The object that it concerns. */
  readonly target: object;
  /** The playback that caused it. A base clip has none. */
  readonly playback: Playback | undefined;
}

/** An `emit`, or a clip's mark. */
export interface EmitEvent extends Happening<"emit"> {
  readonly name: string;
  readonly args: readonly Value[];
}

/** Anything that happens in a tick. */
export type AnimatorEvent =
  | EmitEvent
  | (Happening<"end"> & { readonly ending: Ending })
  | (Happening<"clip"> & { readonly name: string; readonly track: number })
  | (Happening<"window"> & { readonly name: string; readonly open: boolean })
  | (Happening<"print"> & { readonly text: string })
  | (Happening<"diagnostic"> & { readonly diagnostic: Diagnostic })
  | (Happening<"dropped"> & { readonly count: number });

/** One run of an anim, a tween or a clip. `await` it for how it ends: that never rejects. */
export class Playback implements PromiseLike<Ending> {
  /** The object that it was started on. */
  readonly target: object;
  /** @internal It is 0 once the playback has ended, since a `restore` may give it to another. */
  handle: bigint;
  /** @internal */
  listeners: Listeners<string, EmitEvent> | undefined = undefined;
  readonly #session: Session;
  #ending: Ending | undefined = undefined;
  #promise: Promise<Ending> | undefined = undefined;
  #resolve: ((ending: Ending) => void) | undefined = undefined;

  /** @internal */
  constructor(session: Session, handle: bigint, target: object) {
    this.#session = session;
    this.handle = handle;
    this.target = target;
  }

  /** How it ended, from the end of the tick that tells of it. */
  get ending(): Ending | undefined {
    return this.#ending;
  }

  /** Whether it has yet to end. A paused one is running. */
  get isRunning(): boolean {
    return this.#session.runtime.isRunning(this.handle);
  }

  get isPaused(): boolean {
    return this.#session.runtime.isPaused(this.handle);
  }

  /** How many times as fast as the animator's time it goes. */
  get speed(): number {
    return this.#session.runtime.speed(this.handle);
  }

  set speed(speed: number) {
    check(speed, NUMBER, "a speed");
    if (this.isRunning) this.#session.stir().setSpeed(this.handle, speed);
  }

  /** Ends it, and leaves its values where they are. */
  stop(): void {
    this.#session.stir().control(this.handle, "stop");
  }

  pause(): void {
    this.#session.stir().control(this.handle, "pause");
  }

  resume(): void {
    this.#session.stir().control(this.handle, "resume");
  }

  /** Runs it to its end in the next tick, with all its events. */
  skip(): void {
    this.#session.stir().control(this.handle, "skip");
  }

  /** Listens for what it emits under that name. Returns a function that takes the listener off. */
  on(name: string, listener: (event: EmitEvent) => void): () => void {
    return (this.listeners ??= new Listeners()).add(check(name, TEXT, "an event's name"), listener);
  }

  then<Fulfilled = Ending, Rejected = never>(
    onEnd?: ((ending: Ending) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((reason: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    this.#promise ??= new Promise((resolve) => {
      if (this.#ending) resolve(this.#ending);
      else this.#resolve = resolve;
    });
    return this.#promise.then(onEnd, onRejected);
  }

  /** @internal */
  end(ending: Ending): void {
    this.handle = 0n;
    this.#ending = ending;
    this.#resolve?.(ending);
  }

  /** @internal A `restore` has gone back to when it was running. */
  revive(handle: bigint): void {
    this.#ending = this.#promise = this.#resolve = undefined;
    this.handle = handle;
  }
}
