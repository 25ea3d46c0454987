// A request of the library, as a host in JavaScript sees it. docs/library.md lists the requests and their parts.

import {bytesOf, textOf} from "./memory.js";

/** @typedef {Record<string, (request: Request) => void>} Servers By the request's name. To refuse, throw a Refusal. */

export class Request {
  #module;
  #memory;
  #address;

  /**
   * @param {import("./memory.js").Module} module
   * @param {import("./memory.js").Memory} memory
   * @param {number} address
   */
  constructor(module, memory, address) {
    this.#module = module;
    this.#memory = memory;
    this.#address = address;
  }

  /**
   * A view, which is valid until the next answer; undefined if there is no such part.
   * @param {string} name
   * @returns {Uint8Array | undefined}
   */
  bytes(name, index = 0) {
    const part = this.#module._emend_web_part(this.#address, this.#memory.name(name), index);
    return part ? this.#memory.view(part) : undefined;
  }

  /** @param {string} name */
  text(name, index = 0) {
    const bytes = this.bytes(name, index);
    return bytes && textOf(bytes);
  }

  /** @param {string} name */
  texts(name) {
    const texts = [];
    for (let text; (text = this.text(name, texts.length)) !== undefined;) texts.push(text);
    return texts;
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} value
   */
  answer(name, value) {
    const bytes = bytesOf(value);
    const size = bytes.length;
    this.#memory.lend((put) => {
      const address = put(bytes);
      this.#module._emend_request_answer(this.#address, this.#memory.name(name), address, size);
    });
  }
}
