/** Takes events from the wasm, and gives them to listeners and to the playbacks that are awaited. */

import { type Diagnostic, scriptError, type ScriptError } from "./errors.js";
import type { Game } from "./game.js";
import { Listeners } from "./listeners.js";
import { type AnimatorEvent, type EmitEvent, type Ending, Playback } from "./playback.js";
import { Running } from "./running.js";
import type { Session } from "./session.js";
import type { Targets } from "./targets.js";
import type { Wire } from "./values.js";

/** In the order of their numbers in the wasm. */
const ENDINGS: readonly Ending[] = ["finished", "stopped", "failed"];
/** The key of the listeners to all events. */
export const ALL = null;

type Details =
  | [type: "emit", name: string, args: Wire[]]
  | [type: "clip", name: string, track: number]
  | [type: "window", name: string, open: boolean]
  | [type: "print", text: string]
  | [type: "diagnostic", diagnostic: Diagnostic]
  | [type: "dropped", count: number]
  | [type: "end", ending: Ending];

type Raw = [time: number, actor: bigint, playback: bigint, details: Details];

export class Events {
  readonly playbacks = new Running();
  readonly byName = new Listeners<string, EmitEvent>();
  readonly general = new Listeners<typeof ALL, AnimatorEvent>();
  /** Those that need the wasm to make sense of, and so wait until it has returned. */
  private readonly unread: Raw[] = [];
  private readonly queue: AnimatorEvent[] = [];
  /** Those that were first met in an event, which may be about another object than their own. */
  private readonly strangers = new WeakSet<Playback>();
  private isTelling = false;

  constructor(
    private readonly session: Session,
    private readonly targets: Targets,
    private readonly game: Game,
    private readonly onWarning: (warning: ScriptError) => void,
  ) {}

  add(handle: bigint, target: object): Playback {
    const playback = new Playback(this.session, handle, target);
    this.playbacks.add(playback);
    return playback;
  }

  /** The playback of a handle, which a script or a save may have started. */
  playback(handle: bigint, target: object): Playback {
    return this.playbacks.get(handle) ?? this.add(handle, target);
  }

  /** Takes the events that wait in the wasm. */
  collect(): void {
    this.session.runtime.drainEvents(this);
    const unread = this.unread.splice(0);
    for (const raw of unread) this.queue.push(this.read(raw));
    if (unread.some(([, , , [type]]) => type === "dropped")) this.settleEnded();
  }

  /** Ends the playbacks whose last event will never come. */
  settleEnded(): void {
    for (const playback of this.playbacks.all()) {
      const ending = ENDINGS[this.session.runtime.ending(playback.handle) ?? -1];
      if (ending) this.end(playback, ending, this.session.runtime.now());
    }
  }

  end(playback: Playback, ending: Ending, time: number): void {
    this.playbacks.delete(playback);
    playback.end(ending);
    if (this.general.has(ALL)) {
      this.queue.push({ type: "end", time, target: playback.target, playback, ending });
    }
  }

  /** Calls the listeners. Events that their own calls bring about follow in order. */
  tell(): void {
    if (this.isTelling) return;
    this.isTelling = true;
    for (const event of this.queue) {
      if (event.type === "emit") {
        event.playback?.listeners?.call(event.name, event, this.session);
        this.byName.call(event.name, event, this.session);
      } else if (event.type !== "end") {
        this.session.attempt(() => this.log(event));
      }
      this.general.call(ALL, event, this.session);
    }
    this.queue.length = 0;
    this.isTelling = false;
    this.session.tellErrors();
  }

  /** The wasm calls this and the next. */
  ended(time: number, actor: bigint, handle: bigint, number: number): void {
    const ending = ENDINGS[number]!;
    const playback = this.unread.length === 0 && this.playbacks.get(handle);
    if (playback && !this.strangers.has(playback)) this.end(playback, ending, time);
    else this.unread.push([time, actor, handle, ["end", ending]]);
  }

  happened(...raw: Raw): void {
    this.unread.push(raw);
  }

  private read([time, actor, handle, details]: Raw): AnimatorEvent {
    const target = this.targets.objectOf(actor);
    if (handle && !this.playbacks.get(handle)) this.strangers.add(this.add(handle, target));
    const playback = this.playbacks.get(handle);
    const common = { time, target, playback };
    switch (details[0]) {
      case "emit":
        return { type: "emit", ...common, name: details[1], args: this.targets.values(details[2]) };
      case "clip":
        return { type: "clip", ...common, name: details[1], track: details[2] };
      case "window":
        return { type: "window", ...common, name: details[1], open: details[2] };
      case "print":
        return { type: "print", ...common, text: details[1] };
      case "diagnostic":
        return { type: "diagnostic", ...common, diagnostic: details[1] };
      case "dropped":
        return { type: "dropped", ...common, count: details[1] };
      case "end":
        if (playback) this.playbacks.delete(playback);
        playback?.end(details[1]);
        return { type: "end", ...common, ending: details[1] };
    }
  }

  private log(event: AnimatorEvent): void {
    if (event.type === "print" && !this.general.has(ALL)) {
      console.log(event.text);
    } else if (event.type === "dropped") {
      this.session.report(new Error(`${event.count} events were lost: raise the limit \`events\``));
    } else if (event.type === "diagnostic") {
      const error = scriptError(event.diagnostic, this.game.causeOf(event.diagnostic));
      if (event.diagnostic.severity === "error") this.session.report(error);
      else this.onWarning(error);
    }
  }
}
