// Lays the pages of one PDF over those of another, and joins two. The first keeps its links and outline.

import {Fault, PdfDocument} from "./document.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

/**
 * The first file, as `change` leaves it.
 * @param {Pdfium} pdfium
 * @param {Uint8Array} pdf
 * @param {Uint8Array} other
 * @param {(document: PdfDocument, other: PdfDocument) => void} change
 */
function rework(pdfium, pdf, other, change) {
  /** @type {PdfDocument[]} */
  const open = [];
  try {
    for (const bytes of [pdf, other]) {
      open.push(new PdfDocument(pdfium, bytes));
    }
    change(open[0], open[1]);
    return open[0].save();
  } finally {
    open.forEach((document) => document.close());
  }
}

/**
 * @param {PdfDocument} document
 * @param {number} index
 * @param {PdfDocument} overlay
 * @param {number} overlayIndex
 */
function layOver(document, index, overlay, overlayIndex) {
  const {calls} = document.pdfium;
  // emend draws in the space of the page, whatever its boxes and its turn.
  const template = calls.FPDF_NewXObjectFromPage(document.handle, overlay.handle, overlayIndex);
  const form = calls.FPDF_NewFormObjectFromXObject(template);
  calls.FPDF_CloseXObject(template);
  const page = document.loadPage(index);
  calls.FPDFPage_InsertObject(page, form);
  const isLaid = form && calls.FPDFPage_GenerateContent(page);
  calls.FPDF_ClosePage(page);
  if (!isLaid) {
    throw new Fault("damaged", `page ${index + 1} cannot be drawn on`);
  }
}

/**
 * @param {Pdfium} pdfium
 * @param {Uint8Array} pdf
 * @param {Uint8Array} overlay
 * @param {number[]} indices for each page of the overlay, the one that it goes on
 */
export function overlayPdf(pdfium, pdf, overlay, indices) {
  return rework(pdfium, pdf, overlay, (document, marks) => {
    indices.forEach((index, i) => layOver(document, index, marks, i));
  });
}

/**
 * @param {Pdfium} pdfium
 * @param {Uint8Array} pdf
 * @param {Uint8Array} more
 */
export function joinPdfs(pdfium, pdf, more) {
  return rework(pdfium, pdf, more, (document, added) => {
    if (!pdfium.calls.FPDF_ImportPages(document.handle, added.handle, 0, document.pageCount)) {
      throw new Fault("damaged", "pages cannot be added to it");
    }
  });
}
