// Serves the library's "typeset" request. Only the page can lay out HTML, and the library cannot wait for it, so a job
// that asks is run twice: once to learn the HTML, and again when the page has set it.
import {Refusal} from "../engine/refusal.js";
import {Refused} from "./studio.js";

/** @import {Request} from "../engine/engine.js" */
/** @typedef {{pdf: Uint8Array, pages: number}} Setting */

export class Typesetter {
  #forPrinting = false;
  #wanted = "";
  /** @type {Setting | null} */
  #setting = null;
  /** @type {(setting: Setting) => void} */
  take = () => {};
  #ask;

  /** @param {(html: string) => void} ask has the page set it, and call `take` */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * @param {Request} request
   * @returns {void}
   */
  serve(request) {
    this.#wanted = request.text("html") ?? "";
    if (!this.#forPrinting && !this.#setting) throw new Refusal("the page has yet to set it");
    request.answer("pdf", this.#setting?.pdf ?? this.#wanted);
    request.answer("pages", String(this.#setting?.pages ?? 1));
  }

  /**
   * @template T
   * @param {unknown} order With `printing`, the browser will do the setting, so the HTML stands for the PDF.
   * @param {() => T} job
   * @returns {Promise<T>}
   */
  async around(order, job) {
    this.#forPrinting = order instanceof Object && "printing" in order;
    this.#wanted = "";
    this.#setting = null;
    try {
      const value = job();
      if (!this.#wanted || this.#forPrinting) return value;
    } catch (error) {
      if (!this.#wanted || !(error instanceof Refused)) throw error;
    }
    this.#setting = await new Promise((resolve) => {
      this.take = resolve;
      this.#ask(this.#wanted);
    });
    return job();
  }
}
