// Words of the book as it is shown: finding them, and saying where they are as the library wants it said.

/** @import {Option, Piece} from "../worker/types.js" */

const BLOCK = ":is(p, h2, h3, h4, h5, h6, h7, pre, td, th, .subtitle)[id]";
const NOT_IN_FORCE = "del, .margin";
const MOST_FOUND = 500;

/** @typedef {{block: Element, at: number}} Spot A place in the text that a block has now. */
/** @typedef {{from: Spot, to: Spot}} Stretch */

/**
 * @param {Element} block
 * @returns {(Text | HTMLBRElement)[]}
 */
function pieces(block) {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_ALL, (node) =>
    node instanceof Element && node.matches(NOT_IN_FORCE) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  const found = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text || node instanceof HTMLBRElement) found.push(node);
  }
  return found;
}

/**
 * @param {Text | HTMLBRElement} piece
 * @returns {string}
 */
function pieceText(piece) {
  return piece instanceof Text ? piece.data : "\n";
}

/**
 * @param {Element} block
 * @returns {string} without what is struck out
 */
export function textOf(block) {
  return pieces(block).map(pieceText).join("");
}

/**
 * @param {Element} block
 * @param {Node} node
 * @param {number} offset
 * @returns {Spot} the nearest to a point, which may be outside the block
 */
function spotIn(block, node, offset) {
  const point = new Range();
  point.setStart(node, offset);
  let at = 0;
  for (const piece of pieces(block)) {
    if (piece === node) return {block, at: at + offset};
    if (point.comparePoint(piece, 0) > 0) break;
    at += pieceText(piece).length;
  }
  return {block, at};
}

/**
 * @param {Element} book
 * @param {Range} range
 * @returns {Stretch | null} its words, without space at either end; null if it has none
 */
export function stretchOf(book, range) {
  const shared = range.commonAncestorContainer;
  const scope = shared instanceof Element ? shared : shared.parentElement;
  if (!scope || !book.contains(range.startContainer)) return null;
  const single = scope.closest(BLOCK);
  const blocks = single ? [single] : [...scope.querySelectorAll(BLOCK)].filter((block) => range.intersectsNode(block));
  const parts = blocks.flatMap((block) => {
    const from = spotIn(block, range.startContainer, range.startOffset).at;
    const words = textOf(block).slice(from, spotIn(block, range.endContainer, range.endOffset).at);
    const start = from + words.length - words.trimStart().length;
    return words.trim() ? [{from: {block, at: start}, to: {block, at: from + words.trimEnd().length}}] : [];
  });
  return parts.length ? {from: parts[0].from, to: parts[parts.length - 1].to} : null;
}

/**
 * @param {Node} node
 * @param {number} offset
 * @returns {Stretch | null} the word at a point
 */
export function wordAt(node, offset) {
  const block = node.parentElement?.closest(BLOCK);
  if (!block || node.parentElement?.closest(NOT_IN_FORCE)) return null;
  const {at} = spotIn(block, node, offset);
  for (const word of textOf(block).matchAll(/[\p{L}\p{N}]+(?:['’.,/][\p{L}\p{N}]+)*|[^\s\p{L}\p{N}]/gu)) {
    const end = word.index + word[0].length;
    if (end >= at) return {from: {block, at: word.index}, to: {block, at: end}};
  }
  return null;
}

/**
 * @param {Spot} spot
 * @param {boolean} isEnd
 * @returns {[Node, number]}
 */
function pointOf({block, at}, isEnd) {
  let left = at;
  for (const piece of pieces(block)) {
    const {length} = pieceText(piece);
    if (left < length || (isEnd && left === length)) return [piece, piece instanceof Text ? left : 0];
    left -= length;
  }
  return [block, block.childNodes.length];
}

/**
 * @param {Stretch} stretch
 * @returns {Range}
 */
export function rangeOf({from, to}) {
  const range = new Range();
  range.setStart(...pointOf(from, false));
  range.setEnd(...pointOf(to, true));
  return range;
}

/**
 * @param {Stretch} stretch
 * @returns {{before: string, old: string, after: string}} "…" stands for whole blocks between its ends
 */
export function wordsOf({from, to}) {
  const first = textOf(from.block);
  const last = textOf(to.block);
  const old =
    from.block === to.block ? first.slice(from.at, to.at) : `${first.slice(from.at)} … ${last.slice(0, to.at)}`;
  return {before: first.slice(0, from.at), old, after: last.slice(to.at)};
}

/**
 * @param {Stretch} stretch
 * @returns {Option[]} for emend_fix
 */
export function placeOptions(stretch) {
  const {from, to} = stretch;
  const {before, old, after} = wordsOf(stretch);
  /** @type {Option[]} */
  const end =
    from.block === to.block
      ? []
      : [
          ["last-block", to.block.id],
          ["after", after],
        ];
  return [["block", from.block.id], ["before", before], ["old", old], ...end];
}

/**
 * Capitals, spacing and the style of quotes and dashes do not count.
 * @param {Element} book
 * @param {string} words
 * @param {Element | null} start the block to begin at; the search goes round from the end to the beginning
 * @returns {Stretch[]}
 */
export function findWords(book, words, start) {
  if (!words.trim()) return [];
  const source = words
    .trim()
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]')
    .replace(/[-‐-—−]/g, "[-‐-—−]");
  const pattern = new RegExp(source, "giu");
  const blocks = [...book.querySelectorAll(BLOCK)];
  const earlier = start ? blocks.findIndex((block) => start.contains(block)) : 0;
  const found = [];
  for (const block of [...blocks.slice(Math.max(earlier, 0)), ...blocks.slice(0, Math.max(earlier, 0))]) {
    for (const match of textOf(block).matchAll(pattern)) {
      found.push({from: {block, at: match.index}, to: {block, at: match.index + match[0].length}});
    }
    if (found.length >= MOST_FOUND) break;
  }
  return found;
}

/**
 * @param {Element} block
 * @param {Piece[]} pieces of a change that is proposed there
 * @returns {Stretch | null} the words that would go, or else the word beside which new ones would come
 */
export function wordsChanged(block, pieces) {
  const [first, second] = pieces;
  const lead = first?.kind === "same" ? first.text.replace(/^…\s*/, "") : "";
  const change = first?.kind === "same" ? second : first;
  const old = change?.kind === "old" ? change.text.split(/[…\n]/)[0] : "";
  const at = lead + old ? textOf(block).indexOf(lead + old) : -1;
  if (at < 0) return null;
  const from = old ? at + lead.length : at + lead.trimEnd().lastIndexOf(" ") + 1;
  return {from: {block, at: from}, to: {block, at: at + (lead + old).trimEnd().length}};
}
