import assert from "node:assert/strict";
import { test } from "node:test";
import * as lean from "animscript/lean";
import { setup } from "../support/setup.js";

test("a compile error is an Error with its diagnostics, and warnings are told", async () => {
  const { animator, warnings } = await setup();
  assert.throws(
    () => animator.compile("wait 1\ntween x to 1 ease BonceOut", { name: "a.anim" }),
    (error) => {
      const [{ severity, code, file, line, column, replacement }] = error.diagnostics;
      assert.deepEqual(
        [severity, code, file, line, column, replacement],
        ["error", "unknown-ease", "a.anim", 2, 19, "BounceOut"],
      );
      return error instanceof Error && error.message.includes("a.anim:2:19");
    },
  );
  assert.throws(() => animator.compile("anim open { wait 1 }").anim("opn"), /did you mean `open`/);
  assert.equal(animator.compile("let a = 1; wait 1").warnings[0].code, "unused");
  assert.equal(warnings.length, 1);
});

test("scripts, sheets and models are imported, in the encodings that editors save", async () => {
  const { animator } = await setup();
  const frames = [{ duration: 100 }, { duration: 100 }];
  const utf16 = Uint16Array.from("\ufeffanim pop {\r\n  tween x to 4\r\n}", (it) =>
    it.charCodeAt(0),
  );
  const files = {
    "common.anim": utf16.buffer,
    "hero/sheet.json": JSON.stringify({
      frames,
      meta: { frameTags: [{ name: "walk", from: 0, to: 1 }] },
    }),
    "hero/fox.gltf": JSON.stringify({
      asset: { version: "2.0" },
      accessors: [{ max: [2] }],
      animations: [{ name: "run", samplers: [{ input: 0 }], channels: [{ sampler: 0 }] }],
    }),
  };
  const source =
    '\ufeffimport "../common.anim"; import "./sheet.json"; import "fox.gltf"\nfork play walk; fork play run track 1; run pop';
  const hero = { x: 0 };
  animator.play(animator.compile(source, { name: "hero/hero.anim", files }), hero);
  animator.tick(0.125);
  const clips = animator.clips(hero).map(({ name, frame, length }) => [name, frame, length]);
  assert.deepEqual(
    [hero.x, clips],
    [
      0.5,
      [
        ["walk", 1, 0.2],
        ["run", undefined, 2],
      ],
    ],
  );
  assert.throws(
    () => animator.compile(source),
    /cannot import `..\/common.anim`: there is no such file/,
  );
  assert.throws(
    () => animator.compile('import "a.anim"', { files: () => JSON.parse("") }),
    /cannot import .*JSON/,
  );
});

test("fetch follows imports", async () => {
  const { animator } = await setup();
  const url = (name) => new URL(`../scripts/${name}`, import.meta.url);
  const door = { x: 0 };
  animator.play(await animator.fetch(url("door.anim")), door);
  animator.tick(1);
  assert.equal(door.x, 30);
  await assert.rejects(
    animator.fetch(url("broken.anim")),
    /broken.anim:1:8: cannot import `nowhere.anim`/,
  );
  const foreign = encodeURIComponent(`import "file://${url("door.anim").pathname}"`);
  await assert.rejects(animator.fetch(`data:,${foreign}`), /only a local script may import/);
});

test("a reload reaches what is running, and links the fields that are new", async () => {
  const { animator } = await setup();
  const fan = { angle: 0, y: 3 };
  const spin = animator.play(animator.compile("tween angle by 10 loop", { name: "fan" }), fan);
  animator.tick(0.5);
  animator.reload(animator.compile("prop y = 0; tween angle by 100, y by 2 loop", { name: "fan" }));
  animator.tick(0.5);
  assert.deepEqual([fan, spin.isRunning], [{ angle: 55, y: 4 }, true]);
  assert.throws(() => animator.reload(animator.compile("wait 1")), /name/);
});

test("the limits for mods can be changed one by one, and the steps are told", async () => {
  const { animator, errors } = await setup({ limits: { forMods: true, chains: 2 } });
  const play = (name, source) => animator.play(animator.compile(source, { name }), {});
  const busy = play("busy.anim", "loop 20000 { set x = 1 }");
  const calm = play("calm.anim", "wait 1");
  animator.tick(0.01);
  assert.deepEqual([busy.ending, calm.isRunning], ["failed", true]);
  assert.deepEqual([...animator.drainSteps().keys()], ["busy.anim", "calm.anim"]);
  play("many.anim", "fork wait 1; fork wait 1; wait 1");
  animator.tick(0.1);
  assert.match(errors[1].message, /more than 2 chains/);
});

test("limits hold", async () => {
  const { animator, errors } = await setup({ limits: { stepsPerSecond: 100, sourceSize: 50 } });
  assert.throws(
    () => animator.compile("wait 1;".repeat(9)),
    (error) => error.diagnostics[0].code === "limit",
  );
  const playback = animator.play("loop { wait 0.0001 }", {});
  animator.tick(1);
  assert.deepEqual([playback.ending, errors[0].diagnostics[0].code], ["failed", "limit"]);
});

test("the deepest scripts run or are refused, and never overflow the stack", async () => {
  const nest = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
  const chain = (count, link) =>
    Array.from({ length: count }, (_, index) => link(index)).join("\n");
  const shapes = [
    (depth) => nest("parallel { ", "wait 1", " }", depth),
    (depth) => nest("if x == 0 { ", "wait 1", " } else { wait 2 }", depth),
    (depth) => nest("fork ", "wait 1", "", depth),
    (depth) => `set x = ${nest("abs(", "x", ")", depth)}`,
    (depth) => `emit a(${nest("[", "x", "]", depth)})`,
    (depth) =>
      nest("{ ", `tween y = ${nest("(", `t${" + x".repeat(2 * depth)}`, ")", 1)}`, " }", depth),
    (depth) =>
      `parallel { ${chain(Math.min(depth, 9), (i) => `tween p${i} = p${i + 1}${" + t".repeat(depth)}`)} }`,
    (depth) =>
      `${chain(depth, (i) => `const c${i} = c${i + 1} + 1`)}\nconst c${depth} = 0; wait c0`,
    (depth) =>
      `${chain(depth, (i) => `anim a${i} { run a${i + 1} }`)}\nanim a${depth} { wait 1 }; forward a0`,
    (depth) =>
      nest("{ ", `rhai { let a = ${nest("(1 + ", "1", ")", Math.min(depth, 14))}; }`, " }", depth),
    (depth) => `rhai { fn f(n) { ${nest("1 + (", "f(n + 1)", ")", depth)} } }; wait f(0)`,
    (depth) => `rhai { fn f(n) { ${nest("[1].map(|x| ", "f(1)", ")", depth)} } }; wait f(0)`,
    (depth) => `rhai { fn f(n) { ${nest("if n > 0 { ", "f(n + 1)", " }", depth)} } }; wait f(1)`,
  ];
  const { animator, errors } = await setup();
  for (const shape of shapes) {
    let played = 0;
    for (const depth of [1, 4, 7, 10, 14, 21, 31, 45, 60, 62, 63, 64, 127, 250, 5000]) {
      try {
        animator.play(shape(depth), { x: 0 });
        played++;
      } catch (error) {
        assert.ok(error.diagnostics, `${error}`);
      }
      animator.tick(0.5);
      animator.load(animator.save({}), {});
      animator.clear();
    }
    assert.ok(played > 0, shape(1));
  }
  assert.deepEqual(
    errors.filter((error) => !error.diagnostics),
    [],
  );
});

test("the lean entry refuses all that needs Rhai, with its place", async () => {
  const { animator } = await setup({ functions: { half: (x) => x / 2 } }, lean.createAnimator);
  const refusal = (column) => (error) => {
    assert.deepEqual(
      error.diagnostics.map((it) => [it.code, it.column]),
      [["rhai", column]],
    );
    return /Rhai, which this build of animscript leaves out/.test(error.message);
  };
  assert.throws(() => animator.compile("wait 1 on finish { print(1) }"), refusal(19));
  assert.throws(() => animator.compile("rhai { fn one() { 1 } }; wait one()"), refusal(7));
  assert.throws(() => animator.compile("wait half(2)"), refusal(6));
  assert.throws(
    () => animator.compile('import "a.rhai"; wait 1', { files: { "a.rhai": "fn a() {}" } }),
    refusal(1),
  );

  const { animator: full } = await setup();
  full.play("wait 1 on finish { print(1) }", {});
  const sprite = { x: 0 };
  animator.tween(sprite, { x: 4 });
  assert.throws(() => animator.load(full.save({}), {}), refusal(19));
  animator.tick(0.5);
  assert.equal(sprite.x, 2);
});
