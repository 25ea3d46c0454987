// Moves strings and bytes in and out of the wasm's memory, which may move whenever C runs.

import {EngineFailure} from "./failure.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", {ignoreBOM: true});

export const WORD = 4;
const LONGEST_NAME = 64;

/**
 * What emscripten makes: its memory, and each function of C with an underscore before its name.
 * @typedef {{HEAPU8: Uint8Array, HEAPU32: Uint32Array} & Record<`_${string}`, (...args: number[]) => number>} Module
 */

/** @param {string | Uint8Array} value */
export const bytesOf = (value) => typeof value === "string" ? encoder.encode(value) : value;

/** @param {Uint8Array} bytes */
export const textOf = (bytes) => decoder.decode(bytes);

export class Memory {
  #module;
  #name = 0;

  /** @param {Module} module */
  constructor(module) {
    this.#module = module;
    this.#name = this.allocate(LONGEST_NAME + 1);
  }

  /** @param {number} size */
  allocate(size) {
    const address = size < 2 ** 31 ? this.#module._malloc(size) : 0;
    if (!address) throw new EngineFailure("memory");
    return address;
  }

  /**
   * @param {number} address
   * @param {number} index
   */
  word(address, index = 0) {
    return this.#module.HEAPU32[address / WORD + index];
  }

  /**
   * A view of the bytes of a struct of a pointer and a size.
   * @param {number} address
   */
  view(address) {
    return this.#module.HEAPU8.subarray(this.word(address), this.word(address) + this.word(address, 1));
  }

  /** @param {number} address of a C string */
  string(address) {
    const bytes = this.#module.HEAPU8;
    return textOf(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /**
   * A short C string that lasts until the next. It takes no new memory, so views stay valid.
   * @param {string} name
   */
  name(name) {
    const bytes = this.#module.HEAPU8;
    const {written} = encoder.encodeInto(name, bytes.subarray(this.#name, this.#name + LONGEST_NAME));
    bytes[this.#name + written] = 0;
    return this.#name;
  }

  /**
   * Lends `use` the means to put values in memory, and frees them when it returns.
   * @template T
   * @param {(put: Put) => T} use
   * @returns {T}
   */
  lend(use) {
    /** @type {number[]} */
    const taken = [];
    /** @type {Put} */
    const put = (value) => {
      let bytes = Array.isArray(value) ? new Uint8Array(Uint32Array.from(value).buffer) : bytesOf(value);
      if (bytes.buffer === this.#module.HEAPU8.buffer) bytes = bytes.slice();
      const address = this.allocate(bytes.length + 1);
      taken.push(address);
      this.#module.HEAPU8.set(bytes, address);
      this.#module.HEAPU8[address + bytes.length] = 0;
      return address;
    };
    // After an exception C may be in mid-step, and is not called again.
    const result = use(put);
    for (const address of taken) this.#module._free(address);
    return result;
  }
}

/** @typedef {(value: string | Uint8Array | number[]) => number} Put A terminated copy, or an array of words. */
