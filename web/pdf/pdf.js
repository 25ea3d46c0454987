// Serves the library's PDF requests (docs/library.md) with PDFium.

import {Refusal} from "../engine/refusal.js";
import {Fault, PdfDocument} from "./document.js";
import {drawPage} from "./draw.js";
import {Pdfium} from "./pdfium.js";
import {reportBoxes, reportText} from "./reports.js";
import {joinPdfs, overlayPdf} from "./rework.js";
import {SecondLook} from "./second_look.js";

/** @typedef {import("../engine/request.js").Request} Request */
/** @typedef {(text: string, done: number, total: number) => void} Progress */

/** @type {(request: Request, name: string) => Uint8Array} */
const fileOf = (request, name) => request.bytes(name) ?? new Uint8Array();

/** @type {(request: Request) => number[]} */
const indicesOf = (request) => request.texts("page").map((page) => Number(page) - 1);

class PdfHost {
  /** @type {PdfDocument | undefined} */
  #document;
  #isRead = false;

  /**
   * @param {Pdfium} pdfium
   * @param {Progress} progress
   */
  constructor(pdfium, progress) {
    this.pdfium = pdfium;
    this.progress = progress;
  }

  close() {
    this.#document?.close();
    this.#document = undefined;
    this.#isRead = false;
  }

  /**
   * A file's requests come one after another, so the latest stays open.
   * @param {Request} request
   */
  open(request) {
    const bytes = fileOf(request, "pdf");
    if (!this.#document?.holds(bytes)) {
      this.close();
    }
    return this.#document ??= new PdfDocument(this.pdfium, bytes);
  }

  /** @param {Request} request */
  report(request) {
    const wanted = request.texts("want");
    const wantsText = wanted.some((name) => name !== "boxes");
    // Reading changes the pages in memory.
    if (wantsText && this.#isRead) {
      this.close();
    }
    const document = this.open(request);
    if (!document.allowsCopying) {
      throw new Fault("copying", "it forbids copying");
    }
    if (!document.pageCount) {
      throw new Fault("damaged", "it has no pages");
    }
    this.#isRead ||= wantsText;
    const look = new SecondLook(this.pdfium, fileOf(request, "pdf"));
    /** @type {Record<string, string>} */
    const reports = wantsText ? reportText(document, look, this.progress.bind(null, "reading")) : {};
    for (const name of wanted) {
      request.answer(name, name === "boxes" ? reportBoxes(document) : reports[name]);
    }
    if (document.isMended) {
      request.answer("mended", "1");
    }
  }

  /** @param {Request} request */
  read(request) {
    try {
      this.report(request);
    } catch (error) {
      if (!(error instanceof Fault)) {
        throw error;
      }
      request.answer("fault", error.kind);
      request.answer("reason", error.message);
    }
  }

  /** @param {Request} request */
  draw(request) {
    const document = this.open(request);
    const dots = request.texts("dpi"), windows = request.texts("window");
    const inColour = Boolean(request.text("colour"));
    indicesOf(request).forEach((index, i) => {
      const wanted = {index, dpi: Number(dots[i]), window: windows[i]?.split(" ").map(Number), inColour};
      drawPage(document, wanted, (picture) => request.answer("picture", picture));
    });
  }

  /** @param {Request} request */
  overlay(request) {
    const indices = indicesOf(request);
    this.close();
    request.answer("pdf", overlayPdf(this.pdfium, fileOf(request, "pdf"), fileOf(request, "overlay"), indices));
  }

  /** @param {Request} request */
  join(request) {
    this.close();
    request.answer("pdf", joinPdfs(this.pdfium, fileOf(request, "pdf"), fileOf(request, "more")));
  }
}

/**
 * @param {string} what
 * @param {(request: Request) => void} serve
 * @returns {(request: Request) => void}
 */
function refusing(what, serve) {
  return (request) => {
    try {
      serve(request);
    } catch (error) {
      throw error instanceof Fault ? new Refusal(`cannot ${what} this PDF: ${error.message}`) : error;
    }
  };
}

/**
 * The requests by their names.
 * @param {Uint8Array} wasm PDFium
 * @param {Progress} [progress] of reading; the library tells that of drawing
 */
export async function loadPdf(wasm, progress = () => {}) {
  const host = new PdfHost(await Pdfium.load(wasm), progress);
  return {
    "pdf-read": (/** @type {Request} */ request) => host.read(request),
    "pdf-draw": refusing("draw", (request) => host.draw(request)),
    "pdf-overlay": refusing("stamp", (request) => host.overlay(request)),
    "pdf-join": refusing("stamp", (request) => host.join(request)),
  };
}
