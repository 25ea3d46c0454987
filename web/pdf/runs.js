// A page's runs of text in the order in which they are drawn, which PDFium's own text of a page does not keep.

import {Font} from "./fonts.js";
import {FORM_OBJECT, TEXT_OBJECT} from "./pdfium.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

/**
 * What one operator of the page draws.
 * @typedef {object} Run
 * @property {Font} font
 * @property {number} colour
 * @property {number} nominal the font's size before any matrix
 * @property {{text: string} | undefined} meaning what the file says that it stands for, with the runs that share this
 * @property {import("./glyphs.js").Glyph[]} glyphs
 */

const STRING_VALUE = 3;

/**
 * The text of a PDF string.
 * @param {Uint8Array} bytes
 */
function decodeString(bytes) {
  const marks = {"utf-16be": [0xfe, 0xff], "utf-16le": [0xff, 0xfe], "utf-8": [0xef, 0xbb]};
  const marked = Object.entries(marks).find(([, mark]) => mark.every((byte, i) => bytes[i] === byte));
  if (marked) {
    return new TextDecoder(marked[0]).decode(bytes);
  }
  const from128 = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€";
  return Array.from(bytes, (byte) => from128[byte - 128] ?? String.fromCharCode(byte)).join("");
}

class RunFinder {
  /** @type {Map<number, Run>} */
  runs = new Map();
  /** @type {Map<number, Font>} */
  fonts = new Map();
  /** @type {Map<number, {text: string}>} */
  meanings = new Map();
  /** @type {[object: number, mark: number][]} */
  marked = [];

  /** @param {Pdfium} pdfium */
  constructor(pdfium) {
    this.pdfium = pdfium;
    this.key = pdfium.constant("ActualText");
  }

  /** @param {number} object */
  meaningOf(object) {
    const {pdfium, key} = this;
    const {calls} = pdfium;
    for (let i = calls.FPDFPageObj_CountMarks(object) - 1; i >= 0; i--) {
      const mark = calls.FPDFPageObj_GetMark(object, i);
      if (calls.FPDFPageObjMark_GetParamValueType(mark, key) !== STRING_VALUE) {
        continue;
      }
      if (!this.meanings.has(mark)) {
        const bytes = pdfium.fetch((address, size) => {
          calls.FPDFPageObjMark_GetParamBlobValue(mark, key, address, size, pdfium.scratch);
          return pdfium.integer(0);
        });
        this.meanings.set(mark, {text: decodeString(bytes)});
        this.marked.push([object, mark]);
      }
      return this.meanings.get(mark);
    }
    return undefined;
  }

  /** @param {number} object */
  addText(object) {
    const {pdfium} = this;
    const {calls, scratch} = pdfium;
    const handle = calls.FPDFTextObj_GetFont(object);
    const font = this.fonts.get(handle) ?? new Font(pdfium, handle);
    this.fonts.set(handle, font);
    const meaning = this.meaningOf(object);
    const hasColour = calls.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const colour = hasColour ? (pdfium.integer(0) << 16) | (pdfium.integer(1) << 8) | pdfium.integer(2) : 0;
    calls.FPDFTextObj_GetFontSize(object, scratch);
    this.runs.set(object, {font, colour, nominal: pdfium.float(0), meaning, glyphs: []});
  }

  /** @param {number[]} objects */
  add(objects) {
    for (const object of objects) {
      const kind = this.pdfium.calls.FPDFPageObj_GetType(object);
      if (kind === TEXT_OBJECT) {
        this.addText(object);
      } else if (kind === FORM_OBJECT) {
        this.add(this.pdfium.formObjects(object));
      }
    }
  }
}

/**
 * The runs by their objects, as yet without glyphs.
 * @param {Pdfium} pdfium
 * @param {number} page
 */
export function findRuns(pdfium, page) {
  const {calls} = pdfium;
  const finder = new RunFinder(pdfium);
  finder.add(pdfium.pageObjects(page));
  // PDFium would put such text in place of the glyphs, and lose where they stand.
  for (const [object, mark] of finder.marked) {
    calls.FPDFPageObjMark_RemoveParam(object, mark, finder.key);
  }
  return finder.runs;
}
