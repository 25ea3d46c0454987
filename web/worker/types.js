// What passes between the page and its worker. docs/json.md describes the parts that the library makes.

/** @typedef {[name: string] | [name: string, value: string]} Option */
/** @typedef {{name: string, severity: string, file: string, line: number, text: string}} Message */
/** @typedef {{name: string, bytes: Uint8Array}} NamedBytes */

/**
 * A book as the worker is to open it. Each list is of files' names.
 * @typedef {object} Plan
 * @property {string} manifest a book.yaml to build on, or ""
 * @property {string[]} rulebooks the parts of one text
 * @property {string[]} sheets
 * @property {string[]} modules
 * @property {string[]} commentaries
 * @property {string[]} fixes besides the answers
 * @property {Option[]} settings more keys of book.yaml, as emend_draft takes them
 * @property {boolean} force
 * @property {string} answers the text of the person's own fixes file
 * @property {Choice} choice
 */

/** @typedef {{version: string, modules: string[]}} Choice An empty version is the latest. */

/**
 * @typedef {object} Sorting
 * @property {{path: string, role: string, title?: string, why?: string}[]} files
 * @property {Recipe[]} [recipes]
 * @property {boolean} [editions]
 */

/** @typedef {{name: string, title: string, sheet: string, fixes?: string[], has_role: string}} Recipe */
/** @typedef {{kind: "same" | "old" | "new", text: string}} Piece */

/**
 * @typedef {object} Proposal
 * @property {Option[]} fix
 * @property {string} text
 * @property {string} [place]
 * @property {string} [block]
 * @property {boolean} [is_note]
 * @property {Piece[]} [shown]
 */

/** @typedef {{matter: string, word?: string, fixes: string[], proposals?: Proposal[]}} Question */

/**
 * @typedef {object} Edit
 * @property {number} index
 * @property {string} key
 * @property {number} sheet
 * @property {string} change
 * @property {"applied" | "already" | "attached" | "manual" | "failed"} status
 * @property {string} [message]
 * @property {string} [entry]
 * @property {number} [line]
 * @property {string} [place]
 * @property {string} [block]
 * @property {string} [old]
 * @property {string} [new]
 * @property {string} [fix]
 * @property {string} [fix_reason]
 * @property {boolean} [answered]
 * @property {boolean} [skipped]
 * @property {Piece[]} [shown]
 * @property {Question[]} [questions]
 */

/** @typedef {{name: string, title?: string, file: string, kind: string, foreign?: boolean, notes?: string[]}} Sheet */

/**
 * @typedef {object} Module
 * @property {string} name
 * @property {string} [title]
 * @property {boolean} [on]
 * @property {boolean} [suits]
 * @property {string[]} [switched]
 */

/**
 * @typedef {object} Worksheet
 * @property {string} title
 * @property {string} version
 * @property {boolean} [has_pdf]
 * @property {{name: string, title?: string, date?: string}[]} versions
 * @property {Module[]} modules
 * @property {Sheet[]} sheets
 * @property {{text: string, block?: string}[]} conflicts
 * @property {Edit[]} edits
 * @property {string} html
 * @property {Record<string, string>} [pictures]
 */

/** @typedef {{worksheet: Worksheet, answers: string, choice: Choice}} View The choice is the one that could be had. */

/**
 * One text to compare: a rulebook's file, or else a version of the planned book.
 * @typedef {{file: string} | {choice: Choice}} Side
 */

/**
 * What the worker says. Every job ends with "done", "refused" or "crashed".
 * @typedef {{kind: "done", value: unknown, messages: Message[]}
 *   | {kind: "refused", messages: Message[]}
 *   | {kind: "crashed", why: string}
 *   | {kind: "progress", text: string, share: number | null}
 *   | {kind: "guard", seconds: number, job: string}
 *   | {kind: "typeset", html: string}} Report
 */

/**
 * What the worker is told. With `afresh`, it first drops the files that it holds.
 * @typedef {{kind: "start", engine: Uint8Array, pdfium: Uint8Array, data: Uint8Array}
 *   | {kind: "job", job: string, order: unknown, files: NamedBytes[], afresh: boolean}
 *   | {kind: "typeset", pdf: Uint8Array, pages: number}} Command
 */

export const MANIFEST = "book.yaml";
export const ANSWERS = "answers.fixes";
