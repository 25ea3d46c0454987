// The page's two dialogs: pasting errata, and the licences of its parts.
import {part} from "../engine/parts.js";
import {byId, fill, make} from "./dom.js";
import {takeErrata} from "./intake.js";
import {attempt} from "./notices.js";

/** @import {Desk} from "./desk.js" */

/**
 * @param {Desk} desk
 * @returns {(text?: string) => void} opens it
 */
export function pasteDialog(desk) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("page_paste_dialog"));
  const area = /** @type {HTMLTextAreaElement} */ (byId("page_pasted"));
  byId("page_paste_cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    attempt(async () => {
      await takeErrata(desk, area.value);
      area.value = ""; // not before, so that the text outlasts a failure
    });
  });
  return (text) => {
    area.value = text ?? area.value;
    dialog.showModal();
  };
}

/** @returns {void} */
export function licencesDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("page_about_dialog"));
  byId("page_about_close").addEventListener("click", () => dialog.close());
  byId("page_about").addEventListener("click", () =>
    attempt(async () => {
      /** @type {{name: string, version: string, licence: string, text: string}[]} */
      const parts = JSON.parse(new TextDecoder().decode(await part("licences")));
      fill(
        byId("page_licences"),
        ...parts.map(({name, version, licence, text}) =>
          make(
            "details",
            {},
            make("summary", {}, make("b", {}, name), ` ${version} `, make("small", {}, licence)),
            make("pre", {}, text),
          ),
        ),
      );
      dialog.showModal();
    }),
  );
}
