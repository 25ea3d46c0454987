// What stands in the card's place when no edit is in hand.
import {button, counted, make} from "./dom.js";
import {LISTS} from "./items.js";
import {attempt} from "./notices.js";

/** @import {Desk} from "./desk.js" */
/** @import {Item} from "./items.js" */

/**
 * @param {string} title
 * @param {string} text
 * @param {...(HTMLElement | undefined)} acts
 * @returns {HTMLElement}
 */
function saying(title, text, ...acts) {
  return make(
    "section",
    {class: "card summary"},
    make("h2", {}, title),
    make("p", {}, text),
    make("div", {class: "acts"}, ...acts),
  );
}

/**
 * @param {Desk} desk
 * @param {Item[]} items
 * @param {(item: Item) => void} go
 * @returns {HTMLElement}
 */
export function summary(desk, items, go) {
  const primary = {class: "primary"};
  const open = items.filter(LISTS.open);
  if (open.length) {
    return saying(
      `${counted(open.length, "edit needs", "edits need")} a look`,
      "The book is not fully amended yet.",
      button("Go through them", () => go(open[0]), primary),
    );
  }
  const {choice} = desk.work;
  if (choice.version) {
    return saying(
      "This is not the latest text",
      "Nothing is left to settle in this version, but later sheets are not in it.",
      button("Go to the latest", () => attempt(() => desk.choose({...choice, version: ""})), primary),
    );
  }
  if (!items.length) {
    return saying(
      "No edits in this text",
      "Add an errata sheet, or turn a module on.",
      button("Add errata", () => desk.remember({tab: "files"}), primary),
    );
  }
  const first = items.find(LISTS.applied) ?? items.find(LISTS.notes);
  return saying(
    "Nothing is left to settle",
    "emend can misread an entry, so it is worth stepping through what it applied, and reading the notes.",
    button("Save the book", () => desk.remember({tab: "save"}), primary),
    first && button("Step through", () => go(first)),
  );
}
