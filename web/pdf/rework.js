// Lays marks over a PDF's pages, and joins two PDFs. The first keeps its links, outline and restrictions.

import {Fault, PdfDocument} from "./document.js";
import {layOver} from "./overlay.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

/**
 * @param {Pdfium} pdfium
 * @param {Uint8Array} pdf
 * @param {Uint8Array} overlay
 * @param {number[]} indices for each page of the overlay, the one that it goes on
 */
export function overlayPdf(pdfium, pdf, overlay, indices) {
  const {calls} = pdfium;
  const {plain, numbers, rights} = PdfDocument.with(pdfium, pdf, (document) => ({
    numbers: indices.map((index) => calls.EPDFDoc_GetPageObjectNumberByIndex(document.handle, index)),
    rights: document.rights,
    plain: document.savePlain(),
  }));
  if (!numbers.every((number) => number > 0)) {
    throw new Fault("damaged", "its list of pages is not in order");
  }
  const stamped = layOver(plain, overlay, numbers);
  return rights === undefined ? stamped : PdfDocument.with(pdfium, stamped, (document) => document.saveWith(rights));
}

/**
 * @param {Pdfium} pdfium
 * @param {Uint8Array} pdf
 * @param {Uint8Array} more
 */
export function joinPdfs(pdfium, pdf, more) {
  return PdfDocument.with(pdfium, pdf, (document) => PdfDocument.with(pdfium, more, (added) => {
    if (!pdfium.calls.FPDF_ImportPages(document.handle, added.handle, 0, document.pageCount)) {
      throw new Fault("damaged", "pages cannot be added to it");
    }
    return document.save();
  }));
}
