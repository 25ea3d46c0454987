// The first screen, whose words are in page.html: its buttons, and the books that this browser has kept.
import {button, byId, counted, fill, make} from "./dom.js";
import {pickFiles, takeFiles, takeSample} from "./intake.js";
import {attempt} from "./notices.js";

/** @import {Desk} from "./desk.js" */
/** @import {Stored} from "./store.js" */

/**
 * @param {Desk} desk
 * @param {Stored} stored
 * @param {() => void} refresh
 * @returns {HTMLElement}
 */
function shelfRow(desk, {id, title, files, saved}, refresh) {
  const open = () =>
    attempt(async () => {
      const work = await desk.store.load(id);
      if (work) await desk.open(work);
      else refresh();
    });
  const remove = () =>
    attempt(async () => {
      if (confirm(`Remove “${title}” from this browser, with your answers? Your own files are not touched.`))
        await desk.store.remove(id);
      refresh();
    });
  const when = new Date(saved).toLocaleString(undefined, {dateStyle: "medium", timeStyle: "short"});
  return make(
    "li",
    {},
    make(
      "button",
      {type: "button", class: "name", click: open},
      make("b", {}, title),
      make("small", {}, `${counted(files.length, "file")} · ${when}`),
    ),
    button("Remove", remove, {"aria-label": `Remove ${title}`}),
  );
}

/**
 * @param {Desk} desk
 * @param {() => void} paste asks for errata as text
 * @returns {() => void} brings the screen up to date
 */
export function startScreen(desk, paste) {
  const acts = {
    page_pick: async () => takeFiles(desk, await pickFiles()),
    page_pick_sheet: async () => takeFiles(desk, await pickFiles(), "sheets"),
    page_pick_editions: async () => takeFiles(desk, await pickFiles(), "editions"),
    page_sample: () => takeSample(desk),
    page_paste: paste,
  };
  for (const [id, act] of Object.entries(acts)) byId(id).addEventListener("click", () => attempt(act));
  const refresh = async () => {
    const kept = await desk.store.list().catch(() => []); // the person is told when there is something to keep
    byId("page_shelf").hidden = !kept.length;
    fill(byId("page_kept"), ...kept.map((stored) => shelfRow(desk, stored, refresh)));
  };
  return refresh;
}
