/** Compiling scripts, and finding the files that they import. */

import { checkOptions, check, isObject, type Rule, TEXT } from "./checks.js";
import { callOut } from "./engine.js";
import { messageOf, scriptError, type ScriptError } from "./errors.js";
import { absolute, read } from "./read.js";
import { Anim, Script } from "./script.js";
import type { Session } from "./session.js";

/** A file's text, or its bytes in UTF-8 or UTF-16. */
export type Contents = string | Uint8Array | ArrayBuffer;

/** An anim, a script for its `main`, or the source of one. */
export type Playable = Anim | Script | string;

export interface CompileOptions {
  /** What diagnostics call the script, and what `reload` goes by. Imports are relative to it. */
  name?: string;
  /** The files that it may import, by their paths. */
  files?: Readonly<Record<string, Contents>> | ((path: string) => Contents | undefined);
}

/** A file's name and bytes, or why it cannot be read, or nothing if there is none. */
type Loaded = [name: string, bytes: Uint8Array] | string | undefined;

const CONTENTS: Rule = [
  "a string or bytes",
  (value) =>
    typeof value === "string" || value instanceof Uint8Array || value instanceof ArrayBuffer,
];
const FILES: Rule = ["an object or a function", (it) => isObject(it) || typeof it === "function"];
/** How many of the sources that were given in place of a script stay compiled. */
const MOST_CACHED = 256;

function bytesOf(contents: Contents, what: string): Uint8Array {
  check(contents, CONTENTS, what);
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  return contents instanceof Uint8Array ? contents : new Uint8Array(contents);
}

/** Timelines and clips are told apart by their scripts' names, so each source needs its own. */
function nameFor(bytes: Uint8Array): string {
  const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261);
  return `<script ${(hash >>> 0).toString(36)}>`;
}

function resolve(importer: string, path: string): string {
  const folders = path.startsWith("/") ? [] : importer.split("/").slice(0, -1);
  const steps: string[] = [];
  for (const step of [...folders, ...path.split(/[/\\]/)]) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** @internal */
export class Compiler {
  private readonly cache = new Map<string, Script>();

  constructor(
    private readonly session: Session,
    private readonly onWarning: (warning: ScriptError) => void,
  ) {}

  compile(source: Contents, options: CompileOptions): Script {
    const { name, files = {} } = checkOptions(options, { name: TEXT, files: FILES });
    return this.compileWith(bytesOf(source, "a script"), name, (importer, path) => {
      const name = resolve(importer, path);
      const listed =
        typeof files === "object" && Object.hasOwn(files, name) ? files[name] : undefined;
      const contents = typeof files === "function" ? files(name) : listed;
      return contents === undefined ? undefined : [name, bytesOf(contents, "a file")];
    });
  }

  /** The compiler cannot wait, so each try finds out which files the next one needs. */
  async fetch(address: string | URL): Promise<Script> {
    const url = absolute(address);
    const source = await read(url);
    const files = new Map<string, Loaded>();
    for (;;) {
      const missing = new Set<string>();
      try {
        return this.compileWith(source, url.href, (importer, path) => {
          const { href, protocol } = new URL(path, importer);
          if (protocol === "file:" && url.protocol !== protocol) {
            return "only a local script may import a local file";
          }
          if (!files.has(href)) missing.add(href);
          return files.get(href);
        });
      } catch (error) {
        if (missing.size === 0) throw error;
      }
      const load = async (href: string) => {
        files.set(
          href,
          await read(new URL(href)).then((bytes): Loaded => [href, bytes], messageOf),
        );
      };
      await Promise.all(Array.from(missing, load));
    }
  }

  anim(playable: Playable): Anim {
    if (playable instanceof Anim) return playable;
    if (playable instanceof Script) return playable.anim();
    check(playable, ["an anim, a script or its source", TEXT[1]], "what is played");
    let script = this.cache.get(playable);
    if (!script) {
      script = this.compile(playable, {});
      if (this.cache.size === MOST_CACHED) this.cache.clear();
      this.cache.set(playable, script);
    }
    return script.anim();
  }

  private compileWith(
    bytes: Uint8Array,
    givenName: string | undefined,
    find: (importer: string, path: string) => Loaded,
  ): Script {
    const load = (importer: string, path: string): Loaded => {
      try {
        return find(importer, path);
      } catch (error) {
        return messageOf(error);
      }
    };
    const { runtime } = this.session;
    const name = givenName ?? nameFor(bytes);
    const compiled = callOut(() => runtime.compile({ load }, name, bytes));
    const script = new Script(compiled, name, givenName !== undefined);
    for (const warning of script.warnings) this.onWarning(scriptError(warning));
    return script;
  }
}
