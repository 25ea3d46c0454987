// A page, or a window on it, as a PGM or PPM.

import {alignPage, times} from "./align.js";
import {displayMatrix, displaySize, Fault} from "./document.js";

/** @typedef {import("./document.js").PdfDocument} PdfDocument */

const WHITE = 0xffffffff;
const BGR = 2;
const RED_FIRST = 0x10;
const MOST_ALIGNED_DPI = 72; // finer pictures are figures, or show parts of a pixel well enough

/**
 * @param {Uint8Array} colours
 * @param {Uint8Array} greys
 */
function toGrey(colours, greys) {
  for (let i = 0, at = 0; i < greys.length; i++, at += 3) {
    greys[i] = (colours[at] * 77 + colours[at + 1] * 151 + colours[at + 2] * 28) >> 8;
  }
}

/**
 * Gives `use` the picture, which lasts only for that call.
 * @param {PdfDocument} document
 * @param {{index: number, dpi: number, window?: number[], inColour: boolean}} wanted
 * @param {(picture: Uint8Array) => void} use
 */
export function drawPage(document, {index, dpi, window, inColour}, use) {
  const {pdfium} = document;
  const {calls} = pdfium;
  const page = document.page(index, false);
  const {crop, quarters} = document.frame(index);
  const scale = dpi / 72;
  const whole = displaySize(crop, quarters).map((side) => Math.max(Math.ceil(side * scale - 0.001), 1));
  const [left, top, ...size] = window ?? [0, 0, ...whole];
  const [width, height] = [left, top].map((start, i) => Math.max(Math.min(size[i], whole[i] - start), 1));
  if (dpi <= MOST_ALIGNED_DPI) {
    alignPage(pdfium, page, times(displayMatrix(crop, quarters), [scale, 0, 0, scale, 0, 0]));
  }
  const head = new TextEncoder().encode(`${inColour ? "P6" : "P5"}\n${width} ${height}\n255\n`);
  // The pixels are drawn right behind the head, and so need no copy.
  const address = pdfium.allocate(head.length + 3 * width * height), pixels = address + head.length;
  try {
    const bitmap = calls.FPDFBitmap_CreateEx(width, height, BGR, pixels, 3 * width);
    if (!bitmap) {
      throw new Fault("damaged", `page ${index + 1} is too large to draw`);
    }
    calls.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    const matrix = pdfium.floats([scale, 0, 0, scale, -left, -top, 0, 0, width, height]);
    calls.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, matrix + 24, RED_FIRST);
    calls.FPDFBitmap_Destroy(bitmap);
    const picture = pdfium.bytes(address, head.length + (inColour ? 3 : 1) * width * height);
    picture.set(head);
    if (!inColour) {
      toGrey(pdfium.bytes(pixels, 3 * width * height), picture.subarray(head.length));
    }
    use(picture);
  } finally {
    calls.free(address);
  }
}
