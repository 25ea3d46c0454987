// A change as its words before and after.
import {make} from "./dom.js";

/** @import {Piece} from "../worker/types.js" */

/**
 * @param {Piece[]} pieces
 * @returns {HTMLElement} the struck and the new words in one text
 */
export function redline(pieces) {
  const tags = /** @type {const} */ ({old: "del", new: "ins"});
  return make(
    "span",
    {class: "redline"},
    ...pieces.map(({kind, text}) => (kind === "same" ? text : make(tags[kind], {}, text))),
  );
}
