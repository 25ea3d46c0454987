// What the pointer and the keys do on the screen of the book.
import {byId, hasTouchKeyboard, isTyping} from "./dom.js";
import {stretchOf, wordAt} from "./words.js";

/** @import {BookView} from "./book.js" */
/** @import {Settler} from "./settle.js" */

const REST_MS = 400;

/**
 * @param {BookView} book
 * @param {Settler} settler
 * @returns {boolean} whether words of the book are selected, and now in the form
 */
function takeSelection(book, settler) {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed || !settler.takesWords) return false;
  const range = selection.getRangeAt(0);
  if (settler.panel.querySelector(".wording")?.contains(range.commonAncestorContainer)) {
    settler.pen?.write(range.toString().replace(/\s+/g, " ").trim());
    return false;
  }
  const stretch = stretchOf(book.text, range);
  if (stretch) settler.openPen()?.select(stretch);
  return stretch !== null;
}

/**
 * @param {MouseEvent} event
 * @param {BookView} book
 * @param {Settler} settler
 * @returns {void}
 */
function clickInBook(event, book, settler) {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a[href^='#']");
  const selection = getSelection();
  if (link) event.preventDefault();
  if (selection && !selection.isCollapsed) return;
  if (settler.pen) {
    const caret = document.caretPositionFromPoint?.(event.clientX, event.clientY);
    const node = caret?.offsetNode ?? selection?.anchorNode;
    const word = node && wordAt(node, caret?.offset ?? selection?.anchorOffset ?? 0);
    if (word) settler.pen.tap(word);
    if (word && !hasTouchKeyboard()) settler.pen.focus();
    return;
  }
  const change = target.closest("[data-change]")?.getAttribute("data-change");
  const item = settler.items.find(({edits}) => edits.some((edit) => edit.change === change));
  if (link) book.reveal(book.block(decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "")), true);
  else if (item) settler.go(item);
}

/**
 * @param {string} key
 * @param {Settler} settler
 * @returns {(() => unknown) | undefined} what it does
 */
function shortcut(key, settler) {
  if (key === "/") return () => byId("page_find").querySelector("input")?.focus();
  if (key === "u") return () => settler.undo();
  const control = settler.pen ? null : settler.panel.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement) || !control.offsetParent) return undefined;
  return () => {
    control.click();
    settler.pen?.focus();
  };
}

/**
 * Words that miss their field must not be taken for a string of answers. So after a key that came too soon or means
 * nothing, none counts until the keyboard has rested.
 * @param {HTMLElement} screen
 * @param {Settler} settler
 * @returns {void}
 */
function watchKeys(screen, settler) {
  let deafUntil = 0;
  document.addEventListener("keydown", (event) => {
    if (screen.hidden || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    if (key === "escape" && byId("page_find").contains(document.activeElement)) byId("page_book").focus();
    else if (key === "escape") settler.cancel();
    if (isTyping(event) || event.altKey || key.length > 1) return;
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && (key !== "z" || event.shiftKey)) return;
    const act = shortcut(isCommand ? "u" : key, settler);
    const isHeld = event.repeat && !"jk".includes(key);
    if (act) event.preventDefault();
    if (!act || isHeld || settler.isUnseen || event.timeStamp < deafUntil) deafUntil = event.timeStamp + REST_MS;
    else act();
  });
}

/**
 * @param {HTMLElement} screen
 * @param {BookView} book
 * @param {Settler} settler
 * @returns {void}
 */
export function watchGestures(screen, book, settler) {
  document.addEventListener("selectionchange", () => takeSelection(book, settler));
  // With a finger, the selection's handles are still in use, so the focus stays where it is.
  book.text.addEventListener("pointerup", (event) => {
    if (event.pointerType !== "mouse") return;
    setTimeout(() => takeSelection(book, settler) && settler.pen?.focus());
  });
  book.text.addEventListener("click", (event) => clickInBook(event, book, settler));
  // The second click of a double one would answer the next edit.
  byId("page_card").addEventListener(
    "click",
    (event) => {
      if (!settler.isUnseen) return;
      event.preventDefault();
      event.stopPropagation();
    },
    {capture: true},
  );
  watchKeys(screen, settler);
}
