// The work in hand and the book that it makes. Every change goes through here, is stored, and is announced as "change".
import {Failure} from "./runner.js";
import {Overtaken} from "./store.js";
import {hasBook, named, newId, newWork, planOf, recipeOf, sorted} from "./work.js";

/** @import {Choice, Message, Option, View, Worksheet} from "../worker/types.js" */
/** @import {Runner} from "./runner.js" */
/** @import {Store} from "./store.js" */
/** @import {Intent, Work} from "./work.js" */

const MOST_UNDONE = 100;

export const UNKEPT =
  "This browser will not keep your work: it may be out of room, or in a private mode. " +
  "Download the archive, under Save, before you close the page.";

export class Desk extends EventTarget {
  /** @type {Work} It has no files while the first screen shows. */
  work = newWork();
  /** @type {Worksheet | null} */
  worksheet = null;
  /** @type {Record<string, string>} */
  pictures = {};
  /** @type {Message[]} what the library said on opening the book */
  messages = [];
  /** @type {Failure | null} why there is no worksheet */
  problem = null;
  /** What to tell the person of storing; empty if all is well. */
  caution = "";
  /** How many changes are under way. */
  pending = 0;
  /** How many changes have yet to reach the store. */
  unsaved = 0;

  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  /** @type {Promise<unknown>} */
  #saves = Promise.resolve();

  /**
   * @param {Runner} runner
   * @param {Store} store
   */
  constructor(runner, store) {
    super();
    this.runner = runner;
    this.store = store;
  }

  /**
   * @param {Work} work
   * @returns {Promise<void>}
   */
  open(work) {
    return this.#inTurn(async () => {
      await this.#saves;
      this.work = work;
      this.caution = "";
      await this.#amend();
    });
  }

  /** @returns {Promise<void>} */
  async close() {
    this.runner.cancel();
    await this.open(newWork());
  }

  /** @returns {Promise<void>} */
  async discard() {
    const {id} = this.work;
    await this.close();
    await this.store.remove(id);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} recipe "" for none
   * @returns {Promise<void>}
   */
  async useRecipe(recipe) {
    await this.rearrange((work) => ({...work, recipe}));
    const [first] = this.worksheet?.modules ?? [];
    // Who brings a retrofit wants to see it.
    if (first && recipeOf(this.work)?.has_role === "module")
      await this.choose({...this.work.choice, modules: [first.name]});
  }

  /**
   * Changes the files or how they are read, and makes the book again. The change stays even if that fails.
   * @param {(work: Work) => Work | Promise<Work>} change
   * @returns {Promise<void>}
   */
  rearrange(change) {
    return this.#inTurn(async () => {
      const changed = await change(this.work);
      await this.#saves; // they are of the work in hand, which this may put aside
      this.work = changed.id === this.work.id ? {...changed, ticks: this.work.ticks} : changed;
      await this.#amend();
    });
  }

  /**
   * @param {Work} work
   * @param {Intent} intent
   * @returns {Promise<Work>} with a role for each file
   */
  async sort(work, intent) {
    const files = work.files.map(({name}) => name);
    const {value} = await this.runner.run("Reading your files", "sort", {files}, work.files);
    const result = sorted(work, value, intent);
    // Who adds a sheet wants to see it applied.
    const hasNewSheet = work.id === this.work.id && named(result, "sheet").length > named(this.work, "sheet").length;
    return hasNewSheet ? {...result, choice: {...result.choice, version: ""}} : result;
  }

  /**
   * @param {Choice} choice
   * @returns {Promise<void>}
   */
  choose(choice) {
    return this.#inTurn(async () => {
      const order = {plan: {...planOf(this.work), choice}, pictures: false};
      await this.#show(await this.runner.run("Amending the book", "view", order, this.work.files));
    });
  }

  /**
   * Nothing changes unless the library takes the answer and the book can be made with it.
   * @param {number} index
   * @param {Option[]} fix
   * @returns {Promise<void>}
   */
  answer(index, fix) {
    return this.#inTurn(async () => {
      const {answers, at, history, files} = this.work;
      const result = await this.runner.run("Amending the book", "answer", {plan: planOf(this.work), index, fix}, files);
      await this.#show(result, {history: [...history, {answers, at}].slice(-MOST_UNDONE)});
    });
  }

  /** @returns {Promise<void>} */
  undo() {
    return this.#inTurn(async () => {
      const {history, files} = this.work;
      const last = history.at(-1);
      if (!last) return;
      const order = {plan: {...planOf(this.work), answers: last.answers}, pictures: false};
      await this.#show(await this.runner.run("Undoing", "view", order, files), {
        history: history.slice(0, -1),
        at: last.at,
      });
    });
  }

  /**
   * Keeps what has no bearing on the book's text.
   * @param {Partial<Pick<Work, "at" | "ticks" | "tab">>} change
   * @returns {void}
   */
  remember(change) {
    this.work = {...this.work, ...change};
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {Promise<void>} once it has what another tab has done meanwhile */
  async catchUp() {
    await this.#saves;
    const {id} = this.work;
    const newer = !this.pending && (await this.store.isOvertaken(id).catch(() => false)) && (await this.store.load(id));
    if (newer) await this.open(newer);
  }

  /**
   * @param {() => Promise<void>} change
   * @returns {Promise<void>}
   */
  #inTurn(change) {
    this.pending++;
    this.dispatchEvent(new Event("change"));
    const done = this.#turns.then(change).finally(() => {
      this.pending--;
      this.dispatchEvent(new Event("change"));
    });
    this.#turns = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<void>} */
  async #amend() {
    const {work} = this;
    this.worksheet = this.problem = null;
    this.messages = [];
    this.pictures = {};
    // If making the book ends the whole tab, the page must not try it again as soon as it is opened.
    this.#remind("");
    this.#save();
    try {
      const order = {plan: planOf(work), pictures: true};
      if (hasBook(work)) await this.#show(await this.runner.run("Amending the book", "view", order, work.files));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.problem = error;
    }
    this.#remind(work.files.length ? this.work.id : "");
  }

  /**
   * @param {{value: View, messages: Message[]}} result
   * @param {Partial<Work>} [change] that goes with it
   * @returns {Promise<void>}
   */
  async #show({value: {worksheet, answers, choice}, messages}, change = {}) {
    Object.assign(this.pictures, worksheet.pictures);
    const wanted = [...worksheet.html.matchAll(/<img data-picture="([^"]+)"/g)];
    if (!worksheet.pictures && wanted.some(([, name]) => !(name in this.pictures))) {
      const order = {plan: {...planOf(this.work), answers, choice}, pictures: true};
      const {value} = await this.runner.run("Fetching pictures", "view", order, this.work.files);
      Object.assign(this.pictures, value.worksheet.pictures);
    }
    this.work = {...this.work, ...change, answers, choice, title: worksheet.title};
    this.worksheet = worksheet;
    this.messages = messages;
    this.#save();
  }

  /**
   * @param {string} id
   * @returns {void}
   */
  #remind(id) {
    this.#keep(() => this.store.setCurrent(id));
  }

  /** @returns {void} */
  #save() {
    this.#keep(() => this.#write());
  }

  /**
   * @param {() => Promise<void>} write
   * @returns {void}
   */
  #keep(write) {
    this.unsaved++;
    this.dispatchEvent(new Event("saving"));
    this.#saves = this.#saves
      .then(write)
      .catch(() => {
        this.caution = UNKEPT;
        this.dispatchEvent(new Event("change"));
      })
      .finally(() => {
        this.unsaved--;
        this.dispatchEvent(new Event("saving"));
      });
  }

  /** @returns {Promise<void>} */
  async #write() {
    const {work} = this;
    if (!work.files.length) return;
    try {
      await this.store.save({...work, title: titleOf(work)});
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      this.work = {...this.work, id: newId()};
      this.caution = "This book was also changed in another tab. Nothing is lost: what you do here is kept as a copy.";
      this.dispatchEvent(new Event("change"));
      await this.#write();
      await this.store.setCurrent(this.work.id);
    }
  }
}

/**
 * @param {Work} work
 * @returns {string}
 */
export function titleOf(work) {
  return (hasBook(work) && work.title) || named(work, "sheet")[0] || work.files[0]?.name || "";
}
