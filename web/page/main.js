// Starts the page, and shows the screen that suits the work in hand.
import {showBanners} from "./banners.js";
import {Desk, titleOf, UNKEPT} from "./desk.js";
import {licencesDialog, pasteDialog} from "./dialogs.js";
import {button, byId, isTyping, make, refill} from "./dom.js";
import {droppedFiles, takeFiles} from "./intake.js";
import {attempt, progressBar} from "./notices.js";
import {Runner} from "./runner.js";
import {bookScreen} from "./screen-book.js";
import {changesScreen, comparable} from "./screen-changes.js";
import {checklistPlan, checklistScreen} from "./screen-checklist.js";
import {filesScreen} from "./screen-files.js";
import {saveScreen} from "./screen-save.js";
import {startScreen} from "./screen-start.js";
import {Store} from "./store.js";
import {named} from "./work.js";

const desk = new Desk(new Runner(progressBar()), new Store());
const paste = pasteDialog(desk);

/** @type {Record<string, {label: string, suits: () => boolean, update: () => unknown}>} */
const SCREENS = {
  start: {label: "", suits: () => false, update: startScreen(desk, () => paste())},
  book: {label: "Book", suits: () => desk.worksheet !== null, update: bookScreen(desk)},
  changes: {label: "Compare", suits: () => comparable(desk).length > 1, update: changesScreen(desk)},
  checklist: {label: "Checklist", suits: () => checklistPlan(desk).sheets.length > 0, update: checklistScreen(desk)},
  files: {label: "Files", suits: () => true, update: filesScreen(desk, () => paste())},
  save: {label: "Save", suits: () => true, update: saveScreen(desk)},
};

/**
 * @param {string[]} tabs
 * @returns {string}
 */
function screenToShow(tabs) {
  const {work} = desk;
  if (!tabs.length) return "start";
  if (tabs.includes(work.tab)) return work.tab;
  if (desk.problem) return "files";
  const onlyEditions = named(work, "earlier").length > 0 && !named(work, "sheet").length;
  return onlyEditions && tabs.includes("changes") ? "changes" : tabs[0];
}

/** @returns {void} */
function show() {
  document.querySelector("main")?.setAttribute("aria-busy", String(desk.pending > 0));
  if (desk.pending) return; // the last screen stays until the change is whole
  const {work} = desk;
  const tabs = work.files.length ? Object.keys(SCREENS).filter((name) => SCREENS[name].suits()) : [];
  const shown = screenToShow(tabs);
  document.body.dataset.screen = shown;
  document.title = tabs.length ? `${titleOf(work)} · emend` : "emend: errata, written into your rulebook";
  for (const name of Object.keys(SCREENS)) byId(`page_screen_${name}`).hidden = name !== shown;
  const sources = ["rulebook", "manifest"].flatMap((role) => named(work, /** @type {"rulebook"} */ (role))).join(", ");
  const sheets = checklistPlan(desk)
    .sheets.map((path) => path.slice(path.lastIndexOf("/") + 1))
    .join(", ");
  refill(
    byId("page_title"),
    make("b", {}, titleOf(work)),
    sources && make("small", {}, sheets ? `${sources}, amended by ${sheets}` : sources),
  );
  refill(
    byId("page_tabs"),
    ...tabs.map((tab) =>
      button(SCREENS[tab].label, () => attempt(() => desk.remember({tab})), {
        name: tab,
        "aria-current": tab === shown && "page",
      }),
    ),
  );
  showBanners(desk, shown);
  SCREENS[shown].update();
}

/** @returns {void} */
function watchIntake() {
  /** @type {(event: DragEvent) => boolean} */
  const hasFiles = (event) => Boolean(event.dataTransfer?.types.includes("Files"));
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    const transfer = event.dataTransfer;
    document.body.classList.remove("dragging");
    if (!transfer || !hasFiles(event)) return;
    event.preventDefault();
    attempt(async () => takeFiles(desk, await droppedFiles(transfer)));
  });
  document.addEventListener("paste", (event) => {
    const transfer = event.clipboardData;
    if (!transfer || isTyping(event)) return;
    event.preventDefault();
    if (transfer.files.length) attempt(async () => takeFiles(desk, await droppedFiles(transfer)));
    else if (transfer.getData("text").trim()) paste(transfer.getData("text"));
  });
}

/** @returns {void} */
function watchPopups() {
  document.addEventListener("click", ({target}) => {
    for (const popup of document.querySelectorAll(".popup[open]")) {
      if (target instanceof Node && target.isConnected && !popup.contains(target)) popup.removeAttribute("open");
    }
  });
  document.addEventListener("keydown", ({key}) => {
    const popup = key === "Escape" ? document.querySelector(".popup[open]") : null;
    popup?.querySelector("summary")?.focus();
    popup?.removeAttribute("open");
  });
}

desk.addEventListener("change", show);
desk.addEventListener("saving", () => document.body.toggleAttribute("data-saving", desk.unsaved > 0));
addEventListener("beforeunload", (event) => {
  const isAtRisk = desk.unsaved > 0 || desk.caution === UNKEPT;
  if (isAtRisk && desk.work.files.length) event.preventDefault();
});
byId("page_home").addEventListener("click", () => attempt(() => desk.close()));
byId("page_cancel").addEventListener("click", () => desk.runner.cancel());
addEventListener("focus", () => desk.catchUp());
licencesDialog();
watchIntake();
watchPopups();
show();
attempt(async () => {
  await desk.runner.start();
  const last = await desk.store
    .current()
    .then((id) => desk.store.load(id))
    .catch(() => null);
  if (last && !desk.work.files.length && !desk.pending) await desk.open(last);
});
