// A page's runs of text in the order in which they are drawn, which PDFium's own text of a page does not keep.

import {Font} from "./fonts.js";
import {FORM_OBJECT, TEXT_OBJECT} from "./pdfium.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */
/** @typedef {import("./second_look.js").SecondLook} SecondLook */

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

/**
 * What a marked stretch of the page says of its content.
 * @typedef {{meaning: {text: string} | undefined, isHidden: boolean}} Mark
 */

class RunFinder {
  /** @type {Map<number, Run>} */
  runs = new Map();
  /** @type {Map<number, Font>} */
  fonts = new Map();
  /** @type {Map<number, Mark>} */
  marks = new Map();
  /** @type {[object: number, mark: number][]} */
  meant = [];

  /**
   * @param {Pdfium} pdfium
   * @param {SecondLook} look
   */
  constructor(pdfium, look) {
    this.pdfium = pdfium;
    this.look = look;
  }

  /**
   * The bytes of a string.
   * @param {number} mark
   * @param {string} name
   */
  parameter(mark, name) {
    const {pdfium} = this;
    const key = pdfium.constant(name);
    if (pdfium.calls.FPDFPageObjMark_GetParamValueType(mark, key) !== STRING_VALUE) {
      return undefined;
    }
    return pdfium.fetch((address, size) => {
      const isKnown = pdfium.calls.FPDFPageObjMark_GetParamBlobValue(mark, key, address, size, pdfium.scratch);
      return isKnown ? pdfium.integer(0) : 0;
    });
  }

  /** @param {number} object */
  marksOf(object) {
    const {calls} = this.pdfium;
    return Array.from({length: calls.FPDFPageObj_CountMarks(object)}, (_, i) => {
      const handle = calls.FPDFPageObj_GetMark(object, i);
      let mark = this.marks.get(handle);
      if (!mark) {
        const text = this.parameter(handle, "ActualText"), layer = this.parameter(handle, "Name");
        mark = {meaning: text && {text: decodeString(text)}, isHidden: layer !== undefined && this.look.hides(layer)};
        this.marks.set(handle, mark);
        if (text) {
          this.meant.push([object, handle]);
        }
      }
      return mark;
    });
  }

  /**
   * @param {number} object
   * @param {Run["meaning"]} meaning
   */
  addText(object, meaning) {
    const {pdfium} = this;
    const {calls, scratch} = pdfium;
    const handle = calls.FPDFTextObj_GetFont(object);
    const font = this.fonts.get(handle) ?? new Font(pdfium, handle);
    this.fonts.set(handle, font);
    const hasColour = calls.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const colour = hasColour ? (pdfium.integer(0) << 16) | (pdfium.integer(1) << 8) | pdfium.integer(2) : 0;
    calls.FPDFTextObj_GetFontSize(object, scratch);
    this.runs.set(object, {font, colour, nominal: pdfium.float(0), meaning, glyphs: []});
  }

  /** @param {number[]} objects */
  add(objects) {
    for (const object of objects) {
      const kind = this.pdfium.calls.FPDFPageObj_GetType(object);
      const marks = kind === TEXT_OBJECT || kind === FORM_OBJECT ? this.marksOf(object) : [];
      if (marks.some((mark) => mark.isHidden)) {
        continue;
      }
      if (kind === TEXT_OBJECT) {
        this.addText(object, marks.find((mark) => mark.meaning)?.meaning);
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
 * @param {SecondLook} look
 */
export function findRuns(pdfium, page, look) {
  const {calls} = pdfium;
  const finder = new RunFinder(pdfium, look);
  finder.add(pdfium.pageObjects(page));
  // PDFium would put such text in place of the glyphs, and lose where they stand.
  for (const [object, mark] of finder.meant) {
    calls.FPDFPageObjMark_RemoveParam(object, mark, pdfium.constant("ActualText"));
  }
  return finder.runs;
}
