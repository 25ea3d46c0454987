// emend.h for JavaScript, in a worker or under Node. The header documents each call.

// @ts-ignore: `make web` makes it.
import createModule from "../../out/web/glue.mjs";
import {Instance} from "./instance.js";
import {bytesOf, textOf} from "./memory.js";
import {DATA_FOLDER} from "./shipped.js";

export {EngineFailure} from "./failure.js";
export {Refusal} from "./refusal.js";

/** @typedef {import("./instance.js").Message} Message */
/** @typedef {import("./instance.js").Listener} Listener */
/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./memory.js").Put} Put */
/** @typedef {readonly (readonly string[])[]} Options Each is a name and, unless it is a switch, a value. */
/** @typedef {0 | 1 | 2} Status Well, needs a person, or failed. */
/** @typedef {{status: Status, bytes: Uint8Array<ArrayBuffer>}} Result */

/**
 * @param {Put} put
 * @param {Options} options
 */
function putOptions(put, options) {
  return put([...options.flatMap(([name, value]) => [put(name), value === undefined ? 0 : put(value)]), 0, 0]);
}

/** What a session, a book and an edition are: an address in C that is good until its session is freed. */
class Handle {
  #address;

  /**
   * @param {Instance} instance
   * @param {number} address
   * @param {Handle} [owner]
   */
  constructor(instance, address, owner) {
    this.instance = instance;
    this.#address = address;
    this.owner = owner;
    this.freed = false;
  }

  /** @returns {boolean} */
  get gone() {
    return this.freed || Boolean(this.owner?.gone);
  }

  get address() {
    if (this.gone) throw new Error("the session has been freed");
    return this.#address;
  }

  /**
   * Calls a function whose parameters are this, `given`, the options and the result.
   * @param {string} name
   * @param {(string | number)[]} given
   * @param {Options} options
   * @param {string} [start] what the result holds beforehand
   * @returns {Result}
   */
  result(name, given, options, start = "") {
    const {address} = this;
    return this.instance.call((module, put) => {
      const bytes = bytesOf(start);
      const out = put([put(bytes), bytes.length]);
      const values = given.map((value) => typeof value === "string" ? put(value) : value);
      const status = module[`_emend_${name}`](address, ...values, putOptions(put, options), out);
      return {status: /** @type {Status} */ (status), bytes: this.instance.memory.view(out).slice()};
    });
  }
}

export class Edition extends Handle {
  /** @type {(format: string, options?: Options) => Result} */
  write = (format, options = []) => this.result("write", [format], options);

  /** @type {(format: string, options?: Options) => Result} */
  qrs = (format, options = []) => this.result("qrs", [format], options);

  /** @type {(format: string, options?: Options) => Result} */
  lookup = (format, options = []) => this.result("lookup", [format], options);

  /** @type {(format: string, options?: Options) => Result} */
  run = (format, options = []) => this.result("run", [format], options);

  /** @type {(after: Edition, format: string, options?: Options) => Result} */
  diff = (after, format, options = []) => this.result("diff", [after.address, format], options);

  /** @type {(options?: Options) => Result} */
  worksheet = (options = []) => this.result("worksheet", [], options);

  /** @type {(index: number, options: Options, fixes?: string) => {status: Status, text: string}} */
  fix = (index, options, fixes = "") => {
    const {status, bytes} = this.result("fix", [index], options, fixes);
    return {status, text: textOf(bytes)};
  };

  /** Sends the listener what became of the edits. */
  report() {
    const {address} = this;
    this.instance.call((module) => module._emend_report(address));
  }
}

export class Book extends Handle {
  /** @type {(format: string, options?: Options) => Result} */
  show = (format, options = []) => this.result("show", [format], options);

  /** @type {(format: string, options?: Options) => Result} */
  check = (format, options = []) => this.result("check", [format], options);

  /** @param {Options} options */
  amend(options = []) {
    const {address} = this;
    const edition = this.instance.call((module, put) => module._emend_amend(address, putOptions(put, options)));
    return edition ? new Edition(this.instance, edition, this) : null;
  }
}

export class Session extends Handle {
  /** @type {(format: string, options?: Options) => Result} */
  explain = (format, options = []) => this.result("explain", [format], options);

  /** @type {(rulebook: string, options?: Options) => Result} */
  draft = (rulebook, options = []) => this.result("draft", [rulebook], options);

  /** @type {(options?: Options) => Result} */
  sort = (options = []) => this.result("sort", [], options);

  /** @type {Set<Session>} */
  #branches = new Set();
  #onFree;

  /**
   * @param {Instance} instance
   * @param {number} address
   * @param {() => void} onFree
   */
  constructor(instance, address, onFree) {
    super(instance, address);
    this.#onFree = onFree;
  }

  /**
   * @param {string} path
   * @param {string | Uint8Array} content
   */
  provide(path, content) {
    const {address} = this;
    const bytes = bytesOf(content);
    this.instance.call((module, put) => module._emend_provide(address, put(path), put(bytes), bytes.length));
  }

  /**
   * @param {string} path
   * @param {Options} options
   */
  open(path, options = []) {
    const {address} = this;
    const book = this.instance.call((module, put) => module._emend_open(address, put(path), putOptions(put, options)));
    return book ? new Book(this.instance, book, this) : null;
  }

  /** @returns {Session} */
  branch() {
    const {address} = this;
    const made = this.instance.call((module) => module._emend_branch(address));
    /** @type {Session} */
    const branch = new Session(this.instance, made, () => this.#branches.delete(branch));
    this.#branches.add(branch);
    return branch;
  }

  /** Frees its books, editions and branches too. A second call does nothing. */
  free() {
    if (this.freed) return;
    for (const branch of this.#branches) branch.free();
    const {address} = this;
    this.freed = true;
    this.#onFree();
    this.instance.call((module) => module._emend_free(address));
  }
}

export class Engine {
  /** The folder of the shipped templates, sources and amendments. */
  data = DATA_FOLDER;
  #instance;
  #sessions = 0;

  /** @param {Instance} instance */
  constructor(instance) {
    this.#instance = instance;
    this.version = instance.memory.string(instance.module._emend_version());
  }

  /** The bytes that the engine has taken. They are used again, but never given back. */
  get size() {
    return this.#instance.module.HEAPU8.length;
  }

  /**
   * A copy of a shipped file.
   * @param {string} path within `data`
   */
  shipped(path) {
    const bytes = this.#instance.shipped.get(`${DATA_FOLDER}/${path}`);
    if (!bytes) throw new Error(`no file ${path} is shipped`);
    return bytes.slice();
  }

  /** @param {Listener} [listener] */
  session(listener) {
    const number = ++this.#sessions;
    const {listeners} = this.#instance;
    if (listener) listeners.set(number, listener);
    const address = this.#instance.call((module) => module._emend_web_session(number));
    return new Session(this.#instance, address, () => listeners.delete(number));
  }
}

/**
 * Any call may throw an EngineFailure.
 * @param {import("./instance.js").Setup} setup
 */
export async function loadEngine(setup) {
  return new Engine(await Instance.start(createModule, setup));
}
