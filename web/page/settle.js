// The panel beside the book, in which the person goes through the edits.
import {card, stateOf} from "./card.js";
import {button, byId, counted, fill, hasTouchKeyboard, make, menu, refill} from "./dom.js";
import {isUnapplied, itemsOf, LISTS, neighbour} from "./items.js";
import {attempt, failureText} from "./notices.js";
import {Pen} from "./pen.js";
import {redline} from "./pieces.js";
import {Cancelled, Failure} from "./runner.js";
import {summary} from "./summary.js";

/** @import {Option, Worksheet} from "../worker/types.js" */
/** @import {BookView} from "./book.js" */
/** @import {Acts} from "./card.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Item} from "./items.js" */

const LIST_NAMES = {open: "to look at", applied: "applied", notes: "as notes", answered: "answered"};
const FRESH_MS = 350; // panel.css fades a card in for as long
const BRIEF = 70; // characters of an entry, in the menu

export class Settler {
  /** @type {Item[]} */
  items = [];
  /** @type {Pen | null} */
  pen = null;
  panel = byId("page_panel");

  /** @type {Worksheet | null} */
  #worksheet = null;
  /** @type {string | null} the key of the item on show */
  #key = null;
  #list = "open";
  #freshness = 0;
  /** @type {Map<string, string>} the new words that were typed for each item, and not used yet */
  #drafts = new Map();
  #card = byId("page_card");
  #said = byId("page_said");
  #desk;
  #book;

  /**
   * @param {Desk} desk
   * @param {BookView} book
   */
  constructor(desk, book) {
    this.#desk = desk;
    this.#book = book;
    byId("page_fold").addEventListener("click", () => this.#fold(!this.panel.classList.contains("folded")));
  }

  /** @returns {Item | undefined} */
  get item() {
    return this.items.find(({key}) => key === this.#key);
  }

  /** @returns {boolean} whether the card is about to change, or has only just come up, and so cannot have been read */
  get isUnseen() {
    return this.#desk.pending > 0 || this.panel.classList.contains("fresh");
  }

  /** @returns {boolean} whether words that are selected in the book are meant for an answer */
  get takesWords() {
    const {item} = this;
    const isAnswerable = item?.question?.matter === "unsettled" || Boolean(item?.edit?.skipped);
    return this.pen !== null || (isAnswerable && !this.panel.classList.contains("folded"));
  }

  /**
   * @param {Worksheet} worksheet
   * @param {boolean} isNew it is of other files than the last
   * @returns {void}
   */
  show(worksheet, isNew) {
    const {at} = this.#desk.work;
    if (worksheet === this.#worksheet && at === this.#key) return;
    this.#worksheet = worksheet;
    this.items = itemsOf(worksheet);
    const hasMoved = isNew || at !== this.#key;
    this.#key = at;
    if (isNew) {
      fill(this.#said);
      this.#list = "open";
      const first = this.item ?? this.items.find(LISTS.open);
      this.#key = first?.key ?? "";
    }
    const {item} = this;
    if (hasMoved && item && !LISTS[this.#list](item))
      this.#list = Object.keys(LISTS).find((name) => LISTS[name](item)) ?? this.#list;
    this.#closePen();
    this.#render();
    this.#book.present(
      item,
      item?.question?.proposals?.find((proposal) => proposal.block === item.block),
    );
    if (this.#key !== at) this.#desk.remember({at: this.#key});
  }

  /**
   * @param {Item | undefined} item
   * @returns {void}
   */
  go(item) {
    this.#fold(false);
    this.#desk.remember({at: item?.key ?? ""});
  }

  /**
   * @param {1 | -1} step
   * @returns {void}
   */
  step(step) {
    fill(this.#said);
    this.go(neighbour(this.items, LISTS[this.#list], this.#key ?? "", step));
  }

  /** @returns {Pen | null} */
  openPen() {
    const {item} = this;
    if (item && !this.pen) {
      this.pen = new Pen(this.#book, item, {
        answer: (fix) => this.#answer(fix),
        close: () => this.cancel(),
        keep: (words) => this.#drafts.set(item.key, words),
      });
      const draft = this.#drafts.get(item.key);
      if (draft) this.pen.write(draft);
      fill(this.#said);
      this.#render();
    }
    this.#book.highlight("proposed", []);
    return this.pen;
  }

  /** @returns {void} */
  cancel() {
    if (!this.pen) return;
    this.#closePen();
    this.#render();
  }

  /** @returns {Promise<void>} */
  undo() {
    return attempt(async () => {
      if (!this.#desk.work.history.length) return;
      await this.#desk.undo();
      fill(this.#said, make("p", {}, "Your last answer is undone."));
    });
  }

  /** @returns {void} */
  #closePen() {
    this.pen?.close();
    this.pen = null;
  }

  /**
   * @param {boolean} folded
   * @returns {void}
   */
  #fold(folded) {
    this.panel.classList.toggle("folded", folded);
    byId("page_fold").setAttribute("aria-expanded", String(!folded));
  }

  /**
   * @param {Option[]} fix
   * @returns {Promise<void>}
   */
  async #answer(fix) {
    const asked = this.item;
    const answered = this.items.filter(LISTS.answered).length;
    if (!asked?.edit || this.#desk.pending) return;
    try {
      await this.#desk.answer(asked.edit.index, fix);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!(error instanceof Cancelled)) fill(this.#said, make("div", {class: "refused"}, failureText(error)));
      return;
    }
    this.#drafts.delete(asked.key);
    this.panel.classList.add("fresh");
    clearTimeout(this.#freshness);
    this.#freshness = window.setTimeout(() => this.panel.classList.remove("fresh"), FRESH_MS);
    const now = this.items.find(({key}) => key === asked.key);
    const [[kind]] = fix;
    if (kind === "undo") fill(this.#said, make("p", {}, "That answer is undone."));
    else this.#confirm(now, fix, this.items.filter(LISTS.answered).length - answered);
    // A rejected edit stays in hand, since the person may want to make it rightly.
    const stays = now?.open || kind === "undo" || (kind === "skip" && !isUnapplied(asked.edit));
    if (stays) return;
    this.go(neighbour(this.items, LISTS[this.#list], asked.key, 1));
  }

  /**
   * @param {Item | undefined} item as an answer has left it
   * @param {Option[]} fix
   * @param {number} count of the entries that it answered, since it holds for any that read the same
   * @returns {void}
   */
  #confirm(item, fix, count) {
    const shown = item?.open ? [] : (item?.edits.at(-1)?.shown?.filter(({kind}) => kind !== "same") ?? []);
    const isStep = fix.some(([name]) => ["word", "confirm", "misread"].includes(name));
    const unsettled = isStep ? "Saved, but the entry is still open." : "That did not settle it.";
    const what = item?.open ? unsettled : ((item && stateOf(item)) ?? "Saved");
    fill(
      this.#said,
      make(
        "p",
        {},
        item && !item.open ? button(what, () => this.go(item), {class: "link", title: "Go back to it"}) : what,
        count > 1 ? ` (with ${counted(count - 1, "twin")}) ` : " ",
        shown.length > 0 && redline(shown),
      ),
      button("Undo", () => this.undo(), {"aria-keyshortcuts": "u"}),
    );
  }

  /** @returns {Acts} */
  #acts() {
    const desk = this.#desk;
    return {
      answer: (fix) => this.#answer(fix),
      write: () => {
        const pen = this.openPen();
        if (!hasTouchKeyboard()) pen?.focus();
      },
      next: () => {
        const later = this.items.slice(this.items.findIndex(({key}) => key === this.#key) + 1);
        fill(this.#said);
        this.go(later.find(LISTS[this.#list]));
      },
      look: (proposal) => this.#book.present(this.item, proposal),
      force: () => attempt(() => desk.rearrange((work) => ({...work, force: true}))),
      files: () => desk.remember({tab: "files"}),
    };
  }

  /** @returns {void} */
  #render() {
    const {item} = this;
    const hadFocus = this.#card.contains(document.activeElement);
    this.panel.classList.toggle("writing", this.pen !== null);
    this.panel.classList.toggle("resting", !item);
    this.#renderLists();
    this.#renderSteps();
    fill(
      this.#card,
      item ? card(item, this.#acts(), this.pen?.element) : summary(this.#desk, this.items, (next) => this.go(next)),
    );
    this.#card.scrollTop = 0;
    if (hadFocus) this.#card.focus({preventScroll: true});
  }

  /** @returns {void} */
  #renderLists() {
    refill(
      byId("page_lists"),
      ...Object.entries(LIST_NAMES).map(([name, label]) => {
        const members = this.items.filter(LISTS[name]);
        const count = members.reduce((sum, {sheet, edits}) => sum + (sheet?.foreign ? edits.length : 1), 0);
        const click = () => {
          this.#list = name;
          this.#key = null;
          fill(this.#said);
          this.go(members[0]);
        };
        const traits = {
          type: "button",
          name,
          click,
          "aria-pressed": String(name === this.#list),
          class: count ? `has-${name}` : "",
        };
        return make("button", traits, make("b", {}, String(count)), ` ${label}`);
      }),
    );
  }

  /** @returns {void} */
  #renderSteps() {
    const members = this.items.filter(LISTS[this.#list]);
    /** @type {[string, string][]} */
    const choices = members.map(({key, edit, conflict}, at) => [
      key,
      `${at + 1} of ${members.length}: ${(edit?.entry ?? conflict ?? "").slice(0, BRIEF)}`,
    ]);
    if (!members.some(({key}) => key === this.#key))
      choices.unshift([this.#key ?? "", `${members.length} in this list`]);
    const steps = byId("page_steps");
    steps.hidden = !members.length;
    refill(
      steps,
      button("‹", () => this.step(-1), {name: "back", "aria-label": "Previous edit", "aria-keyshortcuts": "k"}),
      menu(choices, this.#key ?? "", (key) => this.go(members.find((item) => item.key === key)), {
        name: "item",
        "aria-label": "Edit",
      }),
      button("›", () => this.step(1), {name: "next", "aria-label": "Next edit", "aria-keyshortcuts": "j"}),
    );
  }
}
