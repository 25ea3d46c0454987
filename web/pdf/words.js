// Glyphs to words. These end where pdftotext ends its own, since the reader's rules were made for those.

/** @typedef {import("./glyphs.js").Glyph} Glyph */

// In ems.
const WORD_GAP = 0.1001; // letters are often spaced by just a tenth
const MOST_OVERLAP = 0.2;
export const SAME_PLACE = {along: 0.1, across: 0.2};

const SPACE = /^[\t-\r \x85\xa0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]$/;
const LETTER = /^[\p{L}\p{N}]$/u;

/** TeX draws these over a letter. */
const ACCENTS = new Map([..."`¨¯´¸ˆˇ˘˙˚˜˝"].map((sign, i) => [
  sign, "\u0300\u0308\u0304\u0301\u0327\u0302\u030c\u0306\u0307\u030a\u0303\u030b"[i],
]));

/** @param {string} text */
function accentOf(text) {
  return text >= "\u0300" && text <= "\u036f" && text.length === 1 ? text : ACCENTS.get(text);
}

/**
 * A place on the displayed page, once that is turned so that text of this way runs to the right.
 * @type {(way: number, x: number, y: number) => number}
 */
const along = (way, x, y) => (way & 1 ? y : x) * (way & 2 ? -1 : 1);
/** @type {(way: number, x: number, y: number) => number} */
const across = (way, x, y) => (way & 1 ? -x : y) * (way & 2 ? -1 : 1);

/** Its measures are those of the page turned so that it runs to the right. */
export class Word {
  /**
   * @param {Glyph} glyph
   * @param {number} index among the page's glyphs
   * @param {number} from
   */
  constructor(glyph, index, from) {
    const {size, way, run: {font}} = glyph;
    this.text = "";
    this.way = way;
    this.size = size;
    this.from = from;
    this.to = from;
    this.base = across(way, glyph.x, glyph.y);
    this.top = this.base - font.ascent * size;
    this.bottom = this.base - font.descent * size;
    this.firstFont = font;
    this.firstIndex = index;
    this.lastFont = font;
    this.lastIndex = index;
    this.lastFrom = from;
    this.lastText = "";
    this.isTaken = false;
  }

  /**
   * @param {Glyph} glyph
   * @param {number} index
   * @param {number} from
   * @param {number} to
   */
  add(glyph, index, from, to) {
    this.text += glyph.text;
    this.to = to;
    this.lastFont = glyph.run.font;
    this.lastIndex = index;
    this.lastFrom = to - (to - from) / glyph.text.length;
    this.lastText = glyph.text;
  }

  /**
   * Adds the glyph if it and the last are a letter and its accent, in either order.
   * @param {Glyph} glyph
   * @param {number} index
   * @param {number} from
   * @param {number} to
   */
  combine(glyph, index, from, to) {
    const off = Math.abs(from + to - this.lastFrom - this.to) / 2;
    if (off > this.size || Math.abs(across(this.way, glyph.x, glyph.y) - this.base) >= (this.bottom - this.top) * 0.4) {
      return false;
    }
    const comes = off < (this.to - this.lastFrom) * 0.3 && LETTER.test(this.lastText) && accentOf(glyph.text);
    const waits = off < (to - from) * 0.3 && LETTER.test(glyph.text) && accentOf(this.lastText);
    if (comes) {
      this.text += comes;
      this.lastIndex = index;
    } else if (waits) {
      this.text = this.text.slice(0, -1);
      this.from = this.text ? this.from : from;
      this.add(glyph, index, from, to);
      this.text += waits;
    } else {
      return false;
    }
    this.lastFrom = (this.lastFrom + this.to) / 2;
    this.lastText = "";
    return true;
  }

  /** @param {Word} next */
  join(next) {
    this.text += next.text;
    this.to = Math.max(this.to, next.to);
    this.from = Math.min(this.from, next.from);
    this.top = Math.min(this.top, next.top);
    this.bottom = Math.max(this.bottom, next.bottom);
    this.lastFont = next.lastFont;
    this.lastIndex = next.lastIndex;
  }

  /** Left, top, right and bottom on the displayed page. */
  get box() {
    const {from, to, top, bottom} = this;
    switch (this.way) {
    case 0:
      return [from, top, to, bottom];
    case 1:
      return [-bottom, from, -top, to];
    case 2:
      return [-to, -bottom, -from, -top];
    default:
      return [top, -to, bottom, -from];
    }
  }
}

/**
 * @param {Glyph} glyph
 * @param {number[]} size the page's
 */
function isOnPage({x, y, dx, dy}, [width, height]) {
  return x + dx >= 0 && x <= width && y + dy >= 0 && y <= height;
}

/**
 * @param {Glyph[]} glyphs
 * @param {number[]} pageSize
 */
export function makeWords(glyphs, pageSize) {
  /** @type {Word[]} */
  const words = [];
  /** @type {Word | undefined} */
  let word;
  let wasDoubled = false;
  glyphs.forEach((glyph, index) => {
    if (!isOnPage(glyph, pageSize)) {
      return;
    }
    if (SPACE.test(glyph.text)) {
      word = undefined;
      return;
    }
    const start = along(glyph.way, glyph.x, glyph.y), move = along(glyph.way, glyph.dx, glyph.dy);
    const from = Math.min(start, start + move), to = Math.max(start, start + move);
    if (word?.way === glyph.way && word.combine(glyph, index, from, to)) {
      return;
    }
    if (word?.way === glyph.way) {
      const {size} = word;
      const gap = from - word.to, step = Math.abs(across(glyph.way, glyph.x, glyph.y) - word.base);
      // A glyph that is drawn twice, to look bold, is a word by itself, so that one of the two can go.
      const isDoubled = Math.abs(from - word.lastFrom) < SAME_PLACE.along * size && step < SAME_PLACE.across * size;
      const isApart = gap > WORD_GAP * size || gap < -MOST_OVERLAP * size || step > 0.5;
      word = isDoubled || wasDoubled || isApart || Math.abs(glyph.size - size) > size * 1e-6 ? undefined : word;
      wasDoubled = isDoubled;
    } else {
      word = undefined;
      wasDoubled = false;
    }
    if (!word) {
      words.push(word = new Word(glyph, index, from));
    }
    word.add(glyph, index, from, to);
  });
  return words;
}
