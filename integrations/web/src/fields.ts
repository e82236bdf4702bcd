/** Keeps the fields of objects the same as the properties of their actors, in both directions. */

import type { Field, FieldType } from "./adapter.js";
import { callOut } from "./engine.js";
import { Numbers } from "./numbers.js";
import { plainField, SimpleField } from "./plain.js";
import { ALL_COMPONENTS, blank, copy, create, finer, look, seenAsWire, write } from "./readings.js";
import type { Session } from "./session.js";
import type { Reading, Slot, Target } from "./target.js";
import { COMPONENTS, typeAt, TYPES } from "./values.js";

export interface FieldsState {
  readonly slots: readonly (Slot | undefined)[];
  readonly freeTags: readonly number[];
  readonly withoutField: ReadonlySet<Slot | undefined>;
}

/** A row from the wasm is a tag, a kind and four components. */
const ROW = 6;

export class Fields {
  private slots: (Slot | undefined)[] = [];
  private freeTags: number[] = [];
  private readonly numbers = new Numbers();
  /** The game may write one component of these while another moves, so every tick reads them. */
  private readonly compounds = new Set<Slot>();
  /** Those that have been written to, and whose bindings want to know when that is done. */
  private readonly uncommitted = new Set<Target>();
  private readonly parts = blank();

  constructor(private readonly session: Session) {}

  /** The field that stands for a property, if the object has one. It throws if that is unfit. */
  find({ binding, object }: Target, name: string, wanted: FieldType): Field | undefined {
    return callOut(() => binding?.field?.(name, wanted) ?? plainField(object, name, wanted));
  }

  /**
   * Connects a property to its field, which gives it its type and its value. With `isLoaded`, the
   * property has those already, and they go to the field.
   */
  link(target: Target, name: string, wanted: FieldType, isLoaded = false): Slot {
    const known = target.slots.get(name);
    if (known) return known;
    const slot = this.addSlot(target, name, wanted);
    try {
      this.connect(slot, this.find(target, name, wanted), isLoaded);
    } catch (error) {
      this.removeSlot(slot);
      throw error;
    }
    target.slots.set(name, slot);
    return slot;
  }

  /** Links a property that a script has made. If its field is unfit, it is reported and left alone. */
  adopt(target: Target, name: string, type: FieldType, isLoaded: boolean): void {
    if (this.session.attempt(() => this.link(target, name, type, isLoaded))) return;
    const slot = this.addSlot(target, name, type);
    this.connect(slot, undefined, true);
    slot.hasFailed = true;
    target.slots.set(name, slot);
  }

  unlink(target: Target): void {
    for (const slot of target.slots.values()) this.removeSlot(slot);
    target.slots.clear();
  }

  /** Keeps an object from being touched before it can be unlinked. */
  shun(target: Target): void {
    for (const slot of target.slots.values()) this.slowDown(slot);
  }

  /** Takes in what the game has written to any object. */
  readAll(): void {
    const { numbers, slots } = this;
    for (let tag = 0; tag < slots.length; tag++) {
      try {
        if (numbers.isUnchanged(tag)) continue;
      } catch {
        // The slow way meets the same error, and reports it.
      }
      const slot = slots[tag];
      if (slot) this.read(slot, false);
    }
  }

  readCompounds(): void {
    for (const slot of this.compounds) this.read(slot, false);
  }

  /** Takes in what the game has written to one object, as a `set` that cancels any tween. */
  readNow(target: Target): void {
    for (const slot of target.slots.values()) {
      if (!this.numbers.isUnchanged(slot.tag)) this.read(slot, true);
    }
  }

  writeAll(): void {
    const { runtime } = this.session;
    callOut(() => runtime.writeChanges(this));
  }

  writeNow(slot: Slot): void {
    const { runtime } = this.session;
    callOut(() => runtime.writeOne(this, slot.property, slot.tag));
  }

  /** Tells the bindings that the writes are done. */
  commit(): void {
    for (const target of this.uncommitted) {
      this.uncommitted.delete(target);
      if (!target.isDoomed) this.session.attempt(() => target.binding?.commit?.());
    }
  }

  get state(): FieldsState {
    const slots = this.slots.slice();
    const withoutField = new Set(slots.filter((slot) => slot && !slot.field));
    return { slots, freeTags: this.freeTags.slice(), withoutField };
  }

  /** Goes back to the slots of a snapshot. Fields that it does not know are put back as they were. */
  restore({ slots, freeTags, withoutField }: FieldsState): void {
    for (const slot of this.slots) {
      if (!slot) continue;
      const isKnown = slots[slot.tag] === slot;
      if (!isKnown || withoutField.has(slot)) this.undo(slot);
      if (!isKnown) slot.target.slots.delete(slot.name);
    }
    const laterTags = Array.from(this.slots.keys()).slice(slots.length);
    this.slots = this.slots.map((_, tag) => slots[tag]);
    this.freeTags = [...laterTags.reverse(), ...freeTags];
    for (const slot of slots) if (slot) this.revive(slot);
  }

  /** The wasm calls this and the next two. */
  writeNumbers(tags: Uint32Array, values: Float32Array, hasNewTags: boolean): void {
    const { numbers, parts } = this;
    if (hasNewTags) numbers.noteMoving(tags);
    for (let at = 0; (at = numbers.writeMoving(tags, values, at)) < tags.length; at++) {
      parts[0] = values[at]!;
      this.receive(tags[at]!, "number", parts);
    }
  }

  writeRows(rows: Float64Array): void {
    const { numbers, parts } = this;
    for (let at = 0; at < rows.length; at += ROW) {
      const tag = rows[at]! | 0;
      if (numbers.has(tag) && numbers.writeOne(tag, finer(rows[at + 2]!, numbers.seenAt(tag)))) {
        continue;
      }
      for (let index = 0; index < 4; index++) parts[index] = rows[at + 2 + index]!;
      this.receive(tag, typeAt(rows[at + 1]! | 0), parts);
    }
  }

  writeText(tag: number, text: string): void {
    this.receive(tag, "text", text);
  }

  private receive(tag: number, type: FieldType, value: Reading): void {
    const slot = this.slots[tag];
    if (!slot || slot.target.isDoomed) return;
    this.slowDown(slot);
    try {
      if (slot.field) {
        this.put(slot, value);
      } else if (!slot.hasFailed) {
        slot.type = type;
        this.use(slot, create(slot, value));
      }
    } catch (error) {
      this.fail(slot, error);
    }
  }

  private put(slot: Slot, value: Reading): void {
    if (!slot.field || !write(slot, slot.field, value)) return;
    slot.hasFailed = false;
    if (slot.binding?.commit) this.uncommitted.add(slot.target);
  }

  /** Takes in what the game has written to one field. */
  read(slot: Slot, takesOver: boolean): void {
    const { field, target } = slot;
    if (target.isDoomed) return;
    try {
      if (!field) {
        const isThere = (Reflect.get(target.object, slot.name) ?? null) !== null;
        if (isThere && !slot.hasFailed)
          this.connect(slot, this.find(target, slot.name, slot.type), false);
        return;
      }
      const wasFast = this.slowDown(slot);
      const changed = callOut(() => look(slot, field));
      if (wasFast) this.speedUp(slot);
      if (changed) {
        this.session.runtime.absorb(slot.property, seenAsWire(slot), changed, takesOver);
        slot.hasFailed = false;
      }
    } catch (error) {
      this.fail(slot, error);
    }
  }

  private connect(slot: Slot, field: Field | undefined, isLoaded: boolean): void {
    const { runtime } = this.session;
    const { target, name, tag } = slot;
    const hasField = field !== undefined;
    if (field) callOut(() => this.use(slot, field));
    try {
      slot.property = runtime.mirror(target.actor, name, TYPES.indexOf(slot.type), hasField, tag);
      if (hasField && !isLoaded)
        runtime.absorb(slot.property, seenAsWire(slot), ALL_COMPONENTS, true);
    } catch (error) {
      this.slowDown(slot);
      slot.field = undefined;
      throw error;
    }
    if (hasField) slot.first = copy(slot.seen);
  }

  private use(slot: Slot, field: Field | undefined): void {
    if (!field) return;
    slot.type = field.type;
    slot.seen = blank();
    look(slot, field);
    slot.field = field;
    if (field.type in COMPONENTS) this.compounds.add(slot);
    // The fast way tells no binding of its writes.
    if (slot.binding?.commit) return;
    // What an accessor is given, it may not give back.
    const isPlainNumber = field instanceof SimpleField && field.type === "number";
    if (isPlainNumber && Object.getOwnPropertyDescriptor(slot.target.object, slot.name)?.writable) {
      this.speedUp(slot);
    }
  }

  /** Takes back all that was written to a field, unless the game has written to it since. */
  private undo(slot: Slot): void {
    const { field, first, target } = slot;
    this.slowDown(slot);
    this.compounds.delete(slot);
    if (!field || target.isDoomed) return;
    this.guard(slot, () =>
      callOut(() => {
        if (look(slot, field)) return;
        if (first !== undefined) return this.put(slot, copy(first));
        Reflect.deleteProperty(target.object, slot.name);
        slot.field = undefined;
      }),
    );
  }

  private revive(slot: Slot): void {
    const { target, name, type } = slot;
    target.slots.set(name, slot);
    this.slowDown(slot);
    if (target.isDoomed) return;
    this.guard(slot, () => {
      const isCurrent = slot.field && slot.binding === target.binding;
      const field = isCurrent ? slot.field : this.find(target, name, type);
      slot.binding = target.binding;
      callOut(() => this.use(slot, field));
    });
  }

  private speedUp({ tag, target, name, seen }: Slot): void {
    if (!target.isDoomed) this.numbers.add(tag, target.object, name, (seen as number[])[0]!);
  }

  /** Takes a slot out of the columns of numbers. Returns whether it was there. */
  private slowDown(slot: Slot): boolean {
    const isFast = this.numbers.has(slot.tag);
    if (isFast) (slot.seen as number[])[0] = this.numbers.remove(slot.tag);
    return isFast;
  }

  private guard(slot: Slot, work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.fail(slot, error);
    }
  }

  private fail(slot: Slot, error: unknown): void {
    if (!slot.hasFailed) this.session.report(error);
    slot.hasFailed = true;
  }

  private addSlot(target: Target, name: string, type: FieldType): Slot {
    const tag = this.freeTags.pop() ?? this.slots.length;
    if (tag === this.slots.length) this.numbers.grow();
    return (this.slots[tag] = {
      target,
      name,
      tag,
      property: 0n,
      type,
      field: undefined,
      binding: target.binding,
      seen: "",
      first: undefined,
      hasFailed: false,
    });
  }

  private removeSlot(slot: Slot): void {
    this.slowDown(slot);
    this.compounds.delete(slot);
    this.slots[slot.tag] = undefined;
    this.freeTags.push(slot.tag);
  }
}
