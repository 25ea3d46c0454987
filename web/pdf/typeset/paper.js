// The page's size, margins and running text, from a stylesheet's @page rules. Not every browser keeps those.

/**
 * In CSS pixels.
 * @typedef {object} Paper
 * @property {number} width
 * @property {number} height
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 * @property {number} left
 * @property {Map<string, string>} boxes the declarations of "bottom-center" and the like
 */

/** @type {Record<string, string>} */
const SIZES = {
  a3: "297mm 420mm",
  a4: "210mm 297mm",
  a5: "148mm 210mm",
  b4: "250mm 353mm",
  b5: "176mm 250mm",
  letter: "8.5in 11in",
  legal: "8.5in 14in",
  ledger: "11in 17in",
};
/** @type {Record<string, number>} */
const PIXELS = {px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4};
const LEAST_TEXT = 48;

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const DECLARATIONS = `(?:${STRING}|[^{}"'])*`;
const PAGE_RULE = new RegExp(String.raw`@page\s*\{(${DECLARATIONS}(?:\{${DECLARATIONS}\}${DECLARATIONS})*)\}`, "g");
const MARGIN_BOX = new RegExp(String.raw`@([a-z-]+)\s*\{(${DECLARATIONS})\}`, "g");
const CONTENT = new RegExp(String.raw`(?:^|;)\s*content\s*:((?:${STRING}|[^;"'])*)`, "g");
const CONTENT_PART = new RegExp(String.raw`${STRING}|counter\((pages?)\)`, "g");

/** @param {string} length */
function pixels(length) {
  const [, number, unit] = /^([\d.]+)([a-z]*)$/.exec(length) ?? [];
  return Number(number) * PIXELS[unit || "px"];
}

/** @param {string} size */
function sidesOf(size) {
  const words = size.toLowerCase().split(/\s+/);
  const lengths = words.flatMap((word) => SIZES[word]?.split(" ") ?? word).map(pixels).filter((side) => side > 0);
  const [width, height = width] = lengths.length ? lengths : SIZES.a4.split(" ").map(pixels);
  return words.includes("landscape") ? [Math.max(width, height), Math.min(width, height)] : [width, height];
}

/**
 * @param {string} css
 * @returns {Paper}
 */
export function paperOf(css) {
  const boxes = new Map();
  let declarations = "margin: 2cm";
  for (const [, rule] of css.replace(/\/\*[^]*?\*\//g, "").matchAll(PAGE_RULE)) {
    declarations += `;${rule.replace(MARGIN_BOX, (_, name, own) => {
      boxes.set(name, `${boxes.get(name) ?? ""};${own}`);
      return "";
    })}`;
  }
  const [width, height] = sidesOf([...declarations.matchAll(/;\s*size\s*:([^;]*)/g)].at(-1)?.[1] ?? "");
  const {style} = document.createElement("div");
  style.cssText = declarations;
  const [top, right, bottom, left] = [style.marginTop, style.marginRight, style.marginBottom, style.marginLeft].map(
    (margin, i) => Math.max(Math.min(pixels(margin) || 0, ((i & 1 ? width : height) - LEAST_TEXT) / 2), 0));
  return {width, height, top, right, bottom, left, boxes};
}

/**
 * The strings and page numbers of a value of `content`.
 * @param {string} value
 * @param {Record<string, number>} counters
 */
export function contentText(value, counters = {}) {
  return Array.from(value.matchAll(CONTENT_PART), ([part, counter]) => {
    return counter ? counters[counter] : part.slice(1, -1).replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, code, sign) => {
      return sign ?? String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff));
    });
  }).join("");
}

/**
 * @param {string} declarations of a margin box
 * @param {number} page
 * @param {number} pages
 */
export function marginText(declarations, page, pages) {
  return contentText([...declarations.matchAll(CONTENT)].at(-1)?.[1] ?? "", {page, pages});
}
