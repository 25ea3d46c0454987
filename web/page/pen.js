// The form for making a change: the words of the book, selected there or found by typing, and the new ones.
import {button, field, fill, make, tickBox} from "./dom.js";
import {Finder} from "./finder.js";
import {redline} from "./pieces.js";
import {placeOptions, textOf, wordsOf} from "./words.js";

/** @import {Option, Piece} from "../worker/types.js" */
/** @import {BookView} from "./book.js" */
/** @import {Item} from "./items.js" */
/** @import {Stretch} from "./words.js" */

const WAYS = {replace: "Instead", before: "Before", after: "After", paragraph: "New ¶"};
const CONTEXT = 40; // characters on either side, in the preview

export class Pen {
  /** @type {Stretch | null} */
  #picked = null;
  /** Whether the pick is one tapped word, from which the next tap may reach further. */
  #isAnchor = false;
  #way = "replace";
  #misread = false;
  #preview = make("p", {class: "preview"});
  #book;
  #finder;
  /** @type {HTMLTextAreaElement} */
  #words;
  #submit = make("button", {class: "primary"});
  #note;

  /**
   * @param {BookView} book
   * @param {Item} item
   * @param {{answer: (fix: Option[]) => void, close: () => void, keep: (words: string) => void}} acts
   */
  constructor(book, item, {answer, close, keep}) {
    this.#book = book;
    const adds = !item.open && !item.edit?.skipped;
    this.#finder = new Finder(
      book,
      {name: "old", placeholder: "Select or tap them, or type them here"},
      () => book.block(item.block),
      (stretch) => this.#take(stretch),
    );
    this.#words = make(
      "textarea",
      {
        name: "new",
        rows: "2",
        autocapitalize: "off",
        placeholder: "Leave empty to delete",
        input: () => {
          keep(this.#words.value);
          this.#update();
        },
        focus: () => this.#words.value === this.#words.defaultValue && this.#words.select(),
        keydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          if (!event.repeat) this.element.requestSubmit();
        },
      },
      adds ? "" : item.edit?.new,
    );
    this.#note = button("Keep the entry as a note there", () =>
      answer([["note"], ["block", this.#picked?.from.block.id ?? ""]]),
    );
    const ways = Object.entries(WAYS).map(([way, label]) =>
      make(
        "label",
        {},
        make("input", {
          type: "radio",
          name: "way",
          value: way,
          checked: way === this.#way,
          change: () => {
            this.#way = way;
            this.#update();
          },
        }),
        make("span", {}, label),
      ),
    );
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (document.activeElement === this.#finder.input) this.focus();
      else if (!this.#submit.disabled) answer(this.#fix());
    };
    this.element = make(
      "form",
      {class: "pen", submit},
      field("Words in the book", this.#finder.element),
      field("New words", this.#words),
      make("div", {class: "segments", role: "radiogroup", "aria-label": "Where the new words go"}, ...ways),
      this.#preview,
      make("div", {class: "acts"}, this.#submit, button("Cancel", close)),
      make(
        "details",
        {class: "more"},
        make("summary", {}, "More"),
        tickBox("emend misread the book here, so this only corrects its reading", false, (checked) => {
          this.#misread = checked;
        }),
        !adds && this.#note,
      ),
    );
    this.#update();
  }

  /** @returns {void} */
  focus() {
    const input = this.#picked ? this.#words : this.#finder.input;
    input.focus({preventScroll: true});
    input.select();
    this.#submit.scrollIntoView({block: "nearest"});
  }

  /** @returns {void} */
  close() {
    this.#book.highlight("picked", []);
    this.#finder.reset("");
  }

  /**
   * @param {Stretch} stretch
   * @returns {void}
   */
  select(stretch) {
    this.#finder.reset(wordsOf(stretch).old);
    this.#take(stretch);
  }

  /**
   * One tap picks a word, and a second in the same paragraph all from there to here.
   * @param {Stretch} word
   * @returns {void}
   */
  tap(word) {
    const first = this.#isAnchor && this.#picked?.from.block === word.from.block ? this.#picked : word;
    this.select({
      from: first.from.at < word.from.at ? first.from : word.from,
      to: first.to.at > word.to.at ? first.to : word.to,
    });
    this.#isAnchor = first === word;
  }

  /**
   * @param {string} words
   * @returns {void}
   */
  write(words) {
    this.#words.value = words;
    this.#update();
  }

  /**
   * @param {Stretch | null} stretch
   * @returns {void}
   */
  #take(stretch) {
    this.#picked = stretch;
    this.#isAnchor = false;
    this.#book.highlight("picked", stretch ? [stretch] : []);
    this.#update();
  }

  /** @returns {{stretch: Stretch, words: string} | null} what is to go, which may be nothing, and what is to come */
  #change() {
    if (!this.#picked) return null;
    const {from, to} = this.#picked;
    const words = this.#words.value.trim();
    const end = {block: to.block, at: textOf(to.block).trimEnd().length};
    const spot = {before: from, after: to, paragraph: end}[this.#way];
    if (!spot) return {stretch: this.#picked, words};
    return words ? {stretch: {from: spot, to: spot}, words: spot === end ? `\n\n${words}` : words} : null;
  }

  /** @returns {Option[]} */
  #fix() {
    const change = this.#change();
    /** @type {Option[]} */
    const kind = this.#misread ? [["misread"]] : [];
    return change ? [["words", change.words], ...placeOptions(change.stretch), ...kind] : [];
  }

  /** @returns {void} */
  #update() {
    const change = this.#change();
    this.#note.disabled = !this.#picked;
    this.#submit.disabled = !change;
    this.#submit.textContent = change && !change.words ? "Delete these words" : "Make the change";
    fill(this.#preview, change && redline(previewOf(change.stretch, change.words)));
  }
}

/**
 * @param {Stretch} stretch
 * @param {string} words
 * @returns {Piece[]}
 */
function previewOf(stretch, words) {
  const {before, old, after} = wordsOf(stretch);
  /** @type {Piece[]} */
  const pieces = [
    {kind: "same", text: before.length > CONTEXT ? before.slice(-CONTEXT).replace(/^\S*/, "…") : before},
    {kind: "old", text: old},
    {kind: "new", text: words.replace(/^\n+/, "¶ ")},
    {kind: "same", text: after.length > CONTEXT ? after.slice(0, CONTEXT).replace(/\S*$/, "…") : after},
  ];
  return pieces.filter(({text}) => text);
}
