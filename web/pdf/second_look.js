// What the reading of a file needs from its objects. That takes a copy of all of it, so it is done only when asked.

import {Fault, PdfDocument} from "./document.js";
import {hiddenLayers} from "./layers.js";
import {mendLetterTables} from "./letter_tables.js";
import {asText} from "./objects.js";

export class SecondLook {
  /** @type {string[] | undefined} */
  #hidden;
  #isMended = false;
  #pdfium;
  #pdf;

  /**
   * @param {import("./pdfium.js").Pdfium} pdfium
   * @param {Uint8Array} pdf
   */
  constructor(pdfium, pdf) {
    this.#pdfium = pdfium;
    this.#pdf = pdf;
  }

  /**
   * A file whose objects cannot be looked at is read as PDFium has it.
   * @template T
   * @param {(plain: Uint8Array) => T} look
   */
  #take(look) {
    try {
      return look(PdfDocument.with(this.#pdfium, this.#pdf, (document) => document.savePlain()));
    } catch (error) {
      if (error instanceof Fault) {
        return undefined;
      }
      throw error;
    }
  }

  /** The file with its fonts' tables of letters mended, the first time, and if any needs it. */
  mend() {
    const mended = this.#isMended ? undefined : this.#take(mendLetterTables);
    this.#isMended = true;
    return mended;
  }

  /** @param {Uint8Array} name a layer's */
  hides(name) {
    return (this.#hidden ??= this.#take(hiddenLayers) ?? []).includes(asText(name));
  }
}
