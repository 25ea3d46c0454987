// A person's work on one book: the files, what each is, and all that was chosen and answered. A Work is never changed;
// a change makes another.
import {ANSWERS, MANIFEST} from "../worker/types.js";

/** @import {Choice, NamedBytes, Option, Plan, Recipe, Sorting} from "../worker/types.js" */

export const ROLES = {
  rulebook: "Rulebook",
  earlier: "Another edition",
  sheet: "Errata sheet",
  module: "Optional module",
  commentary: "Commentary",
  fixes: "Fixes file",
  manifest: "Book description",
  other: "Only if the book names it",
  unreadable: "Left out",
};

export const SETTINGS = /** @type {const} */ (["title", "page-map", "counting", "encoding"]);

/** @typedef {keyof typeof ROLES} Role */
/** @typedef {"" | "sheets" | "editions"} Intent What the person has said that some files are. */

/**
 * @typedef {object} WorkFile
 * @property {string} id under which its bytes are stored
 * @property {string} name
 * @property {Uint8Array} bytes
 * @property {Role} role
 * @property {boolean} settled its role is not to be guessed again
 * @property {string} why it cannot be read
 */

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {string} title
 * @property {WorkFile[]} files
 * @property {Recipe[]} recipes that fit its sheets
 * @property {string | null} recipe the one in use: "" for none, and null until the person has said
 * @property {Partial<Record<typeof SETTINGS[number], string>>} settings
 * @property {boolean} force
 * @property {Choice} choice
 * @property {string} answers the text of the fixes file
 * @property {{answers: string, at: string}[]} history before each of the last answers
 * @property {string} at the key of the edit in hand
 * @property {string[]} ticks of the checklist
 * @property {string} tab
 */

/** @returns {string} */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** @returns {Work} */
export function newWork() {
  return {
    id: newId(),
    title: "",
    files: [],
    recipes: [],
    recipe: null,
    settings: {},
    force: false,
    choice: {version: "", modules: []},
    answers: "",
    history: [],
    at: "",
    ticks: [],
    tab: "",
  };
}

/**
 * @param {Work} work
 * @param {Role} role
 * @returns {string[]}
 */
export function named(work, role) {
  return work.files.filter((file) => file.role === role).map((file) => file.name);
}

/**
 * @param {Work} work
 * @returns {boolean}
 */
export function hasBook(work) {
  return work.files.some(({role}) => role === "rulebook" || role === "manifest");
}

/**
 * @param {Work} work
 * @returns {Recipe | undefined}
 */
export function recipeOf(work) {
  return work.recipes.find(({name}) => name === work.recipe);
}

/**
 * @param {Work} work
 * @returns {Plan}
 */
export function planOf(work) {
  const [manifest = ""] = named(work, "manifest");
  const recipe = manifest ? undefined : recipeOf(work);
  const own = recipe ? [recipe.sheet] : []; // a recipe takes the first sheet for its own
  /** @type {(role: Role) => string[]} */
  const others = (role) => named(work, role).filter((name) => !own.includes(name));
  /** @type {Option[]} */
  const settings = Object.entries({...work.settings, recipe: recipe?.name ?? ""}).filter(([, value]) => value);
  return {
    manifest,
    rulebooks: named(work, "rulebook"),
    sheets: [...own, ...others("sheet")],
    modules: others("module"),
    commentaries: named(work, "commentary"),
    fixes: named(work, "fixes"),
    settings,
    force: work.force,
    answers: work.answers,
    choice: work.choice,
  };
}

/**
 * @param {Work} work
 * @param {string} wanted
 * @returns {string} a name that no file has, even where capitals do not count
 */
function freeName(work, wanted) {
  const taken = [MANIFEST, ANSWERS, "-", ...work.files.map(({name}) => name)].map((name) => name.toLowerCase());
  const first = wanted.toLowerCase() === MANIFEST ? "original.yaml" : wanted;
  let name = first;
  for (let number = 2; taken.includes(name.toLowerCase()); number++) {
    name = first.replace(/(\.[^./]*)?$/, `-${number}$1`);
  }
  return name;
}

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 * @returns {boolean}
 */
function sameBytes(a, b) {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/**
 * @param {Work} work
 * @param {NamedBytes} file It is passed over if the work has it already.
 * @param {Role} [role] if it is known
 * @returns {Work}
 */
export function withFile(work, {name, bytes}, role) {
  if (work.files.some((own) => own.name === name && sameBytes(own.bytes, bytes))) return work;
  if (name === ANSWERS && !work.answers) return {...work, answers: new TextDecoder().decode(bytes)};
  const file = {id: newId(), name: freeName(work, name), bytes, role: role ?? "other", settled: Boolean(role), why: ""};
  return {...work, files: [...work.files, file]};
}

/**
 * @param {Work} work
 * @param {NamedBytes[]} files
 * @returns {Work}
 */
export function withAll(work, files) {
  // A book.yaml is renamed, and must not take the name of a file that it means.
  const ordered = [...files].sort((a, b) => Number(a.name === MANIFEST) - Number(b.name === MANIFEST));
  return ordered.reduce((grown, file) => withFile(grown, file), {...work, tab: ""});
}

/**
 * @param {Work} work
 * @param {WorkFile[]} files
 * @returns {Work} without the recipes of sheets that are gone
 */
export function withFiles(work, files) {
  const sheets = files.filter(({role}) => role === "sheet" || role === "module").map(({name}) => name);
  return {...work, files, recipes: work.recipes.filter(({sheet}) => sheets.includes(sheet))};
}

/**
 * @param {Work} work
 * @param {Sorting} sorting
 * @param {Intent} intent
 * @returns {Work} with the roles that the library found
 */
export function sorted(work, sorting, intent) {
  const roles = new Map(
    sorting.files.map(({path, role}) => [path, /** @type {Role} */ (role in ROLES ? role : "other")]),
  );
  const texts = [...roles].filter(([, role]) => role === "rulebook" || (intent && role === "sheet"));
  if (intent === "sheets") {
    for (const [name] of texts) roles.set(name, "sheet");
  } else if (sorting.editions || intent === "editions") {
    texts.forEach(([name], at) => roles.set(name, at === texts.length - 1 ? "rulebook" : "earlier"));
  }

  const files = work.files.map((file) =>
    file.settled
      ? file
      : {
          ...file,
          role: roles.get(file.name) ?? file.role,
          settled: intent !== "",
          why: sorting.files.find(({path}) => path === file.name)?.why ?? "",
        },
  );
  return withFiles({...work, recipes: sorting.recipes ?? []}, files);
}
