// Makes a page's annotations part of it, since poppler reads their words and draws the borders of links.

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */

const [LINK, POPUP] = [2, 16];
const DRAW_ANNOTATIONS = 1;

/**
 * @param {Pdfium} pdfium
 * @param {number} page
 * @param {(annotation: number, kind: number) => void} use
 */
function eachAnnotation({calls}, page, use) {
  for (let i = 0, count = calls.FPDFPage_GetAnnotCount(page); i < count; i++) {
    const annotation = calls.FPDFPage_GetAnnot(page, i);
    use(annotation, calls.FPDFAnnot_GetSubtype(annotation));
    calls.FPDFPage_CloseAnnot(annotation);
  }
}

/**
 * Writes notes and filled forms into the open document's page. True if it had any, and must be loaded again.
 * @param {Pdfium} pdfium
 * @param {number} page
 * @param {import("./document.js").Frame} frame
 */
export function flattenNotes(pdfium, page, {media, crop}) {
  const {calls} = pdfium;
  let hasNotes = false;
  eachAnnotation(pdfium, page, (_, kind) => (hasNotes ||= kind !== LINK && kind !== POPUP));
  if (!hasNotes) {
    return false;
  }
  // Flattening overlooks the boxes that a page inherits.
  calls.FPDFPage_SetMediaBox(page, ...media);
  calls.FPDFPage_SetCropBox(page, ...crop);
  // Drawing, even beside the picture, gives a look to the annotations that have none.
  const bitmap = calls.FPDFBitmap_Create(1, 1, 0);
  calls.FPDF_RenderPageBitmap(bitmap, page, 2, 2, 1, 1, 0, DRAW_ANNOTATIONS);
  calls.FPDFBitmap_Destroy(bitmap);
  calls.FPDFPage_Flatten(page, 0);
  return true;
}

/**
 * @param {Pdfium} pdfium
 * @param {number} page
 */
export function addLinkBorders(pdfium, page) {
  const {calls, scratch} = pdfium;
  eachAnnotation(pdfium, page, (link, kind) => {
    const hasBorder = kind === LINK && calls.FPDFAnnot_GetBorder(link, scratch, scratch + 4, scratch + 8);
    const width = hasBorder ? pdfium.float(2) : 0;
    if (width <= 0 || !calls.FPDFAnnot_GetRect(link, scratch)) {
      return;
    }
    const [left, top, right, bottom] = [0, 1, 2, 3].map((i) => pdfium.float(i));
    const border = calls.FPDFPageObj_CreateNewRect(left, bottom, right - left, top - bottom);
    const hasColour = calls.FPDFAnnot_GetColor(link, 0, scratch, scratch + 4, scratch + 8, scratch + 12);
    calls.FPDFPageObj_SetStrokeColor(border, ...[0, 1, 2].map((i) => (hasColour ? pdfium.integer(i) : 0)), 255);
    calls.FPDFPageObj_SetStrokeWidth(border, width);
    calls.FPDFPath_SetDrawMode(border, 0, 1);
    calls.FPDFPage_InsertObject(page, border);
  });
}
