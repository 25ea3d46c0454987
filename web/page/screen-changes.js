// The screen that compares two editions or versions, and gives the errata sheet between them.
import {versionName} from "./choice.js";
import {button, byId, field, fill, make, menu, tickBox} from "./dom.js";
import {attempt, failureText} from "./notices.js";
import {download, framed, print, usualPaper, warnOf} from "./output.js";
import {Failure} from "./runner.js";
import {named, planOf} from "./work.js";

/** @import {Message, Option, Side, Worksheet} from "../worker/types.js" */
/** @import {Desk} from "./desk.js" */

/** @typedef {{label: string, side: Side}} Text */

/** @type {[string, string][]} */
const FORMS = [
  ["docx", "Word"],
  ["html", "Web page"],
  ["md", "Markdown"],
  ["txt", "Plain text"],
];

/**
 * @param {Desk} desk
 * @returns {Text[]} all that can be compared, oldest first
 */
export function comparable({work, worksheet}) {
  if (!worksheet) return [];
  const {versions, version} = worksheet;
  const {rulebooks, manifest, fixes, answers, settings, choice} = planOf(work);
  /** @type {(file: string) => Text} */
  const plain = (file) => ({label: file, side: {file}});
  const isPlain =
    versions.length === 1 && rulebooks.length === 1 && !manifest && !fixes.length && !answers && !settings.length;
  const own = isPlain
    ? rulebooks.map(plain)
    : versions.map((one) => ({label: versionName(one), side: {choice: {version: one.name, modules: []}}}));
  const chosen = {label: `${versionName({name: version})}, with ${choice.modules.join(", ")}`, side: {choice}};
  return [...named(work, "earlier").map(plain), ...own, ...(choice.modules.length ? [chosen] : [])];
}

/**
 * @param {(format: string, options: Option[], ending: string) => Promise<void>} save
 * @returns {HTMLElement}
 */
function errataForm(save) {
  const title = make("input", {name: "title"});
  const old = make("input", {name: "old-version", placeholder: "1.0", size: "6"});
  const now = make("input", {name: "new-version", placeholder: "1.1", size: "6"});
  const date = make("input", {name: "date", type: "date"});
  const form = menu(FORMS, "docx", () => {}, {name: "form"});
  let rulesOnly = false;
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    /** @type {Option[]} */
    const options = [
      ["form", form.value],
      ["paper", usualPaper()],
      ["title", title.value],
      ["date", date.value],
      ["versions", (old.value || now.value) && `${old.value},${now.value}`],
      ["without", rulesOnly ? "examples,contents,credits" : ""],
    ];
    attempt(() =>
      save(
        "errata",
        options.filter(([, value]) => value),
        `errata.${form.value}`,
      ),
    );
  };
  return make(
    "form",
    {submit},
    make("p", {}, "The sheet that turns the first text into the second. emend proves it by applying it."),
    field("Title", title, "If not the book’s own"),
    make("div", {class: "fields"}, field("Old version", old), field("New version", now)),
    make("div", {class: "fields"}, field("Date", date), field("Form", form)),
    tickBox("Leave out examples, contents and credits", false, (checked) => {
      rulesOnly = checked;
    }),
    make("button", {class: "primary", name: "errata"}, "Download the errata sheet"),
  );
}

/**
 * @param {Desk} desk
 * @param {Text[]} texts
 * @returns {HTMLElement[]}
 */
function comparison(desk, texts) {
  const pair = [0, texts.length - 1];
  const view = make("div", {class: "framed"});
  const lacking = make(
    "div",
    {class: "banner", hidden: true},
    make("p", {}, "Edits that are not applied yet are not compared."),
    button("Settle them", () => desk.remember({tab: "book"}), {class: "link"}),
  );
  let html = "";

  /** @type {(format: string, options: Option[]) => Promise<Uint8Array>} */
  const compare = async (format, options) => {
    const order = {plan: planOf(desk.work), sides: pair.map((at) => texts[at].side), format, options};
    const {value, messages} = await desk.runner.run("Comparing", "compare", order, desk.work.files);
    const isLack = (/** @type {Message} */ {name}) => name === "diff-lacks-edits";
    lacking.hidden = !messages.some(isLack);
    if (format !== "html")
      warnOf(
        messages.filter((message) => !isLack(message)),
        desk.messages,
      );
    return value;
  };
  /** @type {(format: string, options: Option[], ending: string) => Promise<void>} */
  const save = async (format, options, ending) => download(desk.work, ending, await compare(format, options));
  const load = async () => {
    fill(view);
    try {
      html = new TextDecoder().decode(await compare("html", [["paper", usualPaper()]]));
      fill(view, framed(html, "What changed"));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill(view, make("div", {class: "sheet"}, failureText(error), button("Try again", load)));
    }
  };
  /** @type {(side: number, label: string) => HTMLElement} */
  const chooser = (side, label) =>
    make(
      "label",
      {class: "inline"},
      label,
      menu(
        texts.map((text, at) => [String(at), text.label]),
        String(pair[side]),
        (at) => {
          pair[side] = Number(at);
          load();
        },
        {name: label.toLowerCase()},
      ),
    );

  const choosers = [chooser(0, "From"), chooser(1, "To")];
  // Editions that bear no date may have been taken in the wrong order.
  const swap = () => {
    pair.reverse();
    choosers.forEach((label, side) => {
      /** @type {HTMLSelectElement} */ (label.lastChild).value = String(pair[side]);
    });
    load();
  };

  load();
  return [
    make(
      "div",
      {class: "tools wraps"},
      ...choosers,
      button("Swap", swap, {name: "swap"}),
      make(
        "details",
        {class: "popup last"},
        make("summary", {}, "Change list"),
        make(
          "div",
          {class: "stack"},
          button("Download as a web page", () => attempt(() => save("html", [], "changes.html")), {
            name: "changes.html",
          }),
          button("Download as Markdown", () => attempt(() => save("md", [], "changes.md"))),
          button("Download as Word, with tracked changes", () => attempt(() => save("docx", [], "changes.docx"))),
          button("Print", () => print(html)),
        ),
      ),
      make("details", {class: "popup"}, make("summary", {class: "primary"}, "Errata sheet"), errataForm(save)),
    ),
    lacking,
    view,
  ];
}

/**
 * @param {Desk} desk
 * @returns {() => void} brings the screen up to date
 */
export function changesScreen(desk) {
  /** @type {Worksheet | null} */
  let shown = null;
  return () => {
    if (desk.worksheet !== shown) fill(byId("page_screen_changes"), ...comparison(desk, comparable(desk)));
    shown = desk.worksheet;
  };
}
