// How files come in: picked, dropped, pasted, as an archive, or as the sample.
import {isSavedWork, savedWork, tidied} from "./archive.js";
import {titleOf} from "./desk.js";
import {byId, make} from "./dom.js";
import {Cancelled, Failure} from "./runner.js";
import {hasBook, newWork, withAll, withFile} from "./work.js";

/** @import {NamedBytes} from "../worker/types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Intent, Work, WorkFile} from "./work.js" */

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
 * @param {string} book the names of the files that look like a rulebook
 * @param {string} title of the one in hand
 * @returns {Promise<string>} "new", "edition" or "part"; anything else to do nothing
 */
function askAboutBook(book, title) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("page_second_dialog"));
  byId("page_second_words").textContent = `${book} looks like a rulebook, and you have ${title} open.`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), {once: true}));
}

/**
 * A returning person finds the last book open, and may well bring another.
 * @param {Desk} desk
 * @param {Work} work which has a book
 * @param {NamedBytes[]} files
 * @returns {Promise<Work>}
 */
async function besideBook(desk, work, files) {
  const grown = withAll(work, files);
  const added = grown.files.slice(work.files.length);
  const {value} = await desk.runner.run(
    "Reading your files",
    "sort",
    {files: added.map(({name}) => name)},
    grown.files,
  );
  const books = value.files.filter(({role}) => role === "rulebook" || role === "manifest").map(({path}) => path);
  const answer = books.length ? await askAboutBook(books.join(", "), titleOf(work)) : "part";
  if (answer === "new") return desk.sort(withAll(newWork(), files), "");
  if (answer !== "edition" && answer !== "part") throw new Cancelled("");
  /** @type {(file: WorkFile) => WorkFile} */
  const placed = (file) => {
    if (!added.includes(file)) return {...file, settled: file.role !== "unreadable"};
    return answer === "edition" && books.includes(file.name) ? {...file, role: "earlier", settled: true} : file;
  };
  return desk.sort({...grown, files: grown.files.map(placed), tab: answer === "edition" ? "changes" : ""}, "");
}

/**
 * Adds the files to the work in hand, unless they are a work of their own.
 * @param {Desk} desk
 * @param {Offered[]} offered
 * @param {Intent} [intent]
 * @returns {Promise<void>}
 */
export async function takeFiles(desk, offered, intent = "") {
  const files = tidied((await Promise.all(offered.map((one) => contents(desk, one)))).flat());
  if (!files.length) throw new Failure("There are no files in that.");
  await desk.rearrange((work) => {
    if (isSavedWork(files)) return desk.sort(savedWork(files), "");
    return hasBook(work) ? besideBook(desk, work, files) : desk.sort(withAll(work, files), intent);
  });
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
