// The conversation with the server, which runs the script anew for every save and every input.

/** @import { Choices, State } from "./data.js" */

const POLL_MILLISECONDS = 80;

/**
 * @typedef {object} Listener
 * @property {(state: State, choices: Choices) => void} receive
 * @property {(isConnected: boolean) => void} connect
 */

export class Link {
  /** The last that the server accepted. @type {Choices} */
  #choices = { anim: null, timedActions: [] };
  /** Requests go one at a time, so that each builds on the answer before. */
  #queue = Promise.resolve();
  #version;
  #listener;

  /**
   * @param {string} version
   * @param {Listener} listener
   */
  constructor(version, listener) {
    this.#version = version;
    this.#listener = listener;
    void this.#watch();
  }

  /**
   * If the server refuses the new choices, the old ones stand.
   *
   * @param {(old: Choices) => Choices} change
   */
  choose(change) {
    void this.#enqueue(async () => {
      const choices = change(this.#choices);
      this.#accept(await this.#request(choices), choices);
    });
  }

  async #watch() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      await this.#enqueue(async () => {
        const version = await (await fetch("/version")).text();
        if (version !== this.#version) await this.#reload();
      });
    }
  }

  /** An edit may have removed the actor or the anim that was chosen, so it tries with less. */
  async #reload() {
    const { anim } = this.#choices;
    const attempts = [this.#choices, { anim, timedActions: [] }, { anim: null, timedActions: [] }];
    for (const choices of attempts) {
      const state = await this.#request(choices);
      if (!state.refusal || choices === attempts.at(-1)) {
        this.#version = state.version ?? "";
        return this.#accept(state, choices);
      }
    }
  }

  /**
   * @param {State} state
   * @param {Choices} choices
   */
  #accept(state, choices) {
    if (!state.refusal) this.#choices = choices;
    this.#listener.receive(state, this.#choices);
  }

  /**
   * @param {Choices} choices
   * @returns {Promise<State>}
   */
  async #request({ anim, timedActions }) {
    const flags = (/** @type {string} */ flag) =>
      timedActions
        .filter((timed) => timed.flag === flag)
        .map(({ time, text }) => `${time}:${text}`);
    const body = JSON.stringify({ anim, signals: flags("signal"), sets: flags("set") });
    return (await fetch("/take", { method: "POST", body })).json();
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    this.#queue = this.#queue.then(task).then(
      () => this.#listener.connect(true),
      () => this.#listener.connect(false),
    );
    return this.#queue;
  }
}
