// Writes marks as the pages of a PDF, in its standard fonts.

import {PDFDocument, PDFHexString, StandardFonts} from "pdf-lib";

/** @typedef {import("./marks.js").Area} Area */
/** @typedef {import("./marks.js").Word} Word */
/** @typedef {import("./breaks.js").Band} Band */
/** @typedef {import("pdf-lib").PDFRef} PDFRef */
/** @typedef {{name: string, font: import("pdf-lib").PDFFont, widths: Map<string, number>}} Face */

const POINTS = 0.75; // to a CSS pixel
const CURVE = 0.448; // of a radius, from a corner to where a quarter circle's handles end
const MOST_PICTURE_SIDE = 2400;
// A drawn word has 100 pixels to the em, and this many around its baseline's ends.
const DRAWN = {above: 125, below: 50, beside: 25, mostWidth: 8000};

/** Plain, bold, italic, and both. */
const FONTS = {
  serif: [StandardFonts.TimesRoman, StandardFonts.TimesRomanBold, StandardFonts.TimesRomanItalic,
    StandardFonts.TimesRomanBoldItalic],
  sans: [StandardFonts.Helvetica, StandardFonts.HelveticaBold, StandardFonts.HelveticaOblique,
    StandardFonts.HelveticaBoldOblique],
  mono: [StandardFonts.Courier, StandardFonts.CourierBold, StandardFonts.CourierOblique,
    StandardFonts.CourierBoldOblique],
};

/** @param {number[]} values */
const numbers = (...values) => values.map((value) => Number(value.toFixed(3))).join(" ");

/** @param {import("./marks.js").Shape} shape */
function filled({left, top, right, bottom, colour, radius}) {
  const r = Math.min(radius, (right - left) / 2, (bottom - top) / 2), k = r * CURVE;
  const outline = r <= 0 ? [`${numbers(left, top, right - left, bottom - top)} re`] : [
    `${numbers(left + r, top)} m`,
    `${numbers(right - r, top)} l ${numbers(right - k, top, right, top + k, right, top + r)} c`,
    `${numbers(right, bottom - r)} l ${numbers(right, bottom - k, right - k, bottom, right - r, bottom)} c`,
    `${numbers(left + r, bottom)} l ${numbers(left + k, bottom, left, bottom - k, left, bottom - r)} c`,
    `${numbers(left, top + r)} l ${numbers(left, top + k, left + k, top, left + r, top)} c`,
  ];
  return `${numbers(...colour)} rg ${outline.join(" ")} f`;
}

/**
 * @param {number} width
 * @param {number} height
 */
function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), {width, height});
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", {willReadFrequently: true}));
}

export class PdfWriter {
  /** @type {Map<string, Face>} */
  #faces = new Map();
  /** @type {Map<string, {ref: PDFRef, width: number}>} */
  #drawnWords = new Map();
  /** @type {{page: import("pdf-lib").PDFPage, content: string[]}[]} */
  #pages = [];
  #pdf;
  #paper;

  /**
   * @param {PDFDocument} pdf
   * @param {import("./paper.js").Paper} paper
   */
  constructor(pdf, paper) {
    this.#pdf = pdf;
    this.#paper = paper;
  }

  /** @param {import("./paper.js").Paper} paper */
  static async create(paper) {
    return new PdfWriter(await PDFDocument.create({updateMetadata: false}), paper);
  }

  get #current() {
    return this.#pages[this.#pages.length - 1];
  }

  addPage() {
    const [width, height] = [this.#paper.width, this.#paper.height].map((side) => Number(numbers(side * POINTS)));
    const page = this.#pdf.addPage([width, height]);
    this.#pages.push({page, content: [`${numbers(POINTS, 0, 0, -POINTS, 0, height)} cm`]});
  }

  /** @param {import("./marks.js").Type} type */
  #face({kind, isBold, isItalic}) {
    const standard = FONTS[kind][Number(isBold) + 2 * Number(isItalic)];
    let face = this.#faces.get(standard);
    if (!face) {
      const font = this.#pdf.embedStandardFont(standard);
      const letters = font.getCharacterSet().map((code) => String.fromCodePoint(code));
      const widths = new Map(letters.map((letter) => [letter, font.widthOfTextAtSize(letter, 1)]));
      face = {name: `F${this.#faces.size}`, font, widths};
      this.#faces.set(standard, face);
    }
    const {node} = this.#current.page;
    node.setFontDictionary(this.#pdf.context.obj(face.name), face.font.ref);
    return face;
  }

  /**
   * @param {PDFRef} ref
   * @param {Area} area
   */
  #placed(ref, {left, top, right, bottom}) {
    const name = this.#current.page.node.newXObject("Picture", ref);
    return `q ${numbers(right - left, 0, 0, top - bottom, left, bottom)} cm ${name} Do Q`;
  }

  /**
   * A stencil of the word, as the browser draws it.
   * @param {Word} word
   */
  #stencil({text, type}) {
    const key = `${type.css}\n${text}`;
    let drawn = this.#drawnWords.get(key);
    if (!drawn) {
      const measure = Object.assign(newPen(1, 1), {font: type.css}).measureText(text).width;
      const width = Math.min(Math.max(measure, 1), DRAWN.mostWidth);
      const columns = Math.ceil((width + 2 * DRAWN.beside) / 8) * 8, rows = DRAWN.above + DRAWN.below;
      const pen = Object.assign(newPen(columns, rows), {font: type.css});
      pen.fillText(text, DRAWN.beside, DRAWN.above, width);
      const {data} = pen.getImageData(0, 0, columns, rows);
      const bits = new Uint8Array(columns * rows / 8);
      for (let i = 0; i < columns * rows; i++) {
        bits[i >> 3] |= data[4 * i + 3] < 128 ? 0x80 >> (i & 7) : 0;
      }
      const {context} = this.#pdf;
      const image = {Type: "XObject", Subtype: "Image", Width: columns, Height: rows, ImageMask: true};
      drawn = {ref: context.register(context.flateStream(bits, image)), width};
      this.#drawnWords.set(key, drawn);
    }
    return drawn;
  }

  /**
   * Text that fills the word's place.
   * @param {Word} word
   * @param {string} text of the face's own letters
   * @param {Face} face
   */
  static #shown({left, right, base, type: {size}}, text, face) {
    const natural = [...text].reduce((sum, letter) => sum + (face.widths.get(letter) ?? 0), 0);
    const matrix = numbers((right - left) / (natural || 1), 0, 0, -size, left, base);
    return `BT /${face.name} 1 Tf ${matrix} Tm ${face.font.encodeText(text)} Tj ET`;
  }

  /** @param {Word} word */
  #written(word) {
    const face = this.#face(word.type);
    const ink = `${numbers(...word.colour)} rg`;
    if ([...word.text].every((letter) => face.widths.has(letter))) {
      return `${ink} ${PdfWriter.#shown(word, word.text, face)}`;
    }
    // The font lacks a letter. Unseen text over the stencil lets the word be found and copied.
    const {ref, width} = this.#stencil(word);
    const across = (word.right - word.left) / width, down = word.type.size / 100;
    const left = word.left - DRAWN.beside * across, columns = Math.ceil((width + 2 * DRAWN.beside) / 8) * 8;
    const area = {left, top: word.base - DRAWN.above * down, right: left + columns * across,
      bottom: word.base + DRAWN.below * down};
    const unseen = PdfWriter.#shown(word, "x".repeat([...word.text].length), face);
    return `${ink} ${this.#placed(ref, area)} q 3 Tr /Span <</ActualText ${PDFHexString.fromText(word.text)}>> BDC ` +
      `${unseen} EMC Q`;
  }

  /** @param {import("./marks.js").Picture} picture */
  async #pictured({image, opacity, left, top, right, bottom}) {
    const {naturalWidth: width, naturalHeight: height} = image;
    const scale = Math.min(1, MOST_PICTURE_SIDE / Math.max(width, height));
    const pen = newPen(Math.ceil(width * scale), Math.ceil(height * scale));
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.globalAlpha = opacity;
    pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
    const {ref} = await this.#pdf.embedJpg(pen.canvas.toDataURL("image/jpeg", 0.9));
    const fit = Math.min((right - left) / width, (bottom - top) / height);
    const spareX = (right - left - width * fit) / 2, spareY = (bottom - top - height * fit) / 2;
    return this.#placed(ref, {left: left + spareX, top: top + spareY, right: right - spareX, bottom: bottom - spareY});
  }

  /**
   * Draws what the band has of the marks, with its top left at this place of the page.
   * @param {import("./marks.js").Marks} marks
   * @param {Band} band
   * @param {number} left
   * @param {number} top
   */
  async draw({grounds, rules, pictures, words, strikes}, band, left, top) {
    /** @type {(area: Area) => boolean} */
    const isOwn = (area) => (area.top + area.bottom) / 2 >= band.top && (area.top + area.bottom) / 2 < band.bottom;
    /** @type {(shapes: import("./marks.js").Shape[], spare: number) => string[]} */
    const cut = (shapes, spare) => shapes
      .map((shape) => ({...shape, top: Math.max(shape.top, band.top - spare),
        bottom: Math.min(shape.bottom, band.bottom + spare)}))
      .filter((shape) => shape.bottom > shape.top).map(filled);
    this.#current.content.push([
      `q ${numbers(1, 0, 0, 1, left, top - band.top)} cm`,
      ...cut(grounds, 0),
      ...cut(rules, 0.5),
      ...await Promise.all(pictures.filter(isOwn).map((picture) => this.#pictured(picture))),
      ...words.filter(isOwn).map((word) => this.#written(word)),
      ...strikes.filter(isOwn).map(filled),
      "Q",
    ].join("\n"));
  }

  finish() {
    const {context} = this.#pdf;
    for (const {page, content} of this.#pages) {
      page.node.addContentStream(context.register(context.flateStream(content.join("\n"))));
    }
    return this.#pdf.save({useObjectStreams: false, objectsPerTick: Infinity});
  }
}
