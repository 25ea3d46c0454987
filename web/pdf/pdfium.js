// PDFium's functions, and the way into and out of its memory.

import {init} from "@embedpdf/pdfium";
import {Refusal} from "../engine/refusal.js";

/**
 * The module's own exports. The package's wrappers convert every argument, which costs more than most calls do.
 * @typedef {Exclude<keyof import("@embedpdf/pdfium").WrappedPdfiumModule, "pdfium"> | "malloc" | "free"} Name
 * @typedef {Record<Name, (...numbers: number[]) => number>} Calls
 */

export const [TEXT_OBJECT, PATH_OBJECT, FORM_OBJECT] = [1, 2, 5];

const SCRATCH_BYTES = 256;

export class Pdfium {
  /** @type {Map<string, number>} */
  #constants = new Map();

  /** @param {Calls & {memory: WebAssembly.Memory}} calls */
  constructor(calls) {
    this.calls = calls;
    calls.PDFiumExt_Init();
    /** Where calls put their small results. */
    this.scratch = this.allocate(SCRATCH_BYTES);
    this.view = new DataView(calls.memory.buffer);
  }

  /** @param {Uint8Array} wasm */
  static async load(wasm) {
    const quiet = () => {};
    const {pdfium} = await init({wasmBinary: wasm, locateFile: () => "pdfium.wasm", print: quiet, printErr: quiet});
    return new Pdfium(/** @type {any} */ (pdfium.wasmExports));
  }

  /** @param {number} size */
  allocate(size) {
    const address = this.calls.malloc(Math.max(size, 1)) >>> 0;
    if (!address) {
      throw new Refusal("this PDF needs more memory than the browser gives");
    }
    return address;
  }

  /**
   * A view, which the next call may end.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return new Uint8Array(this.calls.memory.buffer, address, size);
  }

  /** A view of all the memory, made anew only when that has grown. */
  memory() {
    try {
      this.view.getUint8(0);
    } catch {
      this.view = new DataView(this.calls.memory.buffer);
    }
    return this.view;
  }

  /** @param {number} index among the floats of `scratch` */
  float(index) {
    return this.memory().getFloat32(this.scratch + 4 * index, true);
  }

  /** @param {number} index among the doubles of `scratch` */
  double(index) {
    return this.memory().getFloat64(this.scratch + 8 * index, true);
  }

  /** @param {number} index among the integers of `scratch` */
  integer(index) {
    return this.memory().getUint32(this.scratch + 4 * index, true);
  }

  /**
   * Puts floats in `scratch`, and gives their address.
   * @param {number[]} values
   */
  floats(values) {
    values.forEach((value, i) => this.memory().setFloat32(this.scratch + 4 * i, value, true));
    return this.scratch;
  }

  /**
   * The caller frees the copy.
   * @param {Uint8Array} bytes
   */
  copyIn(bytes) {
    const address = this.allocate(bytes.length);
    this.bytes(address, bytes.length).set(bytes);
    return address;
  }

  /**
   * A C string that is never freed.
   * @param {string} text
   */
  constant(text) {
    const address = this.#constants.get(text) ?? this.copyIn(new TextEncoder().encode(`${text}\0`));
    this.#constants.set(text, address);
    return address;
  }

  /** @param {number} page */
  pageObjects(page) {
    const {calls} = this;
    return Array.from({length: calls.FPDFPage_CountObjects(page)}, (_, i) => calls.FPDFPage_GetObject(page, i));
  }

  /** @param {number} form */
  formObjects(form) {
    const {calls} = this;
    return Array.from({length: calls.FPDFFormObj_CountObjects(form)}, (_, i) => calls.FPDFFormObj_GetObject(form, i));
  }

  /**
   * A copy of what a call writes, which gives the size that it needs when it is offered none.
   * @param {(address: number, size: number) => number} call
   */
  fetch(call) {
    const size = call(0, 0);
    const address = this.allocate(size);
    call(address, size);
    const bytes = this.bytes(address, size).slice();
    this.calls.free(address);
    return bytes;
  }
}
