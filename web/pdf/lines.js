// A block's words to lines, without words that are drawn twice, and with spaced-out letters joined.

import {SAME_LINE, Shelves} from "./blocks.js";
import {SAME_PLACE} from "./words.js";

/** @typedef {import("./words.js").Word} Word */

// In ems.
const WIDEST_SPACE = 1.5;
const MOST_OVERLAP = 0.5;
const LETTER_GAP = 0.03;
const WIDEST_LETTER_GAP = 0.4;
const SIZE_STEP = 0.05;

/**
 * @param {Word} a
 * @param {Word} b
 */
function areTwins(a, b) {
  const along = Math.max(Math.abs(a.from - b.from), Math.abs(a.to - b.to));
  const across = Math.max(Math.abs(a.top - b.top), Math.abs(a.bottom - b.bottom));
  return along < SAME_PLACE.along * a.size && across < SAME_PLACE.across * a.size;
}

/**
 * Shadows and made-up bold type draw a word several times.
 * @param {Word[]} words
 */
function withoutTwins(words) {
  /** @type {Map<string, Word[]>} */
  const byText = new Map();
  return words.filter((word) => {
    const alike = byText.get(word.text) ?? [];
    if (alike.some((other) => areTwins(other, word))) {
      return false;
    }
    alike.push(word);
    byText.set(word.text, alike);
    return true;
  });
}

/**
 * The gap that parts words: wider in a line that starts with single letters, all spaced out.
 * @param {Word[]} line
 */
function leastSpace(line) {
  const {size} = line[0];
  let least = Infinity;
  for (let i = 1; i < line.length; i++) {
    const areLetters = line[i - 1].text.length === 1 && line[i].text.length === 1;
    least = Math.min(least, areLetters ? line[i].from - line[i - 1].to : 0);
  }
  return least > 0 ? Math.min(1.3 * least, WIDEST_LETTER_GAP * size) : LETTER_GAP * size;
}

/** @param {Word[]} line */
function joinLetters(line) {
  const space = leastSpace(line);
  const joined = [line[0]];
  for (const word of line.slice(1)) {
    const last = joined[joined.length - 1];
    const isAlike = last.lastFont === word.firstFont && Math.abs(last.size - word.size) < SIZE_STEP * line[0].size;
    if (word.from - last.to < space && isAlike && word.firstIndex === last.lastIndex + 1) {
      last.join(word);
    } else {
      joined.push(word);
    }
  }
  return joined;
}

/**
 * @param {Word[]} block
 * @returns {Word[][]}
 */
export function makeLines(block) {
  const shelves = new Shelves(withoutTwins(block));
  const lines = [];
  for (let first; (first = shelves.takeFirst());) {
    const {base, size} = first;
    const line = [first];
    const level = shelves.between(base - SAME_LINE * size, base + SAME_LINE * size);
    for (const word of level.sort((a, b) => a.from - b.from)) {
      const gap = word.from - line[line.length - 1].to;
      if (gap >= WIDEST_SPACE * size || gap < -MOST_OVERLAP * size) {
        break;
      }
      word.isTaken = true;
      line.push(word);
    }
    lines.push(joinLetters(line));
  }
  return lines;
}
