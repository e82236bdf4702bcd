// Times the workload that is named on the command line, with all the libraries taking turns. The last
// line is its ratio: the median, over the rounds, of the fastest peer's time over a script's.

import assert from "node:assert";
import { fromCode, fromScript, PEERS } from "./libraries.js";
import {
  churnValue,
  easeOf,
  passOf,
  STARTS_PER_TICK,
  STEADY_OBJECTS,
  steadyValue,
  TURNS,
} from "./workloads.js";

const [CHECKED_TICKS, ROUNDS, TICKS_PER_ROUND] = [200, 31, 51];

const workload = process.argv[2];
const isChurn = workload === "churn";
assert(isChurn || workload === "steady", "name a workload: steady or churn");

/** @type {(name: string, make: import("./libraries.js").Maker) => Promise<() => void>} */
async function checkedTick(name, make) {
  let [ticks, ends] = [0, 0];
  const library = await make(() => void ends++);
  const length = isChurn ? TURNS * STARTS_PER_TICK : STEADY_OBJECTS;
  // Each library has a class of its own, or what GSAP does to V8's layout of `x` would slow all.
  class Sprite {
    constructor() {
      this.x = 0;
      this.y = this.alpha = this.rotation = 0.5;
    }
  }
  const sprites = Array.from({ length }, () => new Sprite());
  if (!isChurn) sprites.forEach((it, index) => library.pingpong(it, easeOf(index), passOf(index)));

  const tick = () => {
    if (isChurn) {
      const first = (ticks % TURNS) * STARTS_PER_TICK;
      for (let index = first; index < first + STARTS_PER_TICK; index++) {
        library.start(sprites[index], easeOf(index));
      }
    }
    library.tick(++ticks);
    const turnsEnded = ends / STARTS_PER_TICK;
    assert(
      !isChurn || (turnsEnded >= ticks - TURNS && turnsEnded <= Math.max(0, ticks - 14)),
      name,
    );
  };
  while (ticks < CHECKED_TICKS) {
    tick();
    sprites.forEach(({ x }, index) => {
      const expected = isChurn
        ? churnValue(index, ticks)
        : steadyValue(index, ticks, name === "tween.js");
      // The elastic ease jumps by 0.05 at its very end, which a peer may reach a hair late.
      if (Number.isNaN(expected) || Math.abs(x - expected) < 0.1) return;
      assert.fail(`${name} gives ${x} and not ${expected}, for object ${index} at tick ${ticks}`);
    });
  }
  return tick;
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const sides = [];
for (const [name, make] of Object.entries({ script: fromScript, code: fromCode, ...PEERS })) {
  sides.push({ name, tick: await checkedTick(name, make), times: /** @type {number[]} */ ([]) });
}
for (let round = 0; round < ROUNDS; round++) {
  for (const { tick, times } of round % 2 ? sides.toReversed() : sides) {
    const start = process.hrtime.bigint();
    for (let count = 0; count < TICKS_PER_ROUND; count++) tick();
    const nanoseconds = Number(process.hrtime.bigint() - start) / TICKS_PER_ROUND;
    times.push(nanoseconds / (isChurn ? STARTS_PER_TICK : STEADY_OBJECTS));
  }
}

const [script, code, ...peers] = sides;
const ratioOf = (/** @type {number[]} */ times) =>
  median(times.map((time, round) => Math.min(...peers.map((peer) => peer.times[round])) / time));
console.log(`${workload}, in ns for ${isChurn ? "a tween's whole life" : "an object and a tick"}`);
for (const side of sides) {
  const isOurs = side === script || side === code;
  const name = isOurs ? `animscript, from ${side.name}` : side.name;
  const ratio = isOurs ? `  ${ratioOf(side.times).toFixed(1)} times the fastest peer` : "";
  console.log(`  ${name.padEnd(24)}${median(side.times).toFixed(1).padStart(8)}${ratio}`);
}
console.log(`ratio ${workload} ${ratioOf(script.times).toFixed(2)}`);
// GSAP's own timer would keep the process alive.
process.exit();
