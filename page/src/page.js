// Joins the views to the transport and to whatever makes the runs.

/** @import { Choices, Input, Listing, State } from "./data.js" */
/** @import { Listener, Runner, Standing } from "./runner.js" */
import { ChooserView } from "./chooser.js";
import { ControlsView } from "./controls.js";
import { byId } from "./dom.js";
import { ChoiceHistory, NO_CHOICES } from "./history.js";
import { InputsView, written } from "./inputs.js";
import { InspectorView } from "./inspector.js";
import { showProblems, showStatus } from "./problems.js";
import { StageView } from "./stage.js";
import { TimelineView } from "./timeline.js";
import { Transport } from "./transport.js";

/** @type {State} */
export const NO_STATE = {
  version: null,
  subject: null,
  menu: { anims: [], actors: [] },
  call: null,
  run: null,
  inspection: null,
  problems: [],
  faults: [],
  stale: false,
  refusal: null,
};

export class Page {
  #state = NO_STATE;
  /** Why some of the inputs have no effect. @type {Map<Input, string>} */
  #faults = new Map();
  #hasRun = false;
  #hasControls = false;
  #runner;
  #listing;
  #inspector;

  /** @type {Transport} */
  transport = new Transport((frame) => {
    const views = [this.#stage, this.#timeline, this.#listing, this.#inspector, this.#controls];
    for (const view of views) view.show(frame);
  });
  choices = new ChoiceHistory(() => {
    this.#showChoices();
    void this.#runner?.ask();
  });
  #stage = new StageView();
  #timeline = new TimelineView((time) => this.transport.seek(time));
  #inputs = new InputsView(this.choices);
  #controls = new ControlsView(
    () => this.transport.inputTime,
    (input) => this.#inputs.add(input),
  );
  #chooser = new ChooserView((anim, isOtherAnim) => {
    this.choices.choose({ anim });
    if (isOtherAnim) this.transport.rewind();
  });

  /**
   * @param {((listener: Listener) => Runner) | null} connect Without it, the page shows one run.
   * @param {{load(listing: Listing): void, show(frame: number): void}} listing Shows the source.
   */
  constructor(connect, listing) {
    const runner = connect?.({
      choices: () => this.choices.present,
      receive: (state, asked) => this.#receive(state, asked),
      report: (standing) => this.#report(standing),
    });
    this.#runner = runner;
    this.#listing = listing;
    this.#inspector = new InspectorView(runner ? (time) => runner.inspect(time) : null);
    this.#offerThemes();
    this.transport.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  /**
   * Starts over with a script.
   *
   * @param {State} state What is known before any run is asked for.
   * @param {Choices} first The choices, unless the user has made some for this subject.
   */
  open(state, first = NO_CHOICES) {
    [this.#state, this.#hasRun, this.#hasControls] = [state, false, false];
    this.choices.open(state.subject ?? "", JSON.stringify(state.call), first);
    this.transport.unload();
    if (this.#runner) return void this.#runner.ask();
    this.#receive(state, this.choices.present);
    showStatus("idle", "Recording");
  }

  /**
   * @param {State} state
   * @param {Choices} asked
   */
  #receive(state, asked) {
    const { run, problems, refusal } = state;
    this.#state = state;
    this.#faults = new Map(state.faults.flatMap((it, at) => (it ? [[asked.inputs[at], it]] : [])));
    const faults = [...this.#faults];
    showProblems([
      ...(refusal ? [{ isError: true, message: refusal }] : []),
      ...faults.map(([input, message]) => ({ isError: false, message, place: written(input) })),
      ...problems,
    ]);
    document.body.classList.toggle("no-run", !run && !this.#hasRun);
    if (run) {
      [this.#hasRun, this.#hasControls] = [true, run.controls.length > 0];
      this.#stage.load(run.stage);
      this.#timeline.load(run.chart, run.places);
      this.#listing.load(run.listing);
      this.#inspector.load(run.chart.times);
      this.#controls.load(run.controls);
      this.transport.load(run.chart.times);
    }
    this.#showChoices();
  }

  #showChoices() {
    this.#chooser.load(this.#state.menu, this.choices.present.anim ?? this.#state.call);
    this.#inputs.load(this.#faults, this.#hasControls);
  }

  /** @param {Standing} standing */
  #report(standing) {
    const { run, stale, problems } = this.#state;
    if (standing === "stopped") showStatus("bad", "The preview has stopped");
    else if (standing === "failed") showStatus("old", "The update failed");
    else if (standing === "running") showStatus("busy", "Running…");
    else if (this.#hasRun && !run) showStatus("old", "Showing an earlier run");
    else if (stale) showStatus("bad", "Showing the last good version");
    else if (!run || problems.some((it) => it.isError)) showStatus("bad", "Error");
    else showStatus("good", "Live");
  }

  #offerThemes() {
    const button = byId("theme", HTMLButtonElement);
    const prefersDark = matchMedia("(prefers-color-scheme: dark)");
    const apply = (/** @type {boolean} */ isDark) => {
      document.documentElement.dataset.theme = isDark ? "dark" : "light";
      button.ariaPressed = String(isDark);
      this.#stage.paint();
    };
    button.onclick = () => apply(button.ariaPressed !== "true");
    prefersDark.onchange = () => apply(prefersDark.matches);
    apply(prefersDark.matches);
  }
}
