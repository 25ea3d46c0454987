// How files come in: picked, dropped, pasted, as an archive, or as the sample.
import {isSavedWork, savedWork, tidied} from "./archive.js";
import {make} from "./dom.js";
import {Failure} from "./runner.js";
import {withAll, withFile} from "./work.js";

/** @import {NamedBytes} from "../worker/types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Intent} from "./work.js" */

/** @typedef {{name: string, file: File}} Offered */

/** @returns {Promise<Offered[]>} It never settles if the person picks none. */
export function pickFiles() {
  return new Promise((resolve) => {
    const change = () => resolve([...(input.files ?? [])].map((file) => ({name: file.name, file})));
    /** @type {HTMLInputElement} */
    const input = make("input", {type: "file", multiple: true, id: "page_picker", hidden: true, change});
    document.getElementById(input.id)?.remove();
    document.body.append(input);
    input.click();
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Offered[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{name: entry.fullPath, file}];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!more.length) return found;
    for (const child of more) found.push(...(await filesUnder(child)));
  }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Offered[]>}
 */
export async function droppedFiles(transfer) {
  const lists = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesUnder(entry).catch(() => unreadFolder(entry));
    return file ? [{name: file.name, file}] : [];
  });
  return (await Promise.all(lists)).flat();
}

/**
 * @param {FileSystemEntry} folder
 * @returns {never}
 */
function unreadFolder(folder) {
  throw new Failure(`The browser will not read the folder ${folder.name}. Drop its files, or a zip archive of it.`);
}

/**
 * @param {Desk} desk
 * @param {Offered} offered
 * @returns {Promise<NamedBytes[]>} the file, or those that it holds
 */
async function contents(desk, {name, file}) {
  const bytes = new Uint8Array(
    await file.arrayBuffer().catch((error) => {
      throw new Failure(`${name} cannot be read: ${error.message}`);
    }),
  );
  if (!/\.zip$/i.test(name)) return [{name, bytes}];
  return tidied((await desk.runner.run(`Unpacking ${name}`, "unpack", {name, bytes})).value);
}

/**
 * Adds the files to the work in hand, unless they are a saved work, which is opened beside it.
 * @param {Desk} desk
 * @param {Offered[]} offered
 * @param {Intent} [intent]
 * @returns {Promise<void>}
 */
export async function takeFiles(desk, offered, intent = "") {
  const files = tidied((await Promise.all(offered.map((one) => contents(desk, one)))).flat());
  if (!files.length) throw new Failure("There are no files in that.");
  await desk.rearrange((work) => desk.sort(isSavedWork(files) ? savedWork(files) : withAll(work, files), intent));
}

/**
 * @param {Desk} desk
 * @param {string} text
 * @returns {Promise<void>}
 */
export function takeErrata(desk, text) {
  const file = {name: "errata.txt", bytes: new TextEncoder().encode(text)};
  return desk.rearrange((work) => desk.sort(withFile({...work, tab: ""}, file, "sheet"), ""));
}

/**
 * @param {Desk} desk
 * @returns {Promise<void>}
 */
export async function takeSample(desk) {
  const {value} = await desk.runner.run("Fetching the sample", "sample", undefined);
  await takeFiles(
    desk,
    value.map(({name, bytes}) => ({name, file: new File([bytes.slice()], name)})),
  );
}
