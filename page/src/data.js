// What the page is sent. `src/studio/page` makes this data, and the page only draws.

/**
 * @typedef {object} State
 * @property {string | null} version Differs after every save. A page without a server has none.
 * @property {string | null} subject The same for as long as the same file is shown.
 * @property {Menu} menu
 * @property {Call | null} call The anim that ran, or that was to.
 * @property {ShownRun | null} run The run to show.
 * @property {InspectedLine[] | null} inspection In place of the run, if the page asked for that.
 * @property {Problem[]} problems
 * @property {(string | null)[]} faults For each input, why it has no effect.
 * @property {boolean} stale Whether the run is of an older version than the file's.
 * @property {string | null} refusal Why the anim that was asked for gave no run.
 *
 * @typedef {{anims: {name: string, parameters: string[]}[], actors: string[]}} Menu
 * @typedef {{actor: string | null, name: string, arguments: string}} Call
 *
 * @typedef {object} ShownRun One recorded run.
 * @property {Scene} stage
 * @property {Chart} chart
 * @property {Listing} listing
 * @property {ActorControls[]} controls
 * @property {{time: number, text: string}[]} places The anim's `mark`s.
 *
 * @typedef {object} InspectedLine
 * @property {number} depth
 * @property {string} subject
 * @property {string} remark
 * @property {string | null} place
 * @property {boolean} isIdle Whether it is an arm or a rule that does not hold.
 *
 * @typedef {object} Problem
 * @property {boolean} isError
 * @property {string} message
 * @property {string | null} [help]
 * @property {string | null} [place]
 * @property {[string, string, string] | null} [excerpt]
 */

/**
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number]} Triple
 * @typedef {{turn: number, tilt: number}} View In degrees.
 *
 * @typedef {object} Scene
 * @property {Pair} size
 * @property {Item[]} backdrop
 * @property {Item[]} items
 * @property {number[][]} frames For each, indices into the items.
 * @property {{ground: string, fixedAids: Item[], aids: number[][]} | null} declared
 * @property {View | null} view Where the view starts, if there are skeletons to turn.
 * @property {string[]} sheets
 * @property {string[]} images
 *
 * @typedef {[number, number, number, number, number, number]} Matrix
 * @typedef {{ink: string, opacity: number, transform: Matrix} & Shape} Item
 * @typedef {[number, number, number, number]} Area
 * @typedef {{shape: "box", size: Pair, radius: number, filled: boolean}
 *   | {shape: "oval", size: Pair}
 *   | {shape: "polygon", points: Pair[], rounding: number}} Outline
 * @typedef {Outline
 *   | {shape: "line", points: Pair[], width: number}
 *   | {shape: "wires", lines: Triple[][], width: number, dot: number}
 *   | {shape: "letters", text: string, size: number, pivot: number}
 *   | {shape: "text", text: string, size: number, align: CanvasTextAlign, room: number}
 *   | {shape: "sprite", sheet: number, area: Area}
 *   | {shape: "image", image: number, size: Pair, within: Outline}} Shape
 */

/**
 * @typedef {object} Chart
 * @property {number[]} times Of the frames, in seconds.
 * @property {{value: number, label: string}[]} ticks
 * @property {{time: number, kind: string, text: string}[]} marks
 * @property {Row[]} rows
 * @property {number} leftOut
 * @property {string[]} steady
 *
 * @typedef {{label: string, ink: string} & (Curve | Lane)} Row
 * @typedef {{start: number, end: number}} Span
 * @typedef {{kind: "curve", values: (number | null)[], range: Pair, spans: Span[]}} Curve
 * @typedef {{kind: "words" | "colours", spans: (Span & {value: string})[]}} Lane
 */

/**
 * @typedef {object} Listing
 * @property {{name: string, text: string}[]} files
 * @property {{file: number, start: number, end: number}[]} statements
 * @property {number[][]} running For each frame, indices into the statements.
 *
 * @typedef {object} ActorControls
 * @property {string} actor
 * @property {{name: string, parameters: number}[]} signals
 * @property {{name: string, isSwitch: boolean, changes: [number, string][]}[]} properties
 */

/**
 * What the user has chosen.
 *
 * @typedef {{flag: "signal" | "set", time: number, text: string}} Input
 * @typedef {{anim: Call | null, inputs: Input[]}} Choices
 */

export {};
