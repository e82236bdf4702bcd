// The source, with the statements that are running lit.

/** @import { Listing } from "./data.js" */
import { byId, element } from "./dom.js";

/** Only for colour: comments, literals, and the word that begins a statement. */
const TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
    /(?<literal>"(?:\\.|[^"\\\n])*"|#[\da-f]{3,8}\b|\b\d[\d.]*(?:m?s)?|\btrue\b|\bfalse\b)/,
    /(?<keyword>\b(?<=(?:^|[;{])[ \t]*)[a-z]+\b(?![(.]))/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gim",
);

export class ListingView {
  #root = byId("source", HTMLElement);
  /** The pieces of each statement. @type {HTMLElement[][]} */
  #pieces = [];
  /** @type {number[][]} */
  #running = [];
  /** @type {number[]} */
  #lit = [];

  /** @param {Listing} listing */
  load({ files, statements, running }) {
    [this.#pieces, this.#running, this.#lit] = [statements.map(() => []), running, []];
    const sections = files.flatMap(({ name, text }, file) => {
      const own = [...statements.entries()].filter(([, statement]) => statement.file === file);
      return [element("h2", {}, [name]), this.#file(text.trimEnd(), own)];
    });
    this.#root.replaceChildren(...sections);
  }

  /** @param {number} frame */
  show(frame) {
    const [before, now] = [this.#lit, this.#running[frame]];
    if (String(before) === String(now)) return;
    const piecesOf = (/** @type {number[]} */ ids) => ids.flatMap((id) => this.#pieces[id]);
    for (const piece of piecesOf(before)) piece.classList.remove("lit");
    for (const piece of piecesOf(now)) piece.classList.add("lit");
    this.#lit = now;
    this.#follow(piecesOf(now));
  }

  /**
   * Scrolls only when nothing lit is in sight, and never under a reader's pointer or focus.
   *
   * @param {HTMLElement[]} lit
   */
  #follow(lit) {
    if (lit.length === 0 || this.#root.matches(":hover, :focus, [hidden]")) return;
    const { top, height } = this.#root.getBoundingClientRect();
    const offsets = lit.map((piece) => piece.getBoundingClientRect().top - top);
    if (!offsets.some((offset) => offset >= 0 && offset < height - 16)) {
      this.#root.scrollTop += offsets[0] - height / 3;
    }
  }

  /**
   * Cuts the text wherever a line, a token or a statement begins or ends.
   *
   * @param {string} text
   * @param {[number, {start: number, end: number}][]} statements
   */
  #file(text, statements) {
    const tokens = [...text.matchAll(TOKENS)].map(({ index, 0: token, groups = {} }) => ({
      start: index,
      end: index + token.length,
      kind: Object.keys(groups).find((name) => groups[name]) ?? "",
    }));
    const breaks = [...text.matchAll(/\n/g)].map(({ index }) => ({ start: index, end: index + 1 }));
    const spans = [...tokens, ...breaks, ...statements.map(([, statement]) => statement)];
    const edges = new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])]);
    const cuts = [...edges].sort((one, other) => one - other);

    const lines = [element("div", { className: "line" })];
    const ahead = [...statements].sort(([, one], [, other]) => other.start - one.start);
    /** @type {typeof statements} */
    let around = [];
    let token = 0;
    for (const [index, start] of cuts.slice(0, -1).entries()) {
      const words = text.slice(start, cuts[index + 1]);
      if (words === "\n") {
        lines.push(element("div", { className: "line" }));
        continue;
      }
      while (tokens[token]?.end <= start) token += 1;
      const className = tokens[token]?.start <= start ? tokens[token].kind : "";
      const piece = element("span", { className }, [words]);
      lines[lines.length - 1].append(piece);
      while (ahead.length > 0 && ahead[ahead.length - 1][1].start <= start) {
        around.push(...ahead.splice(-1));
      }
      around = around.filter(([, span]) => start < span.end);
      for (const [id] of around) this.#pieces[id].push(piece);
    }
    return element("div", { className: "file" }, lines);
  }
}
