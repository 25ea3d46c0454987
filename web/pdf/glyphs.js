// A page's glyphs in the order of drawing, each with its place on the displayed page.

import {findRuns} from "./runs.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */
/** @typedef {import("./runs.js").Run} Run */

/**
 * @typedef {object} Glyph
 * @property {string} text several letters for a ligature
 * @property {number} x where its baseline starts
 * @property {number} y
 * @property {number} dx how far it moves the pen
 * @property {number} dy
 * @property {number} size
 * @property {number} way the quarters by which its line is turned clockwise
 * @property {Run} run
 */

const LINE_END_HYPHEN = 2;
const HAIR = 0.002;
// In ems.
const MOST_KERNING = 0.08;
const SAME_SHAPE = 0.025;

/** How a run is set: the way that it goes in the file's space and on the displayed page, and its size. */
class Setting {
  /**
   * @param {Pdfium} pdfium which has the run's matrix in its scratch
   * @param {Run} run
   * @param {number[]} display
   */
  constructor(pdfium, run, display) {
    const a = pdfium.float(0) * run.nominal, b = pdfium.float(1) * run.nominal;
    const c = pdfium.float(2) * run.nominal, d = pdfium.float(3) * run.nominal;
    this.size = Math.hypot(c, d) * run.font.unit;
    // An em along the baseline.
    this.dx = a * display[0] + b * display[2];
    this.dy = a * display[1] + b * display[3];
    const upX = c * display[0] + d * display[2], upY = c * display[1] + d * display[3];
    if (Math.abs(this.dx * upY) > Math.abs(this.dy * upX)) {
      this.way = this.dx > 0 || upY < 0 ? 0 : 2;
    } else {
      this.way = upX > 0 ? 1 : 3;
    }
    // Boxes are measured on the axis that the baseline is nearest to.
    this.isLevel = Math.abs(a) >= Math.abs(b);
    this.em = this.isLevel ? a : b;
    this.isSkewed = Math.abs(this.isLevel ? c : d) > Math.hypot(c, d) * HAIR;
  }
}

/**
 * A glyph as PDFium tells it, along its run's baseline.
 * @typedef {object} Stride
 * @property {Glyph} glyph
 * @property {number} start in ems
 * @property {number} reach from there to the end of its ink or of the pen's move, whichever is further
 * @property {boolean} overhangs the ink is further, so the move is not known
 */

/**
 * How far a glyph moves the pen, in ems, though its ink goes further.
 * @param {Stride} stride
 * @param {number} step to where the next would start without tracking; Infinity if there is none
 * @param {Setting} setting
 */
function findMove({glyph, reach}, step, setting) {
  const shape = glyph.run.font.shape(glyph.text);
  const isAnother = !setting.isSkewed && Math.abs(shape.right - reach) > SAME_SHAPE;
  const mayFit = shape.width > 0 && shape.width < reach + SAME_SHAPE;
  if (mayFit && !isAnother) {
    return shape.width;
  }
  if (step > 0 && step < reach) {
    return step;
  }
  // The outline also differs where another font stands in for the file's.
  return mayFit && !glyph.run.font.isEmbedded ? shape.width : reach;
}

/**
 * @param {Stride[]} strides of one run
 * @param {Setting} setting
 */
function setMoves(strides, setting) {
  let tracking = 0;
  strides.forEach((stride, i) => {
    const step = (strides[i + 1]?.start ?? Infinity) - stride.start;
    const move = stride.overhangs ? findMove(stride, step - tracking, setting) : stride.reach;
    tracking = !stride.overhangs && Math.abs(step - move) < MOST_KERNING ? step - move : tracking;
    stride.glyph.dx = move * setting.dx;
    stride.glyph.dy = move * setting.dy;
  });
}

class GlyphReader {
  /** The sides of the latest character's ink, added up, since only the letters of a ligature share them. */
  ink = NaN;
  lacksLetters = false;

  /**
   * @param {Pdfium} pdfium
   * @param {number} text the page's
   * @param {number[]} display
   */
  constructor(pdfium, text, display) {
    this.pdfium = pdfium;
    this.text = text;
    this.display = display;
  }

  /**
   * Empty for what PDFium has added, or cannot name.
   * @param {number} index
   */
  character(index) {
    const {calls} = this.pdfium;
    const code = calls.FPDFText_GetUnicode(this.text, index);
    if (!code || code > 0x10ffff || (code <= 32 && calls.FPDFText_IsGenerated(this.text, index))) {
      return "";
    }
    return code === LINE_END_HYPHEN && calls.FPDFText_IsHyphen(this.text, index) ? "-" : String.fromCodePoint(code);
  }

  /**
   * @param {number} index
   * @param {string} letter
   * @param {Run} run
   * @param {Setting} setting
   * @param {Stride[]} strides
   */
  add(index, letter, run, setting, strides) {
    const {pdfium, text, display} = this;
    const {calls, scratch} = pdfium;
    calls.FPDFText_GetLooseCharBox(text, index, scratch); // floats: left, top, right, bottom
    calls.FPDFText_GetCharBox(text, index, scratch + 16, scratch + 24, scratch + 32, scratch + 40);
    calls.FPDFText_GetCharOrigin(text, index, scratch + 48, scratch + 56);
    const memory = pdfium.memory();
    const double = (/** @type {number} */ i) => memory.getFloat64(scratch + 16 + 8 * i, true);
    const x = double(4), y = double(5), ink = double(0) + double(1) + double(2) + double(3);
    const start = (setting.isLevel ? x : y) / setting.em, last = strides[strides.length - 1];
    if (last?.start === start && ink === this.ink) {
      last.glyph.text += letter;
      return;
    }
    this.ink = ink;
    const isForward = setting.em > 0;
    const end = memory.getFloat32(scratch + 4 * (setting.isLevel ? (isForward ? 2 : 0) : isForward ? 1 : 3), true);
    const inkEnd = double((setting.isLevel ? 0 : 2) + Number(isForward));
    const glyph = {
      text: letter,
      x: x * display[0] + y * display[2] + display[4],
      y: x * display[1] + y * display[3] + display[5],
      dx: 0,
      dy: 0,
      size: setting.size,
      way: setting.way,
      run,
    };
    run.glyphs.push(glyph);
    const overhangs = setting.isSkewed || Math.abs(end - inkEnd) < HAIR;
    strides.push({glyph, start, reach: end / setting.em - start, overhangs});
  }

  /** @param {Map<number, Run>} runs */
  fill(runs) {
    const {pdfium, text} = this;
    const {calls} = pdfium;
    const count = calls.FPDFText_CountChars(text);
    for (let i = 0; i < count;) {
      const object = this.character(i) ? calls.FPDFText_GetTextObject(text, i) : 0;
      const run = runs.get(object);
      calls.FPDFText_GetMatrix(text, i, pdfium.scratch);
      const setting = run && new Setting(pdfium, run, this.display);
      if (!run || !setting?.em) {
        i++;
        continue;
      }
      this.lacksLetters ||= calls.FPDFText_HasUnicodeMapError(text, i) === 1;
      /** @type {Stride[]} */
      const strides = [];
      for (; i < count; i++) {
        const letter = this.character(i);
        if (letter && calls.FPDFText_GetTextObject(text, i) !== object) {
          break;
        }
        if (letter) {
          this.add(i, letter, run, setting, strides);
        }
      }
      setMoves(strides, setting);
    }
  }
}

/**
 * The glyphs of runs that stand for other text become one, which spans them all.
 * @param {Iterable<Run>} runs
 */
function inOrder(runs) {
  /** @type {Glyph[]} */
  const glyphs = [];
  for (const run of runs) {
    for (const glyph of run.glyphs) {
      const last = glyphs[glyphs.length - 1];
      if (!run.meaning) {
        glyphs.push(glyph);
      } else if (last?.run.meaning === run.meaning) {
        last.dx = glyph.x + glyph.dx - last.x;
        last.dy = glyph.y + glyph.dy - last.y;
      } else {
        glyphs.push({...glyph, text: run.meaning.text});
      }
    }
  }
  return glyphs.filter((glyph) => glyph.text);
}

/**
 * `lacksLetters` says that some font did not name what it shows.
 * @param {Pdfium} pdfium
 * @param {number} page
 * @param {number[]} display the matrix to the displayed page
 * @param {import("./second_look.js").SecondLook} look
 */
export function readGlyphs(pdfium, page, display, look) {
  const runs = findRuns(pdfium, page, look);
  const text = pdfium.calls.FPDFText_LoadPage(page);
  const reader = new GlyphReader(pdfium, text, display);
  reader.fill(runs);
  pdfium.calls.FPDFText_ClosePage(text);
  return {glyphs: inOrder(runs.values()), lacksLetters: reader.lacksLetters};
}
