// Lays marks over a PDF's pages, and joins two PDFs. Links are kept, and the first file's outline and restrictions.

import {Fault, PdfDocument} from "./document.js";
import {layOver} from "./overlay.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

const GO_TO = 1;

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
 * The links that lead to the file's own pages.
 * @param {PdfDocument} document
 */
function innerLinks({pdfium, handle, pageCount}) {
  const {calls, scratch} = pdfium;
  const links = [];
  for (let from = 0; from < pageCount; from++) {
    for (let index = calls.EPDFPage_GetAnnotCountRaw(handle, from) - 1; index >= 0; index--) {
      const annotation = calls.EPDFPage_GetAnnotRaw(handle, from, index), link = calls.FPDFAnnot_GetLink(annotation);
      const action = calls.FPDFLink_GetAction(link);
      const place = !action || calls.FPDFAction_GetType(action) === GO_TO ? calls.FPDFLink_GetDest(handle, link) : 0;
      const to = place ? calls.FPDFDest_GetDestPageIndex(handle, place) : -1;
      if (to >= 0) {
        const hasHeight = calls.FPDFDest_GetLocationInPage(place, ...[0, 4, 8, 12, 16, 20].map((at) => scratch + at));
        links.push({from, index, to, height: hasHeight && pdfium.integer(1) ? pdfium.float(4) : undefined});
      }
      calls.FPDFPage_CloseAnnot(annotation);
    }
  }
  return links;
}

/**
 * Of the pages that it copies, PDFium keeps only the links that lead back.
 * @param {PdfDocument} document which has had the pages added
 * @param {PdfDocument} added
 */
function relink(document, added) {
  const {pdfium: {calls}, handle, pageCount: first} = document;
  let page = 0, loaded = -1;
  for (const {from, index, to, height} of innerLinks(added).sort((a, b) => a.to - b.to)) {
    if (to !== loaded) {
      calls.FPDF_ClosePage(page);
      page = document.loadPage(first + to);
      loaded = to;
    }
    const place = calls.EPDFDest_CreateXYZ(page, 0, 0, 1, height ?? added.frame(to).crop[3], 0, 0);
    const annotation = calls.EPDFPage_GetAnnotRaw(handle, first + from, index);
    calls.EPDFAnnot_SetAction(annotation, calls.EPDFAction_CreateGoTo(handle, place));
    calls.FPDFPage_CloseAnnot(annotation);
  }
  calls.FPDF_ClosePage(page);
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
    relink(document, added);
    return document.save();
  }));
}
