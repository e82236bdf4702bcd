// Joins the views to the transport and to the server.

/** @import { Choices, State } from "./data.js" */
import { ControlsView } from "./controls.js";
import { byId } from "./dom.js";
import { Link } from "./link.js";
import { ListingView } from "./listing.js";
import { showProblems, showStatus } from "./problems.js";
import { StageView } from "./stage.js";
import { TimelineView } from "./timeline.js";
import { Transport } from "./transport.js";

/** @type {State} */
let state = JSON.parse(byId("state", HTMLScriptElement).text);
const link = state.version === null ? null : new Link(state.version, { receive, connect });

const stage = new StageView();
const listing = new ListingView();
const timeline = new TimelineView((time) => transport.seek(time));
const controls = new ControlsView({
  choose(anim) {
    link?.choose(() => ({ anim, timedActions: [] }));
    transport.rewind();
  },
  add(flag, text) {
    // Rounding down keeps the effect in the frame that shows.
    const time = Math.max(Math.floor(transport.time * 1000 + 1e-6) / 1000, start);
    link?.choose(({ anim, timedActions }) => ({
      anim,
      timedActions: [...timedActions, { flag, time, text }],
    }));
  },
  remove(unwanted) {
    link?.choose(({ anim, timedActions }) => ({
      anim,
      timedActions: timedActions.filter((timed) => !unwanted.includes(timed)),
    }));
  },
});
const transport = new Transport((frame) => {
  for (const view of [stage, timeline, listing, controls]) view.show(frame);
});
/** When the run begins, which is later than 0 if it goes on from a save. */
let start = 0;

/**
 * @param {State} news
 * @param {Choices} choices
 */
function receive(news, { timedActions }) {
  state = news;
  const { take: run, problems, refusal } = state;
  showProblems(refusal ? [{ isError: true, message: refusal }, ...problems] : problems);
  if (!run) return;
  start = run.chart.times[0];
  stage.load(run.stage);
  timeline.load(run.chart);
  listing.load(run.listing);
  controls.load(run, timedActions, link !== null);
  transport.load(run.chart.times);
}

/** @param {boolean} isConnected */
function connect(isConnected) {
  if (!link) showStatus("idle", "Recording");
  else if (!isConnected) showStatus("bad", "The preview has stopped");
  else if (state.stale) showStatus("bad", "Showing the last good version");
  else if (state.problems.some(({ isError }) => isError)) showStatus("bad", "Error");
  else showStatus("good", "Live");
}

/** @param {boolean} isDark */
function applyTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  themeButton.ariaPressed = String(isDark);
  stage.paint();
}

const themeButton = byId("theme", HTMLButtonElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
themeButton.onclick = () => applyTheme(themeButton.ariaPressed !== "true");
prefersDark.onchange = () => applyTheme(prefersDark.matches);
applyTheme(prefersDark.matches);

receive(state, { anim: null, timedActions: [] });
connect(true);
transport.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
