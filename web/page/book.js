// The amended book on screen. Its HTML is from emend's own desk.xsl, never from a book's templates.
import {byId} from "./dom.js";
import {rangeOf, wordsChanged} from "./words.js";

/** @import {Proposal} from "../worker/types.js" */
/** @import {Item} from "./items.js" */
/** @import {Stretch} from "./words.js" */

export class BookView {
  text = byId("page_text");
  #pane = byId("page_book");
  #contents = /** @type {HTMLSelectElement} */ (byId("page_contents"));
  #html = "";
  /** @type {Map<string, Element[]>} the parts on show, by the HTML that they came as */
  #parts = new Map();
  /** @type {Element[]} */
  #marked = [];

  constructor() {
    this.#contents.addEventListener("change", () => {
      this.reveal(this.block(this.#contents.value), true);
      this.#contents.value = "";
    });
  }

  /**
   * Only the parts that differ are replaced, so an answer is quick to show and the reader keeps the place.
   * @param {string} html
   * @param {Record<string, string>} pictures
   * @returns {void}
   */
  show(html, pictures) {
    if (html === this.#html) return;
    this.#html = html;
    const template = document.createElement("template");
    template.innerHTML = html;
    const [contents, text] = template.content.firstElementChild?.children ?? [];
    this.#contents.replaceChildren(new Option("Contents", ""), ...(contents?.children ?? []));
    this.#contents.value = "";
    this.#contents.hidden = this.#contents.length < 2;

    const before = this.#parts;
    this.#parts = new Map();
    const wanted = [...(text?.children ?? [])].map((fresh) => {
      const source = fresh.outerHTML;
      const part = before.get(source)?.shift() ?? withPictures(fresh, pictures);
      this.#parts.set(source, [...(this.#parts.get(source) ?? []), part]);
      return part;
    });
    for (const gone of [...before.values()].flat()) gone.remove();
    let next = this.text.firstElementChild;
    for (const part of wanted) {
      if (part === next) next = next.nextElementSibling;
      else this.text.insertBefore(part, next);
    }
  }

  /**
   * @param {string | undefined} id
   * @returns {Element | null}
   */
  block(id) {
    return id ? this.text.querySelector(`[id="${CSS.escape(id)}"]`) : null;
  }

  /**
   * Marks an item's place and its changes, and brings them into sight.
   * @param {Item | undefined} item
   * @param {Proposal} [proposal] whose words to point at
   * @returns {void}
   */
  present(item, proposal) {
    for (const element of this.#marked) element.classList.remove("in-hand");
    const edits = item && !item.sheet?.foreign ? item.edits : [];
    const changes = edits.flatMap(({change}) => [
      ...this.text.querySelectorAll(`[data-change="${CSS.escape(change)}"]`),
    ]);
    const meant = proposal?.is_note ? undefined : proposal;
    const block = this.block(meant?.block || item?.block);
    this.#marked = block ? [...changes, block] : changes;
    for (const element of this.#marked) element.classList.add("in-hand");
    const words = block && meant?.shown ? wordsChanged(block, meant.shown) : null;
    this.highlight("proposed", words ? [words] : []);
    this.reveal(
      words ? rangeOf(words) : (changes.find((element) => element.matches("ins, del, div")) ?? block ?? changes[0]),
    );
  }

  /**
   * @param {"found" | "picked" | "proposed"} name
   * @param {Stretch[]} stretches
   * @returns {void}
   */
  highlight(name, stretches) {
    CSS.highlights?.set(name, new Highlight(...stretches.map(rangeOf)));
  }

  /**
   * Scrolls the book, and nothing around it.
   * @param {Element | Range | null | undefined} target
   * @param {boolean} [atTop] even if it is in sight
   * @returns {void}
   */
  reveal(target, atTop = false) {
    if (!target) return;
    const isHidden = target instanceof Element && !target.getClientRects().length;
    const place = ((isHidden && target.closest(".text > *")) || target).getBoundingClientRect();
    const pane = this.#pane.getBoundingClientRect();
    const margin = pane.height / 12;
    if (!atTop && place.top > pane.top + margin && place.bottom < pane.bottom - margin) return;
    const above = atTop ? margin / 2 : Math.max(margin / 2, (pane.height - place.height) / 3);
    this.#pane.scrollTop += place.top - pane.top - above;
  }
}

/**
 * @param {Element} part
 * @param {Record<string, string>} pictures
 * @returns {Element}
 */
function withPictures(part, pictures) {
  for (const image of part.querySelectorAll("img")) image.src = pictures[image.dataset.picture ?? ""] ?? "";
  return part;
}
