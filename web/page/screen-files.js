// The screen of the files: what each is taken for, how they are read, and what emend had to say of them.
import {ANSWERS} from "../worker/types.js";
import {button, byId, capitalised, field, make, menu, refill, tickBox} from "./dom.js";
import {pickFiles, takeFiles} from "./intake.js";
import {attempt, failureText, messageList} from "./notices.js";
import {downloadAs} from "./output.js";
import {Cancelled} from "./runner.js";
import {hasBook, ROLES, SETTINGS, withFiles} from "./work.js";

/** @import {Child} from "./dom.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Role, Work, WorkFile} from "./work.js" */

/** @type {Record<typeof SETTINGS[number], [label: string, hint: string]>} */
const SETTING_WORDS = {
  title: ["Title", "If not the rulebook’s own"],
  "page-map": ["Page numbers", "If a PDF’s are not found: 3=1 says that its third page is page 1"],
  counting: ["How the sheets count", "Any of headings, bullets, skip-carried, other-printing, pages+2; or plain"],
  encoding: ["Encoding of text files", "If accents come out wrong: windows-1250, macintosh, shift_jis…"],
};

/**
 * @param {Desk} desk
 * @param {(work: Work) => Work} change
 * @returns {Promise<void>}
 */
function rearrange(desk, change) {
  return attempt(() => desk.rearrange((work) => ({...change(work), tab: "files"})));
}

/**
 * @param {number} bytes
 * @returns {string}
 */
function size(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * @param {Desk} desk
 * @param {WorkFile} file
 * @param {number} at
 * @returns {HTMLElement}
 */
function fileRow(desk, {id, name, role, bytes, why}, at) {
  /** @type {(change: (files: WorkFile[]) => WorkFile[]) => Promise<void>} */
  const change = (change) => rearrange(desk, (work) => withFiles(work, change(work.files)));
  /** @type {(chosen: string) => Promise<void>} */
  const assign = (chosen) =>
    change((files) =>
      files.map((file) => ({...file, settled: true, role: file.id === id ? /** @type {Role} */ (chosen) : file.role})),
    );
  const isLast = desk.work.files.length === 1;
  const discard = () => (!desk.work.answers || confirm("Remove this book, with your answers?")) && desk.discard();
  const remove = () => (isLast ? attempt(discard) : change((files) => files.filter((file) => file.id !== id)));
  const raise = () => change((files) => [...files.slice(0, at - 1), files[at], files[at - 1], ...files.slice(at + 1)]);
  return make(
    "li",
    {},
    make(
      "div",
      {class: "name"},
      make("b", {}, name),
      make("small", {}, size(bytes.length)),
      role === "unreadable" && why && make("p", {class: "why"}, capitalised(why)),
    ),
    menu(Object.entries(ROLES), role, assign, {name: `role ${name}`, "aria-label": `What ${name} is`}),
    button("↑", raise, {name: `raise ${name}`, disabled: at === 0, "aria-label": `Move ${name} up`}),
    button("Remove", remove, {name: `remove ${name}`, "aria-label": `Remove ${name}`}),
  );
}

/**
 * @param {Desk} desk
 * @returns {HTMLElement}
 */
function answersRow(desk) {
  const bytes = new TextEncoder().encode(desk.work.answers);
  const remove = () =>
    confirm("Remove all your answers for this book? This cannot be undone.") &&
    rearrange(desk, (work) => ({...work, answers: "", history: []}));
  return make(
    "li",
    {},
    make("div", {class: "name"}, make("b", {}, ANSWERS), make("small", {}, "Your answers")),
    button("Download", () => downloadAs(ANSWERS, bytes), {"aria-label": "Download your answers"}),
    button("Remove", remove, {"aria-label": "Remove your answers"}),
  );
}

/**
 * @param {Desk} desk
 * @returns {Child} why there is no book, if there should be one
 */
function trouble(desk) {
  const {problem, work} = desk;
  if (problem) {
    return make(
      "div",
      {class: "caution", role: "alert"},
      make("h3", {}, problem instanceof Cancelled ? "The book is not made yet" : "emend could not make the book"),
      failureText(problem),
      button("Try again", () => attempt(() => desk.rearrange((same) => ({...same, tab: ""})))),
    );
  }
  return (
    !hasBook(work) &&
    make("p", {class: "hint"}, "None of these is taken for a rulebook. Add yours, or say below which it is.")
  );
}

/**
 * @param {Desk} desk
 * @param {boolean} unfolded
 * @returns {HTMLElement}
 */
function settings(desk, unfolded) {
  const {work} = desk;
  const fields = SETTINGS.map((key) => {
    const change = () => rearrange(desk, (now) => ({...now, settings: {...now.settings, [key]: input.value.trim()}}));
    /** @type {HTMLInputElement} */
    const input = make("input", {name: key, value: work.settings[key] ?? "", autocapitalize: "off", change});
    return field(SETTING_WORDS[key][0], input, SETTING_WORDS[key][1]);
  });
  return make(
    "details",
    {class: "more", open: unfolded},
    make("summary", {}, "If something is read wrongly"),
    ...fields,
    tickBox(
      "Apply sheets that seem to be for another book (the command then needs --force)",
      work.force,
      (force) => rearrange(desk, (now) => ({...now, force})),
      {name: "force"},
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {() => void} paste asks for errata as text
 * @returns {() => void} brings the screen up to date
 */
export function filesScreen(desk, paste) {
  const screen = byId("page_screen_files");
  return () => {
    const {work, worksheet} = desk;
    const notes = (worksheet?.sheets ?? []).flatMap(({file, notes = []}) =>
      notes.map((text) => ({name: "", severity: "note", file, line: 0, text})),
    );
    const messages = [...desk.messages, ...notes];
    refill(
      screen,
      make(
        "div",
        {class: "sheet"},
        make("h2", {}, "Files"),
        trouble(desk),
        make(
          "ul",
          {class: "files"},
          ...work.files.map((file, at) => fileRow(desk, file, at)),
          work.answers !== "" && answersRow(desk),
        ),
        make(
          "p",
          {class: "from"},
          "Sheets apply in the order of their dates, and undated ones in this order. " +
            "Several rulebooks are read as one text.",
        ),
        make(
          "div",
          {class: "acts"},
          button("Add files", () => attempt(async () => takeFiles(desk, await pickFiles())), {
            name: "add",
            class: "primary",
          }),
          button("Paste errata", paste, {name: "paste"}),
          button("Start another book", () => attempt(() => desk.close())),
        ),
        ...work.recipes.map(({name, title}) =>
          tickBox(
            `Use emend’s recipe for ${title}`,
            work.recipe === name,
            (on) => attempt(() => desk.useRecipe(on ? name : "")),
            {name: `recipe ${name}`},
          ),
        ),
        settings(desk, screen.querySelector(".more[open]") !== null),
        messages.length > 0 && make("h2", {}, "What emend noticed"),
        messageList(messages),
      ),
    );
  };
}
