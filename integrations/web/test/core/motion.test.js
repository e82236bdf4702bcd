import assert from "node:assert/strict";
import { test } from "node:test";
import { loop, parallel, sequence, spring, stagger, tween, wait } from "animscript";
import { setup } from "../support/setup.js";

test("tweens and springs from code give what the same statements do", async () => {
  const { animator } = await setup();
  const [coded, scripted] = [0, 1].map(() => ({
    x: 0,
    angle: 0,
    at: { x: 0, y: 0 },
    color: "#000",
  }));
  animator.animate(
    sequence([
      tween(
        coded,
        { x: 10, "at.y": 4 },
        { from: { x: 2 }, over: 0.5, ease: "BackOut", delay: 0.1 },
      ),
      wait(0.2),
      parallel([
        spring(coded, { at: { x: 5, y: 5 } }, { period: 0.3, bounce: 0.4 }),
        tween(
          coded,
          { angle: 350 },
          { shortest: true, ease: [0.2, 0, 0, 1], pingpong: true, loop: 2 },
        ),
        tween(coded, { color: "#f80" }, { ease: { steps: 3 } }),
      ]),
      loop(2, [tween(coded, { x: 1 }, { relative: true, over: 0.2 })]),
    ]),
  );
  animator.play(
    `tween x from 2 to 10, at.y to 4 over 0.5 ease BackOut delay 0.1
     wait 0.2
     parallel {
       spring at to (5, 5) period 0.3 bounce 0.4
       tween angle to 350 shortest ease bezier(0.2, 0, 0, 1) pingpong 2
       tween color to #f80 ease steps(3)
     }
     loop 2 { tween x by 1 over 0.2 }`,
    scripted,
  );
  for (let frame = 0; frame < 60; frame++) {
    animator.tick(0.1);
    assert.deepEqual(coded, scripted);
  }
  assert.equal(coded.x, 12);
});

test("a stagger moves many objects, in real time if asked", async () => {
  const { animator } = await setup();
  const cards = [{ y: 0 }, { y: 0 }, { y: 0 }];
  animator.timeScale = 0;
  const deal = animator.animate(
    stagger(
      0.25,
      cards.map((card) => tween(card, { y: 4 })),
    ),
    { realtime: true },
  );
  const pause = animator.animate(wait(0.5), { realtime: true });
  animator.tick(0.5);
  assert.deepEqual(
    [cards.map((card) => card.y), deal.target === cards[0], pause.ending],
    [[2, 1, 0], true, "finished"],
  );
});

test("slips are refused, and leave nothing behind", async () => {
  const { animator } = await setup();
  const sprite = { x: 0 };
  assert.throws(
    () => animator.tween(sprite, { x: 1 }, { duration: 2 }),
    /no option `duration`: there are over/,
  );
  assert.throws(() => animator.tween(sprite, { x: 1 }, { over: "2" }), /`over` must be a number/);
  assert.throws(
    () => animator.tween(sprite, { x: 1 }, { ease: "QuadOt" }),
    /did you mean `QuadOut`/,
  );
  assert.throws(() => animator.tween(sprite, { x: NaN }), /`x` cannot be given NaN/);
  assert.throws(() => animator.set({}, "at", [1, Infinity]), /`at` cannot be given Infinity/);
  assert.throws(() => animator.tween({ color: 0 }, { color: NaN }), /NaN is no colour for `color`/);
  assert.throws(() => animator.tween(sprite, { x: "+=5" }), /`x` is a number/);
  assert.throws(() => animator.tween(null, { x: 1 }), /must be an object, but is null/);
  assert.throws(
    () => animator.animate(sequence([tween(sprite, { x: 9 }), tween(sprite, { x: null })])),
    /null/,
  );
  assert.throws(() => animator.playClip(sprite, "run", 2), /the options must be an object/);
  assert.throws(() => animator.tick(-1), /0 or more/);
  assert.throws(() => animator.tick(Infinity), /past its end/);
  const circle = [];
  circle.push(circle);
  assert.throws(
    () => animator.play("anim a(b) { emit c(b) }", sprite, { args: [circle] }),
    /16 deep/,
  );
  await assert.rejects(setup({ limits: { speed: 1 } }), /no limit `speed`/);
  animator.tween(sprite, { x: 2 });
  animator.tick(0.5);
  assert.equal(sprite.x, 1);
});

test("a timeline turns round, and a seek writes at once", async () => {
  const { animator } = await setup();
  const panel = { x: 0 };
  const timeline = animator.timeline(
    "anim open(far) { tween x from 0 to far; mark out; tween x to 0 }",
    panel,
    { args: [8] },
  );
  timeline.seek("out");
  assert.deepEqual(
    [panel.x, timeline.length, timeline.marks, timeline.progress],
    [8, 2, { out: 1 }, 0.5],
  );
  timeline.progress = 0.25;
  const move = timeline.forward();
  animator.tick(0.25);
  assert.deepEqual([panel.x, timeline.playback === move], [6, true]);
  const back = timeline.toggle();
  animator.tick(0.5);
  assert.deepEqual([panel.x, timeline.isReversing], [2, true]);
  animator.tick(0.5);
  assert.deepEqual([await back, timeline.reverse()], ["finished", undefined]);
});

test("clips play from code", async () => {
  const { animator } = await setup();
  const hero = {};
  animator.declareClips(hero, { idle: 2, jump: 1, attack: 0.5 });
  animator.setBaseClip(hero, "idle");
  animator.drainPlayedClips(hero);
  animator.playClip(hero, "jump", { speed: 2 });
  animator.playClip(hero, "attack", { after: 0.5 });
  const shown = [0, 1, 2].map(() => (animator.tick(0.6), animator.clips(hero)[0].name));
  assert.deepEqual(shown, ["jump", "attack", "idle"]);
  assert.equal(animator.drainPlayedClips(hero).find((clip) => clip.name === "jump").distance, 1);

  animator.playClip(hero, "jump", {
    track: 1,
    mask: "arm",
    additive: true,
    weight: 0.5,
    from: 0.25,
    loop: Infinity,
  });
  animator.setBaseClip(hero, null);
  animator.tick(1.25);
  const [{ track, time, weight, mask, additive }] = animator.clips(hero);
  assert.deepEqual([track, time, weight, mask, additive], [1, 0.5, 0.5, "arm", true]);
  animator.releaseClip(hero, 1);
  animator.tick(0);
  assert.deepEqual(animator.clips(hero), []);
});
