// The screen of the amended book: its tools, the text, and the panel of edits.
import {BookView} from "./book.js";
import {choiceControls} from "./choice.js";
import {byId, fill, refill, tickBox} from "./dom.js";
import {Finder} from "./finder.js";
import {watchGestures} from "./gestures.js";
import {Settler} from "./settle.js";

/** @import {Worksheet} from "../worker/types.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {Desk} desk
 * @returns {() => void} brings the screen up to date
 */
export function bookScreen(desk) {
  const book = new BookView();
  const settler = new Settler(desk, book);
  const finder = new Finder(book, {placeholder: "Find", "aria-label": "Find in the book"}, () => null);
  fill(byId("page_find"), finder.element);
  fill(
    byId("page_struck"),
    tickBox("Old words", true, (shown) => book.text.classList.toggle("clean", !shown)),
  );
  watchGestures(byId("page_screen_book"), book, settler);

  /** @type {Worksheet | null} */
  let shown = null;
  let {pictures} = desk;
  return () => {
    const {worksheet} = desk;
    if (!worksheet) return;
    const isNew = pictures !== desk.pictures; // they are fetched afresh whenever the files change
    ({pictures} = desk);
    const choices = byId("page_choice");
    refill(choices, ...choiceControls(desk, worksheet, choices.querySelector("[open]") !== null));
    if (worksheet !== shown) {
      finder.reset("");
      book.show(worksheet.html, pictures);
    }
    shown = worksheet;
    if (isNew) book.reveal(book.text, true);
    settler.show(worksheet, isNew);
  };
}
