// Keeps works in the browser's database. A file's bytes are written once, and the rest at every change.

/** @import {Work, WorkFile} from "./work.js" */
/** @typedef {{format: 1,  saved: number}} Stamp */
/** @typedef {Omit<Work, "files"> & Stamp & {files: Omit<WorkFile, "bytes">[]}} Stored */

const FORMAT = 1;

/** Another tab has changed the work since this one read it. */
export class Overtaken extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {Work | Stored} work
 * @returns {string} all of it that would be missed, which where the person stands in it would not
 */
function substanceOf({files, recipe, settings, force, choice, answers, ticks}) {
  return JSON.stringify([files.map(({id, role}) => [id, role]), recipe, settings, force, choice, answers, ticks]);
}

export class Store {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** @type {Map<string, string>} the substance of each work, as this tab last read or wrote it */
  #known = new Map();

  /**
   * @param {IDBTransactionMode} mode
   * @returns {Promise<Record<"works" | "files" | "notes", IDBObjectStore>>}
   */
  async #tables(mode) {
    const names = ["works", "files", "notes"];
    if (!this.#database) {
      const opening = indexedDB.open("emend", FORMAT);
      opening.onupgradeneeded = () => names.forEach((name) => opening.result.createObjectStore(name));
      this.#database = result(opening);
    }
    const transaction = (await this.#database).transaction(names, mode);
    const [works, files, notes] = names.map((name) => transaction.objectStore(name));
    return {works, files, notes};
  }

  /** @returns {Promise<Stored[]>} the latest first */
  async list() {
    /** @type {Stored[]} */
    const all = await result((await this.#tables("readonly")).works.getAll());
    return all.sort((a, b) => b.saved - a.saved);
  }

  /**
   * @param {string} id
   * @returns {Promise<Work | null>}
   */
  async load(id) {
    const {works, files} = await this.#tables("readonly");
    /** @type {Stored | undefined} */
    const stored = await result(works.get(id));
    if (!stored) return null;
    const bytes = await Promise.all(stored.files.map((file) => result(files.get([id, file.id]))));
    this.#known.set(id, substanceOf(stored));
    return {...stored, files: stored.files.map((file, at) => ({...file, bytes: bytes[at]}))};
  }

  /**
   * @param {string} id
   * @returns {Promise<boolean>}
   */
  async isOvertaken(id) {
    /** @type {Stored | undefined} */
    const stored = await result((await this.#tables("readonly")).works.get(id));
    return stored !== undefined && substanceOf(stored) !== this.#known.get(id);
  }

  /**
   * @param {Work} work
   * @returns {Promise<void>}
   */
  async save(work) {
    const {works, files} = await this.#tables("readwrite");
    /** @type {Stored | undefined} */
    const before = await result(works.get(work.id));
    const known = this.#known.get(work.id);
    if (before && substanceOf(before) !== known) {
      if (substanceOf(work) === known) return;
      throw new Overtaken();
    }
    const dropped = new Set(before?.files.map(({id}) => id));
    const listed = work.files.map(({bytes, ...file}) => {
      if (!dropped.delete(file.id)) files.put(bytes, [work.id, file.id]);
      return file;
    });
    for (const id of dropped) files.delete([work.id, id]);
    /** @type {Stored} */
    const stored = {...work, files: listed, format: FORMAT, saved: Date.now()};
    works.put(stored, work.id);
    await committed(works.transaction);
    this.#known.set(work.id, substanceOf(stored));
  }

  /**
   * @param {string} id
   * @returns {Promise<void>}
   */
  async remove(id) {
    const {works, files} = await this.#tables("readwrite");
    works.delete(id);
    files.delete(IDBKeyRange.bound([id], [id, []]));
    await committed(works.transaction);
  }

  /** @returns {Promise<string>} the work to open when the page is next opened, or "" */
  async current() {
    return (await result((await this.#tables("readonly")).notes.get("current"))) ?? "";
  }

  /**
   * @param {string} id
   * @returns {Promise<void>}
   */
  async setCurrent(id) {
    const {notes} = await this.#tables("readwrite");
    notes.put(id, "current");
    await committed(notes.transaction);
  }
}
