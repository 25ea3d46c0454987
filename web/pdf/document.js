// An open PDF, with its pages and their boxes.

import {addLinkBorders, flattenNotes} from "./annotations.js";

/** @typedef {import("./pdfium.js").Pdfium} Pdfium */
/** @typedef {[left: number, bottom: number, right: number, top: number]} Box in the file's own space */
/** @typedef {{media: Box, crop: Box, trim: Box, quarters: number}} Frame */

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
const MAY_COPY = 16;
const ALL_RIGHTS = 0xf3c;
const [MEDIA_BOX, CROP_BOX, TRIM_BOX] = [0, 1, 3];
/** @type {Box} */
const LETTER = [0, 0, 612, 792];
/** @type {Box} */
const ANY_PAGE = [-1e6, -1e6, 1e6, 1e6];

// A page is read and then drawn, and parsing it is half the work of either. So pages stay while memory is small.
const ROOMY_BYTES = 96 << 20;

/** Why a file cannot be read: `kind` is the `fault` of docs/library.md. */
export class Fault extends Error {
  /**
   * @param {"password" | "copying" | "damaged"} kind
   * @param {string} reason
   */
  constructor(kind, reason) {
    super(reason);
    this.kind = kind;
  }
}

/**
 * What the two share, if that has any area.
 * @param {Box | undefined} box
 * @param {Box} bounds
 * @returns {Box | undefined}
 */
function within(box, bounds) {
  const [left, bottom, right, top] = box?.map((side, i) => (i < 2 ? Math.max : Math.min)(side, bounds[i])) ?? [];
  return left < right && bottom < top ? [left, bottom, right, top] : undefined;
}

export class PdfDocument {
  /** @type {Map<number, number>} */
  #kept = new Map();
  /** @type {Map<number, Frame>} */
  #frames = new Map();
  #latest = 0;
  #address;
  #size;

  /**
   * @param {Pdfium} pdfium
   * @param {Uint8Array} bytes
   */
  constructor(pdfium, bytes) {
    const {calls} = pdfium;
    this.pdfium = pdfium;
    this.#size = bytes.length;
    this.#address = pdfium.copyIn(bytes);
    this.handle = calls.FPDF_LoadMemDocument(this.#address, this.#size, 0);
    if (!this.handle) {
      const error = calls.FPDF_GetLastError();
      calls.free(this.#address);
      const isLocked = error === PASSWORD_ERROR || error === SECURITY_ERROR;
      throw isLocked ? new Fault("password", "it is locked") : new Fault("damaged", "its pages cannot be found");
    }
    this.pageCount = calls.FPDF_GetPageCount(this.handle);
  }

  /**
   * Opens the file for one job.
   * @template T
   * @param {Pdfium} pdfium
   * @param {Uint8Array} bytes
   * @param {(document: PdfDocument) => T} use
   */
  static with(pdfium, bytes, use) {
    const document = new PdfDocument(pdfium, bytes);
    try {
      return use(document);
    } finally {
      document.close();
    }
  }

  /** @param {Uint8Array} bytes */
  holds(bytes) {
    if (bytes.length !== this.#size) {
      return false;
    }
    const own = this.pdfium.bytes(this.#address, this.#size);
    let at = 0;
    while (at < own.length && own[at] === bytes[at]) {
      at++;
    }
    return at === own.length;
  }

  /** What an encrypted file allows. */
  get rights() {
    const {calls} = this.pdfium;
    return calls.EPDF_IsEncrypted(this.handle) ? calls.FPDF_GetDocUserPermissions(this.handle) : undefined;
  }

  get allowsCopying() {
    return ((this.rights ?? MAY_COPY) & MAY_COPY) !== 0;
  }

  /** Whether PDFium had to search for the file's objects. */
  get isMended() {
    return !this.pdfium.calls.FPDF_DocumentHasValidCrossReferenceTable(this.handle);
  }

  get title() {
    const {pdfium} = this;
    const key = pdfium.constant("Title");
    const bytes = pdfium.fetch((address, size) => pdfium.calls.FPDF_GetMetaText(this.handle, key, address, size));
    return new TextDecoder("utf-16le").decode(bytes.subarray(0, -2));
  }

  /**
   * @param {number} index
   * @param {number} kind
   * @returns {Box | undefined}
   */
  #box(index, kind) {
    const {pdfium} = this;
    if (!pdfium.calls.EPDF_GetPageBoxByIndex(this.handle, index, kind, pdfium.scratch)) {
      return undefined;
    }
    const [left, top, right, bottom] = [0, 1, 2, 3].map((i) => pdfium.float(i));
    return [Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom)];
  }

  /**
   * @param {number} index
   * @returns {Frame}
   */
  frame(index) {
    let frame = this.#frames.get(index);
    if (!frame) {
      const media = within(this.#box(index, MEDIA_BOX), ANY_PAGE) ?? LETTER;
      const crop = within(this.#box(index, CROP_BOX), media) ?? media;
      const trim = within(this.#box(index, TRIM_BOX), media) ?? crop;
      frame = {media, crop, trim, quarters: this.pdfium.calls.EPDF_GetPageRotationByIndex(this.handle, index) & 3};
      this.#frames.set(index, frame);
    }
    return frame;
  }

  /**
   * The page as the file has it. The caller closes it.
   * @param {number} index
   */
  loadPage(index) {
    const page = this.pdfium.calls.FPDF_LoadPage(this.handle, index);
    if (!page) {
      throw new Fault("damaged", `page ${index + 1} cannot be read`);
    }
    return page;
  }

  /** @param {number} index */
  #loadFlatPage(index) {
    let page = this.loadPage(index);
    if (flattenNotes(this.pdfium, page, this.frame(index))) {
      this.pdfium.calls.FPDF_ClosePage(page);
      page = this.loadPage(index);
    }
    addLinkBorders(this.pdfium, page);
    return page;
  }

  /**
   * The page as it shows, until another is asked for. Unless it is wanted again, the caller may change it.
   * @param {number} index
   * @param {boolean} isWantedAgain
   */
  page(index, isWantedAgain) {
    const page = this.#kept.get(index) ?? this.#loadFlatPage(index);
    // The page before goes only now, so that the fonts which they share are not loaded again.
    this.pdfium.calls.FPDF_ClosePage(this.#latest);
    if (isWantedAgain && this.pdfium.calls.memory.buffer.byteLength < ROOMY_BYTES) {
      this.#kept.set(index, page);
      this.#latest = 0;
    } else {
      this.#kept.delete(index);
      this.#latest = page;
    }
    return page;
  }

  /** The file as it now is. */
  save() {
    const {pdfium} = this;
    const {calls} = pdfium;
    const writer = calls.PDFiumExt_OpenFileWriter();
    try {
      if (!calls.PDFiumExt_SaveAsCopy(this.handle, writer)) {
        throw new Fault("damaged", "it cannot be written again");
      }
      const size = calls.PDFiumExt_GetFileWriterSize(writer);
      return pdfium.fetch((address) => {
        calls.PDFiumExt_GetFileWriterData(writer, address, address && size);
        return size;
      });
    } finally {
      calls.PDFiumExt_CloseFileWriter(writer);
    }
  }

  /** The file without its encryption, for objects.js. */
  savePlain() {
    if (this.rights !== undefined) {
      this.pdfium.calls.EPDF_RemoveEncryption(this.handle);
    }
    return this.save();
  }

  /**
   * The file, open to all but restricted. Nobody needs the password that would lift that.
   * @param {number} rights
   */
  saveWith(rights) {
    const {pdfium} = this;
    const owner = pdfium.constant(crypto.getRandomValues(new Uint32Array(3)).join(""));
    if (!pdfium.calls.EPDF_SetEncryption(this.handle, pdfium.constant(""), owner, rights & ALL_RIGHTS)) {
      throw new Fault("damaged", "its restrictions cannot be kept");
    }
    return this.save();
  }

  close() {
    [...this.#kept.values(), this.#latest].forEach((page) => this.pdfium.calls.FPDF_ClosePage(page));
    this.pdfium.calls.FPDF_CloseDocument(this.handle);
    this.pdfium.calls.free(this.#address);
  }
}

/**
 * The matrix from the file's space to a box as it is displayed: from its top left, downwards.
 * @param {Box} box
 * @param {number} quarters
 */
export function displayMatrix([left, bottom, right, top], quarters) {
  return [
    [1, 0, 0, -1, -left, top],
    [0, 1, 1, 0, -bottom, -left],
    [-1, 0, 0, 1, right, -bottom],
    [0, -1, -1, 0, top, right],
  ][quarters];
}

/**
 * @param {Box} box
 * @param {number} quarters
 */
export function displaySize([left, bottom, right, top], quarters) {
  return quarters & 1 ? [top - bottom, right - left] : [right - left, top - bottom];
}
