// The screen of things to take away: the amended book in each form, and the archive of the whole work.
import {archiveFiles} from "./archive.js";
import {choiceControls, versionName} from "./choice.js";
import {button, byId, counted, field, make, menu, refill} from "./dom.js";
import {isUnapplied} from "./items.js";
import {attempt} from "./notices.js";
import {download, print, usualPaper, warnOf} from "./output.js";
import {hasBook, planOf} from "./work.js";

/** @import {Choice, Option, Worksheet} from "../worker/types.js" */
/** @import {Child} from "./dom.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @typedef {object} Product
 * @property {string} title
 * @property {string} about
 * @property {string} file the end of its name
 * @property {string} format
 * @property {string} [view] if it has one of its own
 * @property {"qrs"} [command]
 * @property {string} [printed] the format that the browser can print
 */

/** @type {Product[]} */
const PRODUCTS = [
  {
    title: "Amended book",
    file: "amended.html",
    format: "html",
    printed: "pdf",
    about: "One web page with contents, search and links, which works offline. Print it for paper or a PDF.",
  },
  {
    title: "Stamped PDF",
    file: "stamped.pdf",
    format: "pdf",
    view: "stamp",
    about: "The publisher’s own pages, with the corrections drawn on them.",
  },
  {
    title: "Slips",
    file: "slips.html",
    format: "html",
    view: "slips",
    printed: "html",
    about: "Only the changed paragraphs, by page, to cut out and paste in.",
  },
  {
    title: "Quick-reference sheet",
    file: "quick-reference.html",
    format: "html",
    command: "qrs",
    printed: "html",
    about: "Tables and main rules for the game table, from the amended text.",
  },
  {title: "Word", file: "amended.docx", format: "docx", about: "For editing. Marked changes come as tracked changes."},
  {title: "Markdown", file: "amended.md", format: "md", about: "Plain text, for a wiki or a repository."},
];

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} acts
 * @returns {HTMLElement}
 */
function tile(title, about, ...acts) {
  return make("li", {}, make("h3", {}, title), make("p", {}, about), make("div", {class: "acts"}, ...acts));
}

/**
 * @param {Choice} choice
 * @returns {string} for a shell, where names stay names
 */
function commandFor({version, modules}) {
  const word = (/** @type {string} */ name) => (/^[\w.,-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`);
  const asOf = version ? ` --as-of ${word(version)}` : "";
  return `emend apply book.yaml${asOf}${modules.length ? ` --with ${word(modules.join(","))}` : ""}`;
}

/**
 * @param {Desk} desk
 * @returns {Promise<void>}
 */
async function saveArchive({runner, work}) {
  const doing = "Packing the archive";
  const manifest = hasBook(work) ? (await runner.run(doing, "manifest", {plan: planOf(work)}, work.files)).value : "";
  download(work, "emend.zip", (await runner.run(doing, "pack", {files: archiveFiles(work, manifest)})).value);
}

/**
 * @param {Desk} desk
 * @returns {() => void} brings the screen up to date
 */
export function saveScreen(desk) {
  const screen = byId("page_screen_save");
  /** @type {{view: string, since: string, paper: string}} */
  const wanted = {view: "marked", since: "", paper: usualPaper()};

  /** @type {(product: Product, printing: boolean) => Promise<void>} */
  const produce = async ({title, file, format, view = wanted.view, command, printed = format}, printing) => {
    const {work} = desk;
    /** @type {Option[]} */
    const options = command ? [] : [["view", view]];
    if (view !== "stamp") options.push(["paper", wanted.paper]);
    const order = {
      plan: planOf(work),
      command: command ?? /** @type {const} */ ("write"),
      options,
      since: wanted.since,
    };
    const {value, messages} = await desk.runner.run(
      `${title}: making it`,
      "write",
      printing ? {...order, format: printed, printing} : {...order, format},
      work.files,
    );
    if (printing) print(new TextDecoder().decode(value));
    else download(work, file, value);
    warnOf(messages, desk.messages);
  };

  /** @type {(product: Product, worksheet: Worksheet) => HTMLElement} */
  const productTile = (product, worksheet) => {
    const {title, about, file} = product;
    if (product.view === "stamp" && !worksheet.has_pdf) return tile(title, "This needs the rulebook as a PDF.");
    return tile(
      title,
      about,
      button("Download", () => attempt(() => produce(product, false)), {
        name: file,
        "aria-label": `Download: ${title}`,
      }),
      product.printed &&
        button("Print", () => attempt(() => produce(product, true)), {
          name: `print ${file}`,
          "aria-label": `Print: ${title}`,
        }),
    );
  };

  /** @type {(key: keyof typeof wanted, label: string, choices: [string, string][]) => HTMLElement} */
  const setting = (key, label, choices) => {
    if (!choices.some(([value]) => value === wanted[key])) [[wanted[key]]] = choices;
    return field(
      label,
      menu(
        choices,
        wanted[key],
        (value) => {
          wanted[key] = value;
        },
        {name: key},
      ),
    );
  };

  /** @type {(worksheet: Worksheet) => Child[]} */
  const products = (worksheet) => {
    const {versions, version, edits} = worksheet;
    const left = edits.filter(isUnapplied).length;
    const between = versions.slice(
      1,
      versions.findIndex(({name}) => name === version),
    );
    const controls = choiceControls(desk, worksheet, screen.querySelector(".popup[open]") !== null);
    const since = setting("since", "Changes since", [
      ["", "The printed book"],
      ...between.map((one) => /** @type {[string, string]} */ ([one.name, versionName(one)])),
    ]);
    return [
      make("h2", {}, "Take the book away"),
      left > 0 &&
        make(
          "p",
          {class: "caution"},
          `${counted(left, "edit is", "edits are")} not applied yet. `,
          "Unless you hide the changes, each is shown at its place. ",
          button("Settle them", () => desk.remember({tab: "book"}), {class: "link"}),
        ),
      make(
        "div",
        {class: "fields"},
        controls.some(Boolean) &&
          make("div", {class: "field"}, make("span", {}, "Text"), make("div", {class: "acts"}, ...controls)),
        setting("view", "Changes", [
          ["marked", "Marked, with sources"],
          ["redline", "Old and new words"],
          ["clean", "Hidden"],
        ]),
        between.length > 0 && since,
        setting("paper", "Paper", [
          ["a4", "A4"],
          ["letter", "US Letter"],
        ]),
      ),
      make("ul", {class: "tiles"}, ...PRODUCTS.map((product) => productTile(product, worksheet))),
    ];
  };

  return () =>
    refill(
      screen,
      make(
        "div",
        {class: "sheet"},
        ...(desk.worksheet ? products(desk.worksheet) : []),
        make("h2", {}, "Keep your work"),
        make(
          "ul",
          {class: "tiles"},
          tile(
            "Archive",
            "Your files, answers and ticks in one zip. This browser keeps them too, until its data is cleared. " +
              "Drop the archive on this page to go on elsewhere. Unpacked, it gives this text with: " +
              commandFor(desk.work.choice),
            button("Download", () => attempt(() => saveArchive(desk)), {
              name: "archive",
              class: "primary",
              "aria-label": "Download: Archive",
            }),
          ),
        ),
      ),
    );
}
