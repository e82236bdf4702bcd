import assert from "node:assert/strict";
import { test } from "node:test";
import { idle, setup } from "../support/setup.js";

test("fields of every form are read and written, in place", async () => {
  const { animator, errors } = await setup();
  const [scale, size] = [{ x: 1, y: 1 }, new Float32Array([2, 4])];
  const rotation = { x: 0, y: 0, z: 0, w: 1 };
  const sprite = {
    x: 10,
    scale,
    size,
    rotation,
    visible: true,
    text: "",
    color: 0,
    fill: "#000",
    glow: { r: 0, g: 0, b: 0 },
  };
  animator.play(
    `tween x by 10, scale.x to 3, size to (4, 8), text to "abcd", rotation to euler(0, 0, 180),
       color to #fff, fill to #ff000000, glow to #00f in srgb
     set visible = false`,
    sprite,
  );
  animator.tick(0.5);
  assert.deepEqual([sprite.x, scale, [...size], sprite.text], [15, { x: 2, y: 1 }, [3, 6], "ab"]);
  assert.deepEqual(
    [sprite.color, sprite.fill, sprite.glow],
    [0x808080, "#00000080", { r: 0, g: 0, b: 0.5 }],
  );
  assert.ok(Math.abs(Math.abs(rotation.z) - Math.SQRT1_2) < 1e-6);
  animator.tick(0.5);
  assert.deepEqual([sprite.scale === scale, sprite.visible, errors], [true, false, []]);
});

test("a tween ends on the very number, and a field that is only read keeps its digits", async () => {
  const { animator } = await setup();
  const sprite = { alpha: 0, speed: 1234.56789012, at: { x: 0, y: Math.PI } };
  animator.play("tween alpha to 0.7, at.x to 0.1 over speed / 1000", sprite);
  for (let frame = 0; frame < 20; frame++) animator.tick(0.1);
  assert.deepEqual(sprite, { alpha: 0.7, speed: 1234.56789012, at: { x: 0.1, y: Math.PI } });
});

test("a field beats a prop, and one that is missing is added once it has a value", async () => {
  const { animator } = await setup();
  const bat = { hp: 9 };
  const script = animator.compile(
    "prop hp = 3; prop mana = 2; anim go(goal) { tween position to goal }; anim dim { tween alpha to 0 }",
  );
  animator.play(script.anim("go"), bat, { args: [{ x: 2, y: 4 }] });
  assert.deepEqual(bat, { hp: 9, mana: 2 });
  animator.tick(0.5);
  assert.deepEqual(bat, { hp: 9, mana: 2, position: { x: 1, y: 2 } });
});

test("the game's writes reach waits, conditions and formulas", async () => {
  const { animator } = await setup();
  const [late, guard, shadow] = [{ x: 0 }, {}, { x: 0, goal: 0 }];
  animator.play("wait 1; tween x by 10", late);
  animator.tick(0.25);
  late.x = 100;
  for (let frame = 0; frame < 5; frame++) animator.tick(0.25);
  assert.equal(late.x, 105);

  const waiting = animator.play("wait until alert == 1", guard);
  animator.play("tween x = goal * 2 over 9", shadow);
  animator.tick(0.1);
  [guard.alert, shadow.goal] = [1, 4];
  animator.tick(0.1);
  assert.deepEqual([waiting.ending, shadow.x], ["finished", 8]);
});

test("a tween overwrites what it owns, and leaves the other components to the game", async () => {
  const { animator } = await setup();
  const sprite = { x: 0, at: { x: 0, y: 0 } };
  animator.tween(sprite, { x: 8 });
  animator.tween(sprite, { "at.x": 8 });
  animator.tick(0.25);
  sprite.x = sprite.at.x = sprite.at.y = 50;
  animator.tick(0.25);
  assert.deepEqual(sprite, { x: 4, at: { x: 4, y: 50 } });
});

test("a write before a start or after a stop holds", async () => {
  const { animator } = await setup();
  const sprite = { x: 0 };
  animator.tween(sprite, { x: 8 });
  animator.tick(0.5);
  sprite.x = 100;
  const second = animator.tween(sprite, { x: 200 });
  animator.tick(0.5);
  assert.equal(sprite.x, 150);
  second.stop();
  sprite.x = 7;
  animator.tick(0.5);
  assert.equal(sprite.x, 7);
});

test("a shake does not pile up in a field that the game adds to", async () => {
  const { animator } = await setup();
  const ship = { x: 0 };
  animator.play("shake x by 50", ship);
  let largest = 0;
  for (let frame = 1; frame <= 80; frame++) {
    ship.x += 1;
    animator.tick(1 / 60);
    largest = Math.max(largest, Math.abs(ship.x - frame));
  }
  assert.ok(largest > 10 && Math.abs(ship.x - 80) < 1e-3, `${largest}, ${ship.x}`);
});

test("a setter that clamps does not cancel the tween", async () => {
  const { animator } = await setup();
  let alpha = 0;
  const sprite = {
    get alpha() {
      return alpha;
    },
    set alpha(value) {
      alpha = Math.min(1, value);
    },
  };
  animator.tween(sprite, { alpha: 4 }, { pingpong: true });
  animator.tick(0.5);
  animator.play("wait 1", sprite);
  animator.tick(1.375);
  assert.equal(alpha, 0.5);
});

test("set and get go by paths", async () => {
  const { animator } = await setup();
  const sprite = { at: { x: 0, y: 0 }, color: "#000" };
  animator.tween(sprite, { at: [8, 8] });
  animator.tick(0.5);
  animator.set(sprite, "at.x", 1);
  animator.set(sprite, "color", 0xff0000);
  assert.deepEqual(sprite, { at: { x: 1, y: 4 }, color: "#ff0000" });
  animator.tick(0.5);
  assert.deepEqual(
    [animator.get(sprite, "at"), animator.get(sprite, "color.r")],
    [{ x: 1, y: 8 }, 1],
  );
  assert.throws(() => animator.get(sprite, "colour"), /did you mean `color`/);
});

test("the whole of a text is known while it is typed", async () => {
  const { animator } = await setup();
  const label = { text: "" };
  assert.equal(animator.typedText(label, "text"), undefined);
  animator.play('tween text to "Héllo" speed 10', label);
  animator.tick(0.25);
  assert.deepEqual(animator.typedText(label, "text"), { whole: "Héllo", shown: "Hé", clusters: 2 });
  animator.tick(1);
  assert.equal(animator.typedText(label, "text"), undefined);
});

test("an unfit field is refused by name, and a bad write is reported once", async () => {
  const { animator, errors } = await setup();
  assert.throws(() => animator.play("tween x to 1", { x: () => 1 }), /`x` is a function/);
  assert.throws(() => animator.play("tween x to 1", { x: NaN }), /`x` .* holds NaN/);
  assert.throws(() => animator.play("tween __proto__.x to 1", {}), /`__proto__` is an object/);
  assert.throws(() => animator.tween({ color: "red" }, { color: "#000" }), /`color` is "red"/);
  assert.throws(() => animator.tween({ color: NaN }, { color: "#000" }), /`color` is NaN/);

  const [frozen, spoilt, fine] = [{ x: 0 }, { x: 0, y: 0 }, { x: 0 }];
  animator.play("tween x to 4", frozen);
  animator.play("loop { tween x to y + 1 over 0.1 }", spoilt);
  animator.play("tween x to 4", fine);
  Object.freeze(frozen);
  spoilt.y = undefined;
  for (let frame = 0; frame < 4; frame++) animator.tick(0.25);
  assert.deepEqual([errors.length, fine.x, spoilt.x], [2, 4, 1]);
});

test("roles are the cast, the object's fields, or else new objects", async () => {
  const { animator } = await setup();
  const [door, lamps] = [{ x: 1 }, [{}, {}, {}]];
  const room = { lamps };
  const source =
    "actor door; actor lamps[9] { prop x = index }; actor ghost { prop x = 5 }; tween door.x by 2, lamps.x by 2, ghost.x by 2";
  animator.play(source, room, { cast: { door } });
  animator.tick(1);
  assert.deepEqual(animator.cast(room), {
    door: { x: 3 },
    lamps: [{ x: 2 }, { x: 3 }, { x: 4 }],
    ghost: { x: 7 },
  });
  assert.deepEqual([door.x, lamps[2].x], [3, 4]);
});

test("objects pass as arguments and come back as themselves", async () => {
  const { animator, errors } = await setup();
  const [hero, foe, seen] = [{}, { x: 10, y: 0, name: "bat" }, []];
  animator.on("hit", ({ args }) => seen.push(...args));
  animator.play("when aim(foe) { tween foe.x by 4, foe.alpha to 0; emit hit(foe) }", hero);
  animator.tick(0);
  animator.signal(hero, "aim", foe);
  animator.tick(1);
  assert.deepEqual([foe, errors], [{ x: 14, y: 0, name: "bat", alpha: 0 }, []]);
  assert.equal(seen[0], foe);
});

test("an idle object comes back with its cast, its clips, its speed and its timelines", async () => {
  const { animator, errors } = await setup();
  const script = animator.compile(
    "clip wave 2; actor door; anim nudge { tween door.x by 1 }; anim open { tween door.y from 0 to 8 }",
  );
  const [room, hall, door, gate] = [{}, {}, { x: 0 }, { y: 0 }];
  animator.play(script.anim("nudge"), room, { cast: { door } });
  animator.setActorSpeed(room, 2);
  assert.equal(animator.actorSpeed(room), 2);
  const timeline = animator.timeline(script.anim("open"), hall, { cast: { door: gate } });
  timeline.forward();
  idle(animator);

  door.x = 10;
  animator.playClip(room, "wave");
  animator.play(script.anim("nudge"), room);
  timeline.reverse();
  animator.tick(0.25);
  assert.deepEqual([door.x, gate.y, animator.clips(room)[0].time, errors], [10.5, 6, 0.5, []]);
});

test("after quiet ticks, the game's write to a moving field is still told from the animator's", async () => {
  const { animator } = await setup();
  const [written, left] = [{ x: 0 }, { x: 0 }];
  for (const sprite of [written, left]) animator.play("tween x to 8 over 8", sprite);
  for (let tick = 0; tick < 4; tick++) animator.tick(0.5);
  written.x = 100;
  for (const sprite of [written, left]) animator.play("wait 1", sprite);
  animator.tick(1);
  assert.deepEqual([written.x, left.x], [100, 3]);
});
