// The answers to `pdf-read`, in as much of poppler's formats as src/read/pdf parses.

import {makeBlocks} from "./blocks.js";
import {displayMatrix, displaySize, PdfDocument} from "./document.js";
import {readGlyphs} from "./glyphs.js";
import {makeLines} from "./lines.js";
import {makeSnippets} from "./snippets.js";
import {makeWords} from "./words.js";

/** @typedef {import("./document.js").Frame} Frame */
/** @typedef {import("./glyphs.js").Glyph} Glyph */

const ZOOM = 3;
// One more than emend reads, so that it can say that there are too many.
const MOST_PAGES = 20001;

/** @type {Record<string, string>} */
const ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"};

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => ENTITIES[sign]);

/** @param {number} value of which the reader takes three decimals */
const decimal = (value) => Math.round(value * 1000) / 1000;

/**
 * @param {Glyph[]} glyphs
 * @param {Frame} frame
 */
function pageOfWords(glyphs, {crop, quarters}) {
  const [width, height] = displaySize(crop, 0).map(decimal);
  const out = [`<page width="${width}" height="${height}">\n`];
  for (const block of makeBlocks(makeWords(glyphs, displaySize(crop, quarters)))) {
    out.push("<block>");
    for (const line of makeLines(block)) {
      out.push("<line>\n");
      for (const word of line) {
        const [left, top, right, bottom] = word.box.map(decimal);
        out.push(`<word xMin="${left}" yMin="${top}" xMax="${right}" yMax="${bottom}">${escaped(word.text)}</word>\n`);
      }
      out.push("</line>");
    }
    out.push("</block>");
  }
  return `${out.join("")}</page>\n`;
}

/** @param {{font: import("./fonts.js").Font, text: string}} part */
function styled({font, text}) {
  const bold = font.isBold ? `<b>${escaped(text)}</b>` : escaped(text);
  return font.isItalic ? `<i>${bold}</i>` : bold;
}

/**
 * These places are on the whole sheet, and the glyphs' on what is cropped from it.
 * @param {Glyph[]} glyphs
 * @param {Frame} frame
 * @param {Map<string, number>} faces the ids given so far
 */
function pageOfFonts(glyphs, {media, crop, quarters}, faces) {
  const zoomed = (/** @type {number} */ value) => Math.round(value * ZOOM);
  const [width, height] = displaySize(media, quarters).map(zoomed);
  const [shiftX, shiftY] = [4, 5].map((i) => displayMatrix(media, quarters)[i] - displayMatrix(crop, quarters)[i]);
  const out = [`<page height="${height}" width="${width}">\n`];
  for (const {left, top, right, bottom, size, colour, way, parts} of makeSnippets(glyphs, ZOOM)) {
    const {name, family, isBold, isItalic} = parts[0].font;
    const face = [name, isBold, isItalic, size, colour, way].join();
    if (!faces.has(face)) {
      out.push(`<fontspec id="${faces.size}" size="${size}" family="${escaped(family)}"/>\n`);
      faces.set(face, faces.size);
    }
    out.push(`<text top="${zoomed(top + shiftY)}" left="${zoomed(left + shiftX)}" width="${zoomed(right - left)}" ` +
      `height="${zoomed(bottom - top)}" font="${faces.get(face)}">${parts.map(styled).join("")}</text>\n`);
  }
  return `${out.join("")}</page>\n`;
}

/**
 * As from `pdftotext -bbox-layout -cropbox` and `pdftohtml -xml -zoom 3`.
 * @param {PdfDocument} document
 * @param {import("./second_look.js").SecondLook} look
 * @param {(done: number, total: number) => void} progress
 * @returns {{words: string, fonts: string}}
 */
export function reportText(document, look, progress) {
  const count = Math.min(document.pageCount, MOST_PAGES);
  const words = [`<html><head><title>${escaped(document.title)}</title></head>\n`], fonts = ["<pdf2xml>\n"];
  const faces = new Map();
  for (let i = 0; i < count; i++) {
    progress(i, count);
    const frame = document.frame(i);
    const display = displayMatrix(frame.crop, frame.quarters);
    const {glyphs, lacksLetters} = readGlyphs(document.pdfium, document.page(i, true), display, look);
    const mended = lacksLetters && look.mend();
    if (mended) {
      return PdfDocument.with(document.pdfium, mended, (better) => reportText(better, look, progress));
    }
    words.push(pageOfWords(glyphs, frame));
    fonts.push(pageOfFonts(glyphs, frame, faces));
  }
  return {words: `${words.join("")}</html>\n`, fonts: `${fonts.join("")}</pdf2xml>\n`};
}

/**
 * As from `pdfinfo -box`.
 * @param {PdfDocument} document
 */
export function reportBoxes(document) {
  return Array.from({length: Math.min(document.pageCount, MOST_PAGES)}, (_, i) => {
    const {media, crop, trim, quarters} = document.frame(i);
    const boxes = Object.entries({MediaBox: media, CropBox: crop, TrimBox: trim});
    const lines = boxes.map(([name, box]) => `${name}: ${box.map((side) => side.toFixed(2)).join(" ")}`);
    return [`rot: ${quarters * 90}`, ...lines].map((line) => `Page ${i + 1} ${line}\n`).join("");
  }).join("");
}
