// Scripts that never end, and links that are damaged or mean harm.

import assert from "node:assert/strict";
import { RED, png } from "./art.js";
import { HOME, eventually, linkTo, visit } from "./visit.js";

const ENDLESS = "loop 1e12 { tween x by 1 over 0.1 }";
/** One for the runs, and one for the editor. */
const WORKERS = 2;

const workers = ({ page }) => page.workers().length;

visit("an endless script leaves the editor working, and the next edit ends it", async (user) => {
  await user.begin("tween x to 1");
  const ended = new Promise((resolve) => user.page.workers().map((it) => it.on("close", resolve)));
  await user.write(ENDLESS);
  await user.page.locator("#slow").waitFor();
  await user.sees(".word-statement", "loop|tween");

  await user.write("tween x to");
  await user.sees("#status", "Showing the last good version");
  await user.seesPeak(1);
  await ended;
  await eventually(() => workers(user), WORKERS);
});

visit("an endless script from a link is stopped, before and after a reload", async (user) => {
  await user.page.clock.install();
  await user.open(linkTo(ENDLESS));
  await eventually(() => workers(user), WORKERS);
  await user.sees(".word-statement", "loop|tween");
  await user.page.clock.fastForward(21_000);
  await user.sees("#errors", "the run was stopped, as it took more than 20 s");

  await user.page.reload();
  await user.seesSource(ENDLESS);
  await user.write("tween x to 2");
  await user.seesPeak(2);
});

visit("a run that runs out of memory is reported and recovered from", async (user) => {
  // Each member's playback keeps within its own limit.
  const source = `actor a[1000]; anim hog {
    let s = "0123456789abcde"; loop 12 { set s = s + s }
    for i in 0..50 stagger 0 { let _copy = s + i; wait 1 } }`;
  await user.open(linkTo(source, { anim: { actor: "a", name: "hog", arguments: "" } }));
  await user.sees("#errors", "the run was stopped, as it ran out of memory");
  await user.write("actor a; anim hog { tween self.x to 2 }");
  await user.seesPeak(2);
});

visit("a run that has too much to show is thinned", async (user) => {
  const signals = Array.from({ length: 21 }, (_, index) => `when s${index} { }`).join("\n");
  await user.begin(`actor a[100]; anim listen { ${signals} }; for it in a { fork run it.listen }
    tween a.color from #f00 to #00f over 0.75; return`);
  await user.sees("#controls .steady", "100 more controls are not shown");
  const blocks = await user.page.locator(".colours .span").count();
  assert.ok(blocks > 2500 && blocks < 5500, `${blocks} of 9,000 blocks`);
});

visit("a run that is too large to send to the page is refused", async (user) => {
  await user.begin('stage { }; prop image = "a.png"; wait 1');
  await user.drop({ "a.png": png(RED) }, 25 << 20);
  await user.sees("#errors", "the run was stopped, as it has more than 32 MiB to show");
});

visit("after a crash, the script waits until it is asked for", async (user) => {
  await user.open(linkTo("tween x to 4"));
  await user.seesPeak(4);
  // A page that has crashed hears nothing of its end.
  await user.page.evaluate(() => (document.onvisibilitychange = null));
  await user.page.reload();
  await user.sees("#errors", /did not close properly/);
  await user.sees("[data-label=x]", "");
  await user.press("Run");
  await user.seesPeak(4);
});

visit("a stranger's text stays text, and its paths fetch nothing", async (user, faults) => {
  const markup = "<img src=x onerror=alert(1)>";
  const source = `stage { }
// ${markup}
anim shown { play "${markup}"; set text = "${markup}" }
prop image = "${HOME}secret.png"
run shown; emit said("${markup}")`;
  const name = `${markup}.anim`;
  const inputs = [{ flag: "signal", time: 0, text: markup }];
  await user.open(linkTo("", { open: name, texts: [[name, source]], inputs }));
  await user.sees(".mark", new RegExp("said.*<img"));
  await user.sees("#warning-list", /secret.png cannot be read/);
  await user.page.locator(".word-anim").first().hover();
  await user.sees(".help-card", /<img src=x/);
  await user.write(`import "${HOME}secret.anim"`);
  await user.sees("#errors", /no such file/);
  await user.press("Scripts");
  await user.sees("#gallery", /<img src=x/);
  assert.equal(await user.page.locator("img[src]").count(), 0);
  assert.deepEqual(faults, []);

  // Were markup to get in after all, the page's policy would stop it.
  const refused = await user.page.evaluate(async (home) => {
    const directives = new Set();
    addEventListener("securitypolicyviolation", (it) => directives.add(it.effectiveDirective));
    document.body.insertAdjacentHTML("beforeend", `<img src="${home}x" onerror="void 0">`);
    while (directives.size < 2) await new Promise(requestAnimationFrame);
    return [...directives].sort();
  }, HOME);
  assert.deepEqual(refused, ["img-src", "script-src-attr"]);
  faults.length = 0;
});

visit("a link that is no good says why, and the visitor's draft opens", async (user) => {
  await user.begin("tween x to 3");
  const good = linkTo("tween x to 100");
  const changed = good.slice(0, 30) + (good[30] === "A" ? "B" : "A") + good.slice(31);
  for (const [fragment, cause] of [
    [good.slice(0, -3), /damaged or cut short/],
    [changed, /damaged or cut short/],
    ["#script=%%%", /damaged or cut short/],
    [linkTo(7), /damaged/],
    [linkTo("", { open: "b.anim" }), /damaged/],
    [linkTo("", { inputs: [{ flag: "save", time: 0, text: "a" }] }), /damaged/],
    [linkTo("", { inputs: [null] }), /damaged/],
    [linkTo(" ".repeat(100 << 20)), /unpacks to more than 2 MiB/],
    [linkTo(" ".repeat(250_001)), /at most 250,000 characters/],
    ["#draft=elsewhere", /not in this browser/],
    ["#showcase=gone.anim", /names no script/],
  ]) {
    await user.open(fragment);
    await user.sees("#notice p", cause);
    await user.press("Close");
    await user.seesSource("tween x to 3");
  }
});
