// Moves a page's rules, boxes and text by parts of a pixel, to where poppler draws them.
//
// PDFium spreads a rule over the pixels that it touches. At 72 dots to the inch that makes it twice as thick, and
// closes the gap to its neighbour.

import {FORM_OBJECT, PATH_OBJECT, TEXT_OBJECT} from "./pdfium.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */
/** @typedef {number[]} Matrix a to f, as in a PDF */

const MOST_CORNERS = 6;
const CURVE = 1;
const PALEST = 0.1;
const HAIR = 0.01; // pixels

/** @type {(first: Matrix, then: Matrix) => Matrix} */
export const times = ([a, b, c, d, e, f], m) => [
  a * m[0] + b * m[2], a * m[1] + b * m[3], c * m[0] + d * m[2], c * m[1] + d * m[3],
  e * m[0] + f * m[2] + m[4], e * m[1] + f * m[3] + m[5],
];

/** @param {Matrix} matrix */
function inverse([a, b, c, d, e, f]) {
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((part) => part / (a * d - b * c));
}

/**
 * The whole pixels that stand for a stretch: at least one.
 * @param {number} from
 * @param {number} to
 */
function pixelsOf(from, to) {
  return [Math.round(from), Math.max(Math.round(to), Math.round(from) + 1)];
}

/**
 * The scale and shift along one axis that bring a box's sides, or a stroke's edges, to the edges of pixels.
 * @param {number[]} places of its corners
 * @param {number} pen the stroke's width; 0 for none
 */
function fit(places, pen) {
  const from = Math.min(...places), to = Math.max(...places);
  const middle = (/** @type {number} */ at) => pixelsOf(at - pen / 2, at + pen / 2).reduce((a, b) => a + b) / 2;
  const [start, end] = pen ? [middle(from), middle(to)] : pixelsOf(from, to).map((at, i) => at + (i ? -HAIR : HAIR));
  const scale = to - from > HAIR && end > start ? (end - start) / (to - from) : 1;
  return [scale, start - from * scale];
}

class Aligner {
  /** @param {Pdfium} pdfium */
  constructor(pdfium) {
    this.pdfium = pdfium;
  }

  /** @param {number} object */
  matrixOf(object) {
    const {pdfium} = this;
    pdfium.calls.FPDFPageObj_GetMatrix(object, pdfium.scratch);
    return [0, 1, 2, 3, 4, 5].map((i) => pdfium.float(i));
  }

  /**
   * @param {number} object
   * @param {Matrix} change
   */
  move(object, change) {
    if (change.every(Number.isFinite)) {
      this.pdfium.calls.FPDFPageObj_Transform(object, ...change);
    }
  }

  /**
   * In pixels; none unless all of the path is level or upright.
   * @param {number} path
   * @param {Matrix} toPixels
   */
  corners(path, toPixels) {
    const {pdfium} = this;
    const {calls, scratch} = pdfium;
    /** @type {number[][]} */
    const corners = [];
    for (let i = calls.FPDFPath_CountSegments(path) - 1; i >= 0; i--) {
      const segment = calls.FPDFPath_GetPathSegment(path, i);
      calls.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      const [x, y] = times([0, 0, 0, 0, pdfium.float(0), pdfium.float(1)], toPixels).slice(4);
      const [lastX, lastY] = corners.at(-1) ?? [x, y];
      const slants = Math.min(Math.abs(x - lastX), Math.abs(y - lastY)) > HAIR;
      if (slants || calls.FPDFPathSegment_GetType(segment) === CURVE) {
        return [];
      }
      corners.push([x, y]);
    }
    return corners;
  }

  /**
   * PDFium draws no stroke finer than a pixel, so a finer one is made paler.
   * @param {number} path
   * @param {number} pen
   */
  fade(path, pen) {
    const {pdfium} = this;
    const {calls, scratch} = pdfium;
    if (calls.FPDFPageObj_GetStrokeColor(path, scratch, scratch + 4, scratch + 8, scratch + 12)) {
      const [red, green, blue, alpha] = [0, 1, 2, 3].map((i) => pdfium.integer(i));
      calls.FPDFPageObj_SetStrokeColor(path, red, green, blue, Math.ceil(alpha * Math.min(pen + PALEST, 1)));
    }
  }

  /**
   * @param {number} path
   * @param {Matrix} outer from the space that it stands in to pixels
   */
  alignPath(path, outer) {
    const {pdfium} = this;
    const {calls, scratch} = pdfium;
    const toPixels = times(this.matrixOf(path), outer);
    const unit = Math.hypot(toPixels[0], toPixels[1]);
    calls.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
    calls.FPDFPageObj_GetStrokeWidth(path, scratch + 8);
    const pen = pdfium.integer(1) ? Math.max(pdfium.float(2) * unit, HAIR) : 0;
    const corners = this.corners(path, toPixels);
    if (!corners.length && pen > HAIR && pen < 1) {
      this.fade(path, pen);
    }
    if (corners.length < 2 || corners.length > MOST_CORNERS) {
      return;
    }
    const [[a, e], [d, f]] = [0, 1].map((axis) => fit(corners.map((corner) => corner[axis]), pen));
    if (pen) {
      calls.FPDFPageObj_SetStrokeWidth(path, Math.max(Math.round(pen), 1) / unit);
    }
    this.move(path, times(times(outer, [a, 0, 0, d, e, f]), inverse(outer)));
  }

  /**
   * @param {number[]} objects
   * @param {Matrix} outer from the space that they stand in to pixels
   */
  align(objects, outer) {
    const {pdfium} = this;
    // poppler takes a baseline up to the edge of a pixel, and PDFium to the nearest.
    const lift = times(times(outer, [1, 0, 0, 1, 0, -0.5]), inverse(outer));
    for (const object of objects) {
      const kind = pdfium.calls.FPDFPageObj_GetType(object);
      if (kind === TEXT_OBJECT) {
        this.move(object, lift);
      } else if (kind === PATH_OBJECT) {
        this.alignPath(object, outer);
      } else if (kind === FORM_OBJECT) {
        this.align(pdfium.formObjects(object), times(this.matrixOf(object), outer));
      }
    }
  }
}

/**
 * The page is then fit only to be drawn with this matrix.
 * @param {Pdfium} pdfium
 * @param {number} page
 * @param {Matrix} toPixels
 */
export function alignPage(pdfium, page, toPixels) {
  new Aligner(pdfium).align(pdfium.pageObjects(page), toPixels);
}
