/** The playbacks whose end has not been told, by handle. */

import type { Playback } from "./playback.js";

const bits = new BigUint64Array(1);
const halves = new Uint32Array(bits.buffer);

/** The wasm keeps a playback in the slot that the low half of its handle names. */
function slotOf(handle: bigint): number {
  bits[0] = handle;
  return halves[0]!;
}

/** A `Map` alone would hash a bigint at every start and end, which is much of a short tween's cost. */
export class Running {
  size = 0;
  private readonly bySlot: (Playback | undefined)[] = [];
  /** Those whose slot still had an earlier one. */
  private readonly others = new Map<bigint, Playback>();

  get(handle: bigint): Playback | undefined {
    const playback = this.bySlot[slotOf(handle)];
    return playback?.handle === handle ? playback : this.others.get(handle);
  }

  add(playback: Playback): void {
    const slot = slotOf(playback.handle);
    // An array with a wide gap would become a slow one.
    while (this.bySlot.length <= slot) this.bySlot.push(undefined);
    if (this.bySlot[slot]) this.others.set(playback.handle, playback);
    else this.bySlot[slot] = playback;
    this.size++;
  }

  /** It must be here, and still have its handle. */
  delete(playback: Playback): void {
    const slot = slotOf(playback.handle);
    if (this.bySlot[slot] === playback) this.bySlot[slot] = undefined;
    else this.others.delete(playback.handle);
    this.size--;
  }

  all(): Playback[] {
    return [...this.bySlot.filter((it) => it !== undefined), ...this.others.values()];
  }
}
