// What the reader needs to know of a font, as poppler would tell it.

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

const ITALIC_FLAG = 1 << 6;
const BOLD_FLAG = 1 << 18;
const NO_CHARACTER = 0xfdd0;
const LIGATURES = new Map([["ff", "ﬀ"], ["fi", "ﬁ"], ["fl", "ﬂ"], ["ffi", "ﬃ"], ["ffl", "ﬄ"]]);
const STYLE = /-(?:Regular|BoldOblique|BoldItalic|Bold|Oblique|Italic|Roman)/;

// In ems.
const USUAL_HEIGHTS = [0.95, -0.35];
const CAPITAL_HEIGHT = 0.7;

/**
 * A standard font that a file only names has the ascent and descent of Adobe's metrics.
 * @type {[RegExp, number[]][]}
 */
const STANDARD_HEIGHTS = [
  [/^(?:Helvetica|Arial)(?:[-,]?(?:Bold)?(?:Italic|Oblique)?)(?:MT)?(?:,\w+)?$/, [0.718, -0.207]],
  [/^Times(?:-Roman|NewRoman(?:PS)?(?:MT)?)?(?:[-,](?:Bold)?(?:Italic)?(?:MT)?)?$/, [0.683, -0.217]],
  [/^Courier(?:New(?:PS)?(?:MT)?)?(?:[-,](?:Bold)?(?:Italic|Oblique)?(?:MT)?)?$/, [0.629, -0.157]],
  [/^Symbol(?:MT)?(?:,\w+)?$/, [1.01, -0.293]],
  [/^ZapfDingbats$/, [0.82, -0.143]],
];

/**
 * A glyph's measures from its origin, in ems.
 * @typedef {object} Shape
 * @property {number} width the pen's move; 0 if the font has no such glyph
 * @property {number} right of its outline; NaN if it has none
 * @property {number} top
 * @property {number} bottom
 */

export class Font {
  /** @type {Map<string, Shape>} */
  #shapes = new Map();
  #pdfium;
  #handle;

  /**
   * @param {Pdfium} pdfium
   * @param {number} handle which lasts as long as its page
   */
  constructor(pdfium, handle) {
    const {calls, scratch} = pdfium;
    this.#pdfium = pdfium;
    this.#handle = handle;
    const name = pdfium.fetch((address, size) => calls.FPDFFont_GetBaseFontName(handle, address, size));
    const flags = Math.max(calls.FPDFFont_GetFlags(handle), 0);
    this.name = new TextDecoder().decode(name.subarray(0, -1));
    const isEmbedded = Boolean(calls.FPDFFont_GetIsEmbedded(handle));
    this.isEmbedded = isEmbedded;
    this.family = this.name.replace(STYLE, "");
    // pdftohtml runs text together only under one subset's tag. Most fonts have their own, which PDFium may drop.
    this.kin = isEmbedded && !this.name.includes("+") ? this.name : this.family;
    this.isBold = (flags & BOLD_FLAG) !== 0 || /bold/i.test(this.name);
    this.isItalic = (flags & ITALIC_FLAG) !== 0 || /italic|oblique/i.test(this.name);

    calls.FPDFFont_GetAscent(handle, 1, scratch);
    calls.FPDFFont_GetDescent(handle, 1, scratch + 4);
    calls.FPDFFont_GetFontData(handle, 0, 0, scratch + 8);
    const claimed = [Math.abs(pdfium.float(0)), Math.abs(pdfium.float(1))];
    // A font of drawings (Type 3) may have any unit. PDFium gives the height of its capitals as its ascent.
    const isDrawn = isEmbedded && !pdfium.integer(2);
    const hasOwnUnit = isDrawn && claimed[0] > 0 && (claimed[0] < 0.3 || claimed[0] > 2);
    this.unit = hasOwnUnit ? claimed[0] / CAPITAL_HEIGHT : 1;

    const standard = STANDARD_HEIGHTS.find(([names]) => !isEmbedded && names.test(this.name.replaceAll(" ", "")));
    const hasClaim = !isDrawn && !this.#areMadeUp(claimed);
    const [ascent, descent] = standard?.[1] ?? USUAL_HEIGHTS.map((usual, i) => {
      return hasClaim && claimed[i] > 0 && claimed[i] < 3 ? claimed[i] * Math.sign(usual) : usual;
    });
    this.ascent = ascent;
    this.descent = descent;
  }

  /** @param {number} code */
  #width(code) {
    const pdfium = this.#pdfium;
    return pdfium.calls.FPDFFont_GetGlyphWidth(this.#handle, code, 1, pdfium.scratch) ? pdfium.float(0) : 0;
  }

  /** @param {number} code */
  #outline(code) {
    const pdfium = this.#pdfium;
    const {calls, scratch} = pdfium;
    const path = calls.FPDFFont_GetGlyphPath(this.#handle, code, 1);
    const count = calls.FPDFGlyphPath_CountGlyphSegments(path);
    let [right, top, bottom] = count > 0 ? [-Infinity, -Infinity, Infinity] : [NaN, NaN, NaN];
    for (let i = 0; i < count; i++) {
      calls.FPDFPathSegment_GetPoint(calls.FPDFGlyphPath_GetGlyphPathSegment(path, i), scratch, scratch + 4);
      right = Math.max(right, pdfium.float(0));
      top = Math.max(top, pdfium.float(1));
      bottom = Math.min(bottom, pdfium.float(1));
    }
    return {right, top, bottom};
  }

  /**
   * Where the file gives no heights, PDFium takes those of two letters.
   * @param {number[]} heights
   */
  #areMadeUp([ascent, descent]) {
    const offs = [this.shape("A").top - ascent, this.shape("g").bottom + descent];
    return offs.every((off) => Math.abs(off) < 0.002);
  }

  /**
   * Of the first glyph for the text. A font may have several, such as a small letter and a small capital.
   * @param {string} text
   */
  shape(text) {
    let shape = this.#shapes.get(text);
    if (!shape) {
      const letter = LIGATURES.get(text) ?? text;
      const code = letter.length === 1 ? letter.charCodeAt(0) : NO_CHARACTER;
      const width = this.#width(code), outline = this.#outline(code);
      const isMissing = width === this.#width(NO_CHARACTER) &&
        Object.is(outline.right, this.#outline(NO_CHARACTER).right);
      shape = isMissing ? {width: 0, right: NaN, top: NaN, bottom: NaN} : {width, ...outline};
      this.#shapes.set(text, shape);
    }
    return shape;
  }
}
