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
    this.size = Math.hypot(c, d);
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
    this.isSkewed = Math.abs(this.isLevel ? c : d) > this.size * HAIR;
  }
}

class GlyphReader {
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
   * The pen's move, in ems. PDFium's loose box ends there, unless the glyph's ink reaches further.
   * @param {number} index
   * @param {number} code
   * @param {number} origin on the setting's axis
   * @param {Run} run
   * @param {Setting} setting
   */
  advance(index, code, origin, run, setting) {
    const {pdfium, text} = this;
    const {calls, scratch} = pdfium;
    const isForward = setting.em > 0;
    calls.FPDFText_GetLooseCharBox(text, index, scratch); // left, top, right, bottom
    calls.FPDFText_GetCharBox(text, index, scratch + 16, scratch + 24, scratch + 32, scratch + 40);
    const loose = pdfium.float(setting.isLevel ? (isForward ? 2 : 0) : isForward ? 1 : 3);
    const ink = pdfium.double((setting.isLevel ? 2 : 4) + Number(isForward));
    const reach = (loose - origin) / setting.em;
    if (!setting.isSkewed && Math.abs(loose - ink) > HAIR) {
      return reach;
    }
    const width = run.font.width(code);
    const isLikely = width > 0 && width < reach + 0.01 && (setting.isSkewed || width > reach - 0.35);
    return isLikely ? width : reach;
  }

  /** @param {Map<number, Run>} runs */
  fill(runs) {
    const {pdfium, text, display} = this;
    const {calls, scratch} = pdfium;
    let object = 0, lastX = NaN, lastY = NaN, lastIndex = 0;
    /** @type {Run | undefined} */
    let run;
    /** @type {Setting | undefined} */
    let setting;
    for (let i = 0, count = calls.FPDFText_CountChars(text); i < count; i++) {
      let code = calls.FPDFText_GetUnicode(text, i);
      if (code <= 32 && calls.FPDFText_IsGenerated(text, i)) {
        continue;
      }
      const own = calls.FPDFText_GetTextObject(text, i);
      if (own !== object) {
        object = own;
        run = runs.get(own);
        calls.FPDFText_GetMatrix(text, i, scratch);
        setting = run && new Setting(pdfium, run, display);
        lastX = NaN;
      }
      if (!run || !setting?.em || !code || code > 0x10ffff) {
        continue;
      }
      code = code === LINE_END_HYPHEN && calls.FPDFText_IsHyphen(text, i) ? 0x2d : code;
      calls.FPDFText_GetCharOrigin(text, i, scratch, scratch + 8);
      const x = pdfium.double(0), y = pdfium.double(1);
      const origin = setting.isLevel ? x : y;
      const last = run.glyphs[run.glyphs.length - 1];
      if (x === lastX && y === lastY && this.haveOneBox(lastIndex, i)) {
        last.text += String.fromCodePoint(code);
        const advance = this.advance(i, LIGATURES.get(last.text) ?? 0, origin, run, setting);
        last.dx = advance * setting.dx;
        last.dy = advance * setting.dy;
        continue;
      }
      const advance = this.advance(i, code, origin, run, setting);
      run.glyphs.push({
        text: String.fromCodePoint(code),
        x: x * display[0] + y * display[2] + display[4],
        y: x * display[1] + y * display[3] + display[5],
        dx: advance * setting.dx,
        dy: advance * setting.dy,
        size: setting.size,
        way: setting.way,
        run,
      });
      lastX = x;
      lastY = y;
      lastIndex = i;
    }
  }

  /**
   * As the letters of a ligature have, and an accent and its letter have not.
   * @param {number} first
   * @param {number} second
   */
  haveOneBox(first, second) {
    const {pdfium} = this;
    const [a, b] = [first, second].map((index) => {
      const at = pdfium.scratch;
      pdfium.calls.FPDFText_GetCharBox(this.text, index, at, at + 8, at + 16, at + 24);
      return [0, 1, 2, 3].map((i) => pdfium.double(i));
    });
    return a.every((side, i) => side === b[i]);
  }
}

const LIGATURES = new Map(["ff", "fi", "fl", "ffi", "ffl"].map((letters, i) => [letters, 0xfb00 + i]));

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
 * @param {Pdfium} pdfium
 * @param {number} page
 * @param {number[]} display the matrix to the displayed page
 */
export function readGlyphs(pdfium, page, display) {
  const runs = findRuns(pdfium, page);
  const text = pdfium.calls.FPDFText_LoadPage(page);
  new GlyphReader(pdfium, text, display).fill(runs);
  pdfium.calls.FPDFText_ClosePage(text);
  return inOrder(runs.values());
}
