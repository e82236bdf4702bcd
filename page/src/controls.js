// The choice of anim, the buttons for signals, the fields for properties, and what was done so far.

/** @import { ActorControls, TimedAction, ShownRun } from "./data.js" */
import { byId, element, lastPassing } from "./dom.js";

/**
 * @typedef {object} Actions
 * @property {(anim: string) => void} choose
 * @property {(flag: TimedAction["flag"], text: string) => void} add
 * @property {(timedActions: TimedAction[]) => void} remove
 */

export class ControlsView {
  #anim = byId("anim", HTMLSelectElement);
  #arguments = byId("arguments", HTMLInputElement);
  #controls = byId("controls", HTMLElement);
  #chips = byId("timed-actions", HTMLElement);
  /** @type {ShownRun["anims"]} */
  #anims = [];
  /** @type {ActorControls[]} */
  #actors = [];
  /** By `ACTOR.NAME`. @type {Map<string, HTMLInputElement>} */
  #fields = new Map();
  #layout = "";
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    const choose = () => actions.choose(`${this.#anim.value}(${this.#arguments.value})`);
    this.#anim.onchange = () => {
      this.#arguments.value = "";
      this.#offerArguments();
      choose();
    };
    byId("choice", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      choose();
    };
  }

  /**
   * @param {ShownRun} run
   * @param {TimedAction[]} timedActions
   * @param {boolean} isLive
   */
  load({ anims, anim, controls }, timedActions, isLive) {
    [this.#anims, this.#actors] = [anims, controls];
    this.#anim.replaceChildren(
      ...anims.map(({ name }) => new Option(name, name, false, name === anim)),
    );
    this.#anim.hidden = anims.length === 0;
    this.#anim.disabled = !isLive;
    if (isLive) this.#offerArguments();
    byId("inputs", HTMLElement).hidden = controls.length === 0 && timedActions.length === 0;

    // Making them anew would take the focus from the one that was just used.
    const layout = JSON.stringify(controls, (key, value) =>
      key === "changes" ? undefined : value,
    );
    if (layout !== this.#layout) {
      [this.#layout, this.#fields] = [layout, new Map()];
      this.#controls.replaceChildren(...controls.map((actor) => this.#actor(actor)));
    }
    this.#list(timedActions);
  }

  /** @param {number} frame */
  show(frame) {
    for (const { actor, properties } of this.#actors) {
      for (const { name, isSwitch, changes } of properties) {
        const field = this.#fields.get(`${actor}.${name}`);
        const value = changes[lastPassing(changes, ([since]) => since <= frame)]?.[1] ?? "";
        if (field && isSwitch) field.checked = value === "true";
        else if (field && field !== document.activeElement) field.value = value;
      }
    }
  }

  #offerArguments() {
    const parameters = this.#anims.find(({ name }) => name === this.#anim.value)?.parameters ?? [];
    this.#arguments.hidden = parameters.length === 0;
    this.#arguments.placeholder = parameters.join(", ");
  }

  /** @param {ActorControls} controls */
  #actor({ actor, signals, properties }) {
    const prefix = actor === "self" ? "" : `${actor}.`;
    const buttons = signals.map(({ name, parameters }) => {
      const ariaLabel = `Arguments of ${prefix}${name}`;
      const values = element("input", { ariaLabel, placeholder: "arguments", hidden: !parameters });
      const button = element(
        "button",
        { name: prefix + name, ariaLabel: `Signal ${prefix}${name}` },
        [name],
      );
      const form = element("form", {}, [button, values]);
      form.onsubmit = (event) => {
        event.preventDefault();
        this.#actions.add("signal", prefix + name + (values.value && `(${values.value})`));
      };
      return form;
    });
    const fields = properties.map(({ name, isSwitch }) => {
      const field = element("input", {
        name: prefix + name,
        ariaLabel: prefix + name,
        spellcheck: false,
      });
      if (isSwitch) field.type = "checkbox";
      field.onchange = () =>
        this.#actions.add("set", `${prefix}${name}=${isSwitch ? field.checked : field.value}`);
      this.#fields.set(`${actor}.${name}`, field);
      return element("label", {}, isSwitch ? [field, name] : [name, field]);
    });
    const title = this.#actors.length > 1 || prefix ? [element("span", {}, [actor])] : [];
    return element("div", { className: "actor" }, [...title, ...buttons, ...fields]);
  }

  /** @param {TimedAction[]} timedActions */
  #list(timedActions) {
    const hadFocus = this.#chips.contains(document.activeElement);
    const chips = timedActions.map((timed) => {
      const text = `${timed.time}:${timed.text}`;
      const properties = {
        className: "cue",
        title: `--${timed.flag} '${text}'`,
        ariaLabel: `Remove ${text}`,
      };
      return element("button", { ...properties, onclick: () => this.#actions.remove([timed]) }, [
        text,
      ]);
    });
    const clear = element("button", { onclick: () => this.#actions.remove(timedActions) }, [
      "Clear",
    ]);
    this.#chips.replaceChildren(...chips, ...(timedActions.length > 0 ? [clear] : []));
    if (hadFocus) (chips[0] ?? this.#controls.querySelector("button, label input"))?.focus();
  }
}
