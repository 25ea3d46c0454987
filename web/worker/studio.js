// The worker's sessions: one that holds the files and what was read of them, and a branch of it for each job.
import {ANSWERS, MANIFEST} from "./types.js";

/** @import {Choice, Message, NamedBytes, Option, Plan} from "./types.js" */
/** @import {Book, Edition, Engine, Session} from "../engine/engine.js" */

/** The library would not do a job, and has said why in its messages. */
export class Refused extends Error {}

/**
 * @param {{status: number, bytes: Uint8Array}} result
 * @returns {Uint8Array}
 */
export function bytesOf(result) {
  const FAILED = 2;
  if (result.status === FAILED) throw new Refused();
  return result.bytes;
}

/**
 * @param {{status: number, bytes: Uint8Array}} result
 * @returns {string}
 */
export function textOf(result) {
  return new TextDecoder().decode(bytesOf(result));
}

/**
 * @template T
 * @param {T | null} handle
 * @returns {T}
 */
export function opened(handle) {
  if (!handle) throw new Refused();
  return handle;
}

/**
 * @param {string} name
 * @param {string[]} values
 * @returns {Option[]}
 */
export function repeated(name, values) {
  return values.map((value) => [name, value]);
}

/**
 * @param {Choice} choice
 * @returns {Option[]}
 */
export function choiceOptions(choice) {
  return [
    ["nearest"],
    ...repeated("as-of", choice.version ? [choice.version] : []),
    ...repeated("with", choice.modules),
  ];
}

/**
 * @param {Session} session
 * @param {Plan} plan
 * @returns {string[]} the names of the plan's fixes files, with its answers, which the session is given
 */
export function provideFixes(session, plan) {
  if (!plan.answers) return plan.fixes;
  session.provide(ANSWERS, new TextEncoder().encode(plan.answers));
  return [...plan.fixes, ANSWERS];
}

/**
 * @param {Session} session
 * @param {Plan} plan
 * @returns {Uint8Array} its book.yaml
 */
export function draftManifest(session, plan) {
  const [first = "", ...more] = plan.rulebooks;
  return bytesOf(
    session.draft(first, [
      ["force"],
      ...repeated("extends", plan.manifest ? [plan.manifest] : []),
      ...repeated("base", more),
      ...repeated("sheet", plan.sheets),
      ...repeated("module", plan.modules),
      ...repeated("commentary", plan.commentaries),
      ...repeated("fixes", provideFixes(session, plan)),
      ...plan.settings,
    ]),
  );
}

/**
 * A book is always opened through the book.yaml that its archive will hold, so the command finds what the page shows.
 * @param {Session} session
 * @param {Plan} plan
 * @returns {Book}
 */
export function openBook(session, plan) {
  session.provide(MANIFEST, draftManifest(session, plan));
  return opened(session.open(MANIFEST, plan.force ? [["force"]] : []));
}

export class Studio {
  /** @type {{plan: string, session: Session, edition: Edition} | null} */
  #shown = null;
  #root;
  #listener;

  /**
   * @param {Engine} engine
   * @param {(message: Message) => void} listener
   */
  constructor(engine, listener) {
    this.engine = engine;
    this.#listener = listener;
    this.#root = engine.session(listener);
  }

  /**
   * @param {NamedBytes[]} files
   * @param {boolean} afresh
   * @returns {void}
   */
  hold(files, afresh) {
    if (afresh || files.length) this.#forget();
    if (afresh) {
      this.#root.free();
      this.#root = this.engine.session(this.#listener);
    }
    for (const file of files) this.#root.provide(file.name, file.bytes);
  }

  /**
   * @template T
   * @param {(session: Session) => T} work
   * @returns {T}
   */
  briefly(work) {
    const session = this.#root.branch();
    try {
      return work(session);
    } finally {
      session.free();
    }
  }

  /**
   * Makes the plan's edition, and keeps it for the answer that is likely to follow.
   * @param {Plan} plan
   * @returns {Edition}
   */
  amend(plan) {
    this.#forget();
    const session = this.#root.branch();
    try {
      const edition = opened(openBook(session, plan).amend(choiceOptions(plan.choice)));
      this.#shown = {plan: JSON.stringify(plan), session, edition};
      return edition;
    } catch (error) {
      session.free();
      throw error;
    }
  }

  /**
   * @param {Plan} plan
   * @returns {Edition} the one that was kept, if it is this plan's
   */
  edition(plan) {
    return this.#shown?.plan === JSON.stringify(plan) ? this.#shown.edition : this.amend(plan);
  }

  /** @returns {void} */
  #forget() {
    this.#shown?.session.free();
    this.#shown = null;
  }
}
