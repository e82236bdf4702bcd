/** The fast way to numbers in plain fields, which is most of what moves. */

type Holder = Record<string, number>;

/**
 * An engine is several times as fast at `object.x` as at `object[name]` with many names. So the
 * usual names have a route each, with code of its own in the loops below.
 */
const NAMES = ["x", "y", "z", "alpha", "opacity", "rotation", "scale", "value"];
const BY_NAME = NAMES.length + 1;
/** The route of a tag that is not here. */
const ELSEWHERE = 0;

/** Columns, with a row for each tag. */
export class Numbers {
  private routes = new Uint8Array(64);
  private seen = new Float64Array(64);
  private readonly holders: (Holder | undefined)[] = [];
  private readonly names: string[] = [];
  /** The last tick's moving numbers, of which `seen` has yet to learn the first `unnoted`. */
  private movingTags = new Uint32Array(64);
  private movingValues = new Float32Array(64);
  private unnoted = 0;
  private readonly oneTag = new Uint32Array(1);
  private readonly oneValue = new Float64Array(1);

  /** Makes room for the next tag. */
  grow(): void {
    this.holders.push(undefined);
    if (this.names.push("") > this.routes.length) {
      const { routes, seen } = this;
      (this.routes = new Uint8Array(2 * routes.length)).set(routes);
      (this.seen = new Float64Array(2 * seen.length)).set(seen);
    }
  }

  has(tag: number): boolean {
    return this.routes[tag] !== ELSEWHERE;
  }

  add(tag: number, holder: object, name: string, seen: number): void {
    this.routes[tag] = NAMES.indexOf(name) + 1 || BY_NAME;
    this.holders[tag] = holder as Holder;
    this.names[tag] = name;
    this.catchUp();
    this.seen[tag] = seen;
  }

  /** Returns what the field last held. */
  remove(tag: number): number {
    this.routes[tag] = ELSEWHERE;
    this.holders[tag] = undefined;
    return this.seenAt(tag);
  }

  seenAt(tag: number): number {
    this.catchUp();
    return this.seen[tag]!;
  }

  /** Whether the tag is here, and its field holds what it last did. */
  isUnchanged(tag: number): boolean {
    const holder = this.holders[tag]!;
    const seen = this.seenAt(tag);
    // prettier-ignore
    switch (this.routes[tag]) {
      case 1: return holder.x === seen;
      case 2: return holder.y === seen;
      case 3: return holder.z === seen;
      case 4: return holder.alpha === seen;
      case 5: return holder.opacity === seen;
      case 6: return holder.rotation === seen;
      case 7: return holder.scale === seen;
      case 8: return holder.value === seen;
      case 9: return holder[this.names[tag]!] === seen;
      default: return false;
    }
  }

  /** Takes the tags that `writeMoving` will get from now on. */
  noteMoving(tags: Uint32Array): void {
    this.catchUp();
    if (tags.length > this.movingTags.length) {
      this.movingTags = new Uint32Array(2 * tags.length);
      this.movingValues = new Float32Array(2 * tags.length);
    }
    this.movingTags.set(tags);
  }

  /**
   * Writes the values from the index `start` on. It returns the index of the first that is not here
   * or that throws, and otherwise their count.
   */
  writeMoving(tags: Uint32Array, values: Float32Array, start: number): number {
    const end = this.store(tags, values, start);
    if (start === 0 && end === tags.length) {
      // A copy is cheaper than to note each, and most ticks never ask.
      this.movingValues.set(values);
      this.unnoted = end;
    } else {
      this.catchUp();
      this.note(tags, values, start, end);
    }
    return end;
  }

  /** Returns whether it has worked. */
  writeOne(tag: number, value: number): boolean {
    this.oneTag[0] = tag;
    this.oneValue[0] = value;
    if (this.store(this.oneTag, this.oneValue, 0) === 0) return false;
    this.catchUp();
    this.seen[tag] = value;
    return true;
  }

  private catchUp(): void {
    if (this.unnoted === 0) return;
    this.note(this.movingTags, this.movingValues, 0, this.unnoted);
    this.unnoted = 0;
  }

  private note(tags: Uint32Array, values: Float32Array, start: number, end: number): void {
    const { seen } = this;
    for (let index = start; index < end; index++) seen[tags[index]!] = values[index]!;
  }

  private store(tags: Uint32Array, values: ArrayLike<number>, start: number): number {
    const { routes, holders, names } = this;
    let index = start;
    try {
      for (const count = tags.length; index < count; index++) {
        const tag = tags[index]!;
        const value = values[index]!;
        const holder = holders[tag]!;
        // prettier-ignore
        switch (routes[tag]) {
          case 1: holder.x = value; break;
          case 2: holder.y = value; break;
          case 3: holder.z = value; break;
          case 4: holder.alpha = value; break;
          case 5: holder.opacity = value; break;
          case 6: holder.rotation = value; break;
          case 7: holder.scale = value; break;
          case 8: holder.value = value; break;
          case 9: holder[names[tag]!] = value; break;
          default: return index;
        }
      }
    } catch {
      // The slow way meets the same error, and reports it.
    }
    return index;
  }
}
