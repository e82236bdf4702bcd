// The conversation with the server, which runs the script anew for every save and every input.

/** @import { Choices, State } from "./data.js" */
/** @import { Listener, Runner, Standing } from "./runner.js" */
import { requestOf } from "./runner.js";

/** In milliseconds: between two polls, the same without a server, and for a poll to be answered. */
const [POLL, RETRY, PROMPT] = [80, 400, 1000];
/** The answer for a run that the server has given up. */
const ABANDONED = 204;

/** @implements {Runner} */
export class Link {
  /** Lets the server give up this page's earlier run. */
  #id = crypto.randomUUID();
  /** The version is the server's own name, a point and a count. */
  #server;
  /** The version that a run was last asked for, or "" to ask again. */
  #version;
  /** Counts the requests, of which only the last is heard. */
  #requests = 0;
  /** Of the last request. @type {Standing} */
  #run = "running";
  /** Of the last poll. @type {Standing} */
  #poll = "current";
  #listener;

  /**
   * @param {string} version
   * @param {Listener} listener
   */
  constructor(version, listener) {
    this.#server = version.split(".")[0];
    this.#version = version;
    this.#listener = listener;
    void this.#watch();
  }

  async ask() {
    const [request, choices] = [++this.#requests, this.#listener.choices()];
    const isLast = () => request === this.#requests;
    this.#report({ run: "running" });
    try {
      const state = await this.#fetchState(choices, null);
      if (!isLast()) return;
      if (!state?.version?.startsWith(`${this.#server}.`)) return void (this.#version = "");
      this.#version = state.version;
      this.#listener.receive(state, choices);
      this.#report({ run: "current" });
    } catch (error) {
      console.warn(error);
      if (isLast()) this.#report({ run: "failed" });
    }
  }

  /** @param {number} time */
  async inspect(time) {
    return (await this.#fetchState(this.#listener.choices(), time))?.inspection ?? null;
  }

  /**
   * @param {Choices} choices
   * @param {number | null} inspect
   * @returns {Promise<State | null>}
   */
  async #fetchState(choices, inspect) {
    const body = requestOf(choices, inspect);
    // A request ends the one before it of the same name.
    const name = inspect === null ? this.#id : `${this.#id}-inspect`;
    const reply = await fetch(`/run?${name}`, { method: "POST", body });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.status === ABANDONED ? null : reply.json();
  }

  async #watch() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, this.#poll === "stopped" ? RETRY : POLL));
      const impatience = setTimeout(() => this.#report({ poll: "running" }), PROMPT);
      const version = await fetch("/version")
        .then((reply) => (reply.ok ? reply.text() : ""))
        .catch(() => "");
      clearTimeout(impatience);
      // A new server may show another file, or have a newer page.
      if (version && !version.startsWith(`${this.#server}.`)) return location.reload();
      const isNews = version !== this.#version;
      this.#version = version;
      if (version && isNews) void this.ask();
      this.#report({ poll: version ? "current" : "stopped" });
    }
  }

  /** @param {{run?: Standing, poll?: Standing}} news */
  #report({ run = this.#run, poll = this.#poll }) {
    [this.#run, this.#poll] = [run, poll];
    this.#listener.report(poll === "current" ? run : poll);
  }
}
