// What the browser has laid out, as shapes, pictures and words with their places in CSS pixels.

import {FAMILIES, kindOf} from "./galley.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/** @typedef {number[]} Colour red, green and blue from 0 to 1, as it shows on white */
/** @typedef {{kind: keyof FAMILIES, isBold: boolean, isItalic: boolean, size: number, css: string}} Type */
/** @typedef {Area & {colour: Colour, radius: number}} Shape */
/** @typedef {Area & {image: HTMLImageElement, opacity: number}} Picture */
/** @typedef {Area & {text: string, base: number, type: Type, colour: Colour}} Word */
/** @typedef {{grounds: Shape[], rules: Shape[], pictures: Picture[], words: Word[], strikes: Shape[]}} Marks */
/** @typedef {{opacity: number, lines: {line: string, colour: Colour | undefined}[]}} Inherited */

const SIDES = /** @type {const} */ (["top", "right", "bottom", "left"]);
// A screen has no rule finer than a pixel, so one of a pixel may have been meant finer.
const HAIRLINE = 0.65;
/** @type {Record<string, number>} Above the baseline, in ems. */
const LINE_HEIGHTS = {"underline": -0.12, "line-through": 0.28, "overline": 0.8};

/** @type {(rect: DOMRect) => Area} */
const areaOf = ({left, top, right, bottom}) => ({left, top, right, bottom});

class Collector {
  /** @type {Marks} */
  marks = {grounds: [], rules: [], pictures: [], words: [], strikes: []};
  /** @type {Map<string, number[]>} */
  #colours = new Map();
  #pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

  /**
   * Undefined if it does not show.
   * @param {string} css in any of the notations, which the canvas knows
   * @param {number} opacity
   */
  colour(css, opacity) {
    let parts = this.#colours.get(css);
    if (!parts) {
      parts = /^rgba?\(/.test(css) ? (css.match(/[\d.]+/g) ?? []).map(Number) : this.#painted(css);
      this.#colours.set(css, parts);
    }
    const cover = (parts[3] ?? 1) * opacity;
    return cover ? parts.slice(0, 3).map((part) => 1 - cover + cover * part / 255) : undefined;
  }

  /** @param {string} css */
  #painted(css) {
    this.#pen.clearRect(0, 0, 1, 1);
    this.#pen.fillStyle = css;
    this.#pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = this.#pen.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  }

  /**
   * @param {Area} area
   * @param {CSSStyleDeclaration} style
   * @param {number} opacity
   */
  addBox(area, style, opacity) {
    const ground = this.colour(style.backgroundColor, opacity);
    if (ground) {
      this.marks.grounds.push({...area, colour: ground, radius: parseFloat(style.borderTopLeftRadius) || 0});
    }
    const isShared = style.borderCollapse === "collapse" && style.display.includes("table");
    SIDES.forEach((side, i) => {
      const width = parseFloat(style.getPropertyValue(`border-${side}-width`));
      const colour = width ? this.colour(style.getPropertyValue(`border-${side}-color`), opacity) : undefined;
      if (colour) {
        const inward = (width <= 1 ? HAIRLINE : width) * (side === "top" || side === "left" ? 1 : -1);
        const outer = area[side] - (isShared ? inward / 2 : 0);
        this.marks.rules.push({...area, [side]: outer, [SIDES[(i + 2) % 4]]: outer + inward, colour, radius: 0});
      }
    });
  }

  /**
   * The node's words, and the parts of one that is broken over lines.
   * @param {Text} node
   * @returns {[text: string, rect: DOMRect][]}
   */
  static pieces(node) {
    const range = node.ownerDocument.createRange();
    const rects = (/** @type {number} */ from, /** @type {number} */ to) => {
      range.setStart(node, from);
      range.setEnd(node, to);
      return [...range.getClientRects()].filter((rect) => rect.width > 0);
    };
    return [...node.data.matchAll(/\S+/g)].flatMap(({0: word, index}) => {
      const whole = rects(index, index + word.length);
      if (whole.length < 2) {
        return whole.map((rect) => /** @type {[string, DOMRect]} */ ([word, rect]));
      }
      const texts = whole.map(() => "");
      let at = index, part = 0;
      for (const letter of word) {
        const rect = rects(at, at += letter.length).at(-1);
        const own = whole.findIndex((other) => rect && Math.abs(other.top - rect.top) < 1 && rect.left < other.right &&
          rect.right > other.left);
        part = own < 0 ? part : own;
        texts[part] += letter;
      }
      return whole.flatMap((rect, i) => texts[i] ? [/** @type {[string, DOMRect]} */ ([texts[i], rect])] : []);
    });
  }

  /**
   * @param {Text} node
   * @param {CSSStyleDeclaration} style
   * @param {Inherited} inherited
   */
  addText(node, style, {opacity, lines}) {
    const colour = this.colour(style.color, opacity);
    if (!colour || !node.data.trim()) {
      return;
    }
    const kind = kindOf(style.fontFamily), size = parseFloat(style.fontSize);
    const isBold = Number(style.fontWeight) >= 600, isItalic = style.fontStyle !== "normal";
    const css = `${isItalic ? "italic" : ""} ${isBold ? "bold" : ""} 100px ${FAMILIES[kind]}`;
    const type = {kind, isBold, isItalic, size, css};
    this.#pen.font = css;
    const {fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent} = this.#pen.measureText("x");
    /** @type {Word | undefined} */
    let before;
    for (const [written, rect] of Collector.pieces(node)) {
      const base = rect.top + rect.height * ascent / (ascent + descent);
      const text = style.textTransform === "uppercase" ? written.toUpperCase() : written;
      const left = before?.base === base ? Math.min(before.right, rect.left) : rect.left;
      for (const {line, colour: own} of lines) {
        const top = base - (LINE_HEIGHTS[line] + 0.03) * size, bottom = top + 0.06 * size;
        this.marks.strikes.push({left, top, right: rect.right, bottom, colour: own ?? colour, radius: 0});
      }
      this.marks.words.push(before = {...areaOf(rect), text, base, type, colour});
    }
  }

  /**
   * @param {Element} element
   * @param {Inherited} outer
   */
  add(element, outer) {
    const style = getComputedStyle(element);
    if (style.display === "none") {
      return;
    }
    const opacity = outer.opacity * Number(style.opacity), shows = style.visibility === "visible";
    const lines = style.textDecorationLine.split(" ").filter((line) => line in LINE_HEIGHTS)
      .map((line) => ({line, colour: this.colour(style.textDecorationColor, opacity)}));
    const inherited = {opacity, lines: [...outer.lines, ...lines]};
    for (const rect of shows ? element.getClientRects() : []) {
      this.addBox(areaOf(rect), style, opacity);
      const image = /** @type {HTMLImageElement} */ (element);
      if (image.naturalWidth) {
        this.marks.pictures.push({...areaOf(rect), image, opacity});
      }
    }
    for (const child of element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        this.add(/** @type {Element} */ (child), inherited);
      } else if (child.nodeType === Node.TEXT_NODE && shows) {
        this.addText(/** @type {Text} */ (child), style, inherited);
      }
    }
  }
}

/** @param {Element} root */
export function collectMarks(root) {
  const collector = new Collector();
  collector.add(root, {opacity: 1, lines: []});
  return collector.marks;
}
