// Adds emend's marks to pages. PDFium would write each page's own drawing anew, and lose colours and spacing.

import {PDFDict, PDFName, PDFRef} from "pdf-lib";
import {asText, PdfObjects} from "./objects.js";

/** @typedef {import("pdf-lib").PDFObject} PDFObject */

const MOST_PARENTS = 100;
// An inline picture, a string, a comment or a name, which may all hold a q; or else an operator.
const TOKEN = /\bID\s[^]*?\sEI\b|\((?:\\[^]|[^\\()]|\((?:\\[^]|[^\\()])*\))*\)|%.*|\/?[^\s()<>[\]/%]+/g;

/**
 * How many states to save before the drawing and to restore after it, so that nothing of it is left in force.
 * @param {string} drawing
 */
function guardsOf(drawing) {
  let depth = 0, least = 0;
  for (const [token] of drawing.matchAll(TOKEN)) {
    depth += Number(token === "q") - Number(token === "Q");
    least = Math.min(least, depth);
  }
  return {saves: 1 - least, restores: 1 - least + depth};
}

/**
 * A copy of the dictionary under that key, which the page may inherit or share with others.
 * @param {PdfObjects} file
 * @param {PDFObject | undefined} node
 * @param {string} key
 */
function ownCopy(file, node, key) {
  for (let steps = 0; node && steps < MOST_PARENTS; steps++, node = file.get(node, "Parent")) {
    const found = file.get(node, key);
    if (found instanceof PDFDict) {
      return found.clone();
    }
  }
  return file.context.obj({});
}

/**
 * A page of the overlay as a form in the book. emend draws in the page's own space, whatever its boxes and its turn.
 * @param {PdfObjects} book
 * @param {PdfObjects} overlay
 * @param {PDFObject | undefined} page
 */
function formOf(book, overlay, page) {
  return book.context.register(book.context.flateStream(overlay.unpack(overlay.get(page, "Contents")), {
    Type: "XObject",
    Subtype: "Form",
    BBox: overlay.get(page, "MediaBox"),
    Resources: {Font: overlay.get(overlay.get(page, "Resources"), "Font")},
  }));
}

/**
 * @param {PdfObjects} book
 * @param {PDFRef} ref the page's
 * @param {PDFRef} form
 */
function addForm(book, ref, form) {
  const {context} = book;
  const page = /** @type {PDFDict} */ (book.resolve(ref));
  const resources = ownCopy(book, page, "Resources"), forms = ownCopy(book, resources, "XObject");
  // The book may be a stamp already.
  const name = PDFName.of(`Emend${form.objectNumber}`);
  forms.set(name, form);
  resources.set(PDFName.of("XObject"), forms);
  page.set(PDFName.of("Resources"), resources);

  const streams = book.items(page.get(PDFName.of("Contents"))).filter((item) => item instanceof PDFRef);
  const {saves, restores} = guardsOf(streams.map((stream) => asText(book.unpack(stream))).join("\n"));
  const [before, after] = ["q\n".repeat(saves), `\n${"Q\n".repeat(restores)}${name} Do\n`]
    .map((text) => context.register(context.stream(text)));
  page.set(PDFName.of("Contents"), context.obj([before, ...streams, after]));
  context.assign(ref, page);
}

/**
 * @param {Uint8Array} pdf as PDFium saves it
 * @param {Uint8Array} marks as emend writes them
 * @param {number[]} numbers for each page of the marks, that of the object of the page that it goes on
 */
export function layOver(pdf, marks, numbers) {
  const book = new PdfObjects(pdf), overlay = new PdfObjects(marks);
  const pages = overlay.items(overlay.get(overlay.get(overlay.get(overlay.trailer, "Root"), "Pages"), "Kids"));
  numbers.forEach((number, i) => addForm(book, book.ref(number), formOf(book, overlay, overlay.resolve(pages[i]))));
  return book.updated();
}
