// A work as the files of one archive, and back. The command needs only book.yaml and what that names; page.json has
// what is the page's own.
import {ANSWERS, MANIFEST} from "../worker/types.js";
import {Failure} from "./runner.js";
import {newWork, ROLES, SETTINGS, withAll, withFile} from "./work.js";

/** @import {NamedBytes} from "../worker/types.js" */
/** @import {Role, Work} from "./work.js" */

const STATE = "emend-page.json";
const FORMAT = 1;

/**
 * @param {Work} work
 * @param {string} manifest its book.yaml; empty if it has no rulebook
 * @returns {NamedBytes[]}
 */
export function archiveFiles(work, manifest) {
  const {recipe, settings, force, choice, ticks} = work;
  const roles = work.files.map(({name, role}) => [name, role]);
  const state = {format: FORMAT, manifest, roles, recipe, settings, force, choice, ticks};
  const texts = [
    [MANIFEST, manifest],
    [ANSWERS, work.answers],
    [STATE, JSON.stringify(state, null, 2)],
  ];
  return [
    ...texts.filter(([, text]) => text).map(([name, text]) => ({name, bytes: new TextEncoder().encode(text)})),
    ...work.files.map(({name, bytes}) => ({name, bytes})),
  ];
}

/**
 * Leaves out what file managers add, and the folder that all the rest is in. No name leads out of the book's folder.
 * @param {NamedBytes[]} files
 * @returns {NamedBytes[]}
 */
export function tidied(files) {
  const isLitter = /^(\._.*|\.git.*|\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini)$/;
  const paths = files
    .map(({name, bytes}) => ({bytes, steps: name.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step))}))
    .filter(({steps}) => steps.length && !steps.some((step) => isLitter.test(step)));
  while (paths.length && paths.every(({steps}) => steps.length > 1 && steps[0] === paths[0].steps[0])) {
    for (const path of paths) path.steps = path.steps.slice(1);
  }
  return paths.map(({steps, bytes}) => ({name: steps.join("/"), bytes}));
}

/**
 * @param {NamedBytes[]} files
 * @returns {boolean}
 */
export function isSavedWork(files) {
  return files.some(({name}) => name === STATE);
}

/**
 * @param {unknown} list
 * @returns {string[]}
 */
function strings(list) {
  return Array.isArray(list) ? list.map(String) : [];
}

/**
 * @param {NamedBytes[]} files of which isSavedWork holds
 * @returns {Work} Files whose roles it does not know are still to be sorted.
 */
export function savedWork(files) {
  /** @type {(name: string) => string} */
  const text = (name) => new TextDecoder().decode(files.find((file) => file.name === name)?.bytes);
  let state;
  try {
    state = JSON.parse(text(STATE)) ?? {};
  } catch (error) {
    throw new Failure(`${STATE} in this archive is damaged (${error}). Take it out, and the rest will open.`);
  }
  if (state.format !== FORMAT) throw new Failure(`${STATE} in this archive is from a later emend than this one.`);
  const choice = {version: String(state.choice?.version ?? ""), modules: strings(state.choice?.modules)};
  /** @type {Work} */
  let work = {...newWork(), choice, force: state.force === true, ticks: strings(state.ticks)};
  const rest = new Map(files.filter(({name}) => name !== STATE).map((file) => [file.name, file]));
  // A book.yaml that was edited since says more than the page can, so it is built on like any other.
  if (text(MANIFEST) === state.manifest) {
    rest.delete(MANIFEST);
    work.recipe = typeof state.recipe === "string" ? state.recipe : null;
    work.settings = Object.fromEntries(SETTINGS.map((key) => [key, String(state.settings?.[key] ?? "")]));
    for (const [name, role] of Array.isArray(state.roles) ? state.roles.map(strings) : []) {
      const file = rest.get(name);
      if (!file || !Object.hasOwn(ROLES, role)) continue;
      work = withFile(work, file, /** @type {Role} */ (role));
      rest.delete(name);
    }
  }
  return withAll(work, [...rest.values()]);
}
