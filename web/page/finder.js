// A field that finds words in the book as they are typed, and steps through the places.
import {button, make} from "./dom.js";
import {findWords, rangeOf} from "./words.js";

/** @import {BookView} from "./book.js" */
/** @import {Stretch} from "./words.js" */

export class Finder {
  /** @type {Stretch[]} */
  #found = [];
  #at = 0;
  #count = make("output", {});
  #book;
  #arrive;

  /**
   * @param {BookView} book
   * @param {Record<string, string>} traits of the field
   * @param {() => Element | null} start where to look first
   * @param {(stretch: Stretch | null) => void} [arrive]
   */
  constructor(book, traits, start, arrive = () => {}) {
    this.#book = book;
    this.#arrive = arrive;
    this.input = make("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      ...traits,
      input: () => {
        this.#found = findWords(book.text, this.input.value, start());
        this.#go(0);
      },
      keydown: (/** @type {KeyboardEvent} */ event) => {
        const step = {ArrowDown: 1, ArrowUp: -1, Enter: event.shiftKey ? -1 : 1}[event.key];
        if (!step || (event.key === "Enter" && this.input.form)) return;
        event.preventDefault();
        this.#go(this.#at + step);
      },
    });
    this.next = button("↓", () => this.#go(this.#at + 1), {"aria-label": "Next place", hidden: true, tabindex: "-1"});
    this.element = make("span", {class: "finder"}, this.input, this.#count, this.next);
  }

  /**
   * @param {string} words to show, without looking for them
   * @returns {void}
   */
  reset(words) {
    this.input.value = words;
    this.#found = [];
    this.#count.value = "";
    this.next.hidden = true;
    this.#book.highlight("found", []);
  }

  /**
   * @param {number} at
   * @returns {void}
   */
  #go(at) {
    const {length} = this.#found;
    this.#at = length ? (at + length) % length : 0;
    const stretch = this.#found[this.#at] ?? null;
    const none = this.input.value.trim() ? "none" : "";
    this.#count.value = length ? `${this.#at + 1}/${length}` : none;
    this.next.hidden = length < 2;
    this.#book.highlight("found", stretch ? [stretch] : []);
    this.#book.reveal(stretch && rangeOf(stretch));
    this.#arrive(stretch);
  }
}
