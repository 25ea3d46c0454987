// What the reader needs to know of a font, as poppler would tell it.

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

const ITALIC_FLAG = 1 << 6;
const BOLD_FLAG = 1 << 18;
const USUAL_HEIGHTS = [0.95, -0.35];
const STYLE = /-(?:Regular|BoldOblique|BoldItalic|Bold|Oblique|Italic|Roman)/;

/** The ascent and descent of Adobe's metrics, for fonts that a file only names. */
const STANDARD_HEIGHTS = {
  "Helvetica": [0.718, -0.207],
  "Helvetica-Bold": [0.718, -0.207],
  "Helvetica-Oblique": [0.718, -0.207],
  "Helvetica-BoldOblique": [0.718, -0.207],
  "Times-Roman": [0.683, -0.217],
  "Times-Bold": [0.683, -0.217],
  "Times-Italic": [0.683, -0.217],
  "Times-BoldItalic": [0.683, -0.217],
  "Courier": [0.629, -0.157],
  "Courier-Bold": [0.629, -0.157],
  "Courier-Oblique": [0.629, -0.157],
  "Courier-BoldOblique": [0.629, -0.157],
  "Symbol": [1.01, -0.293],
  "ZapfDingbats": [0.82, -0.143],
};

/**
 * In ems.
 * @param {Pdfium} pdfium
 * @param {number} font
 */
function claimedHeights(pdfium, font) {
  pdfium.calls.FPDFFont_GetAscent(font, 1, pdfium.scratch);
  pdfium.calls.FPDFFont_GetDescent(font, 1, pdfium.scratch + 4);
  return [pdfium.float(0), pdfium.float(1)];
}

/** @type {Map<string, number[]> | undefined} */
let standIns;

/**
 * Adobe's heights by those of the fonts that PDFium puts in their place, which show that the file gave none.
 * @param {Pdfium} pdfium
 */
function findStandIns(pdfium) {
  const {calls} = pdfium;
  const document = calls.FPDF_CreateNewDocument();
  const found = new Map(Object.entries(STANDARD_HEIGHTS).map(([name, heights]) => {
    const font = calls.FPDFText_LoadStandardFont(document, pdfium.constant(name));
    const claimed = claimedHeights(pdfium, font).join();
    calls.FPDFFont_Close(font);
    return [claimed, heights];
  }));
  calls.FPDF_CloseDocument(document);
  return found;
}

export class Font {
  /** @type {Map<number, number>} */
  #widths = new Map();
  #pdfium;
  #handle;

  /**
   * @param {Pdfium} pdfium
   * @param {number} handle which lasts as long as its page
   */
  constructor(pdfium, handle) {
    const {calls} = pdfium;
    this.#pdfium = pdfium;
    this.#handle = handle;
    const name = pdfium.fetch((address, size) => calls.FPDFFont_GetBaseFontName(handle, address, size));
    const flags = Math.max(calls.FPDFFont_GetFlags(handle), 0);
    this.name = new TextDecoder().decode(name.subarray(0, -1));
    this.family = this.name.replace(STYLE, "");
    this.isBold = (flags & BOLD_FLAG) !== 0 || /bold/i.test(this.name);
    this.isItalic = (flags & ITALIC_FLAG) !== 0 || /italic|oblique/i.test(this.name);
    const [ascent, descent] = this.#heights();
    this.ascent = ascent;
    this.descent = descent;
  }

  /** In ems, above and below the baseline. */
  #heights() {
    const pdfium = this.#pdfium;
    const claimed = claimedHeights(pdfium, this.#handle);
    const isNamed = !pdfium.calls.FPDFFont_GetIsEmbedded(this.#handle);
    const standard = isNamed ? (standIns ??= findStandIns(pdfium)).get(claimed.join()) : undefined;
    return standard ?? USUAL_HEIGHTS.map((usual, i) => {
      const height = Math.abs(claimed[i]);
      return height > 0 && height < 3 ? height * Math.sign(usual) : usual;
    });
  }

  /**
   * How far the character moves the pen, in ems. PDFium looks for its glyph, and may find another or none.
   * @param {number} code in Unicode
   */
  width(code) {
    let width = this.#widths.get(code);
    if (width === undefined) {
      const pdfium = this.#pdfium;
      width = pdfium.calls.FPDFFont_GetGlyphWidth(this.#handle, code, 1, pdfium.scratch) ? pdfium.float(0) : 0;
      this.#widths.set(code, width);
    }
    return width;
  }
}
