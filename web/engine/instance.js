// Starts the wasm, and joins it to its host.

import {convert, guessEncoding} from "./encodings.js";
import {failureOf} from "./failure.js";
import {identify} from "./identify.js";
import {Memory} from "./memory.js";
import {Request} from "./request.js";
import {fileServers, unpackShipped} from "./shipped.js";

/**
 * @typedef {object} Setup
 * @property {Uint8Array} wasm
 * @property {Uint8Array} data the shipped files, as web/build.js packs them
 * @property {import("./request.js").Servers} [serve] more requests; these come before the engine's own
 * @property {(seconds: number, job: string) => void} [guard] is told before a sandboxed job how long it may take (0 for
 *   any time), and (0, "") after it. Only ending the thread stops one that overruns.
 */

/**
 * @typedef {object} Message
 * @property {string} name
 * @property {typeof SEVERITIES[number]} severity
 * @property {string} file
 * @property {number} line
 * @property {string} text
 * @property {number} from the bytes of a quote's text that it points at
 * @property {number} to
 */

/** @typedef {(message: Message) => void} Listener */

const SEVERITIES = /** @type {const} */ (["error", "warning", "note", "quote", "summary", "progress"]);
const SEED_BYTES = 8;

/** @type {import("./request.js").Servers} */
const OWN_SERVERS = {
  identify,
  convert,
  "guess-encoding": guessEncoding,
  // A browser has no measure of processor time.
  clock: (request) => request.answer("milliseconds", performance.now().toFixed(0)),
  random: (request) => request.answer("bytes", crypto.getRandomValues(new Uint8Array(SEED_BYTES))),
};

export class Instance {
  /** @type {Map<number, Listener>} by the session's number */
  listeners = new Map();
  #printed = "";
  /** @type {Error | undefined} */
  #failure;

  /**
   * @param {import("./memory.js").Module} module
   * @param {Map<string, Uint8Array>} shipped
   */
  constructor(module, shipped) {
    this.shipped = shipped;
    this.module = module;
    this.memory = new Memory(module);
  }

  /**
   * @param {(settings: object) => Promise<import("./memory.js").Module>} createModule emscripten's
   * @param {Setup} setup
   */
  static async start(createModule, {wasm, data, serve, guard}) {
    const shipped = unpackShipped(data);
    const servers = new Map(Object.entries({...OWN_SERVERS, ...fileServers(shipped), ...serve}));
    /** @type {Instance | undefined} */
    let instance = undefined;
    const module = await createModule({
      wasmBinary: wasm,
      printErr: (/** @type {string} */ line) => instance && (instance.#printed = line),
      onServe: (/** @type {number} */ request) => instance && instance.#serve(servers, request),
      onMessage: (/** @type {number} */ number, /** @type {number} */ message) =>
        instance?.listeners.get(number)?.(instance.#message(message)),
      onGuard: (/** @type {number} */ seconds, /** @type {number} */ job) =>
        instance && guard?.(seconds, instance.memory.string(job)),
    });
    instance = new Instance(module, shipped);
    return instance;
  }

  /**
   * The one way into C. Whatever is thrown in there has left it in mid-step, so it ends the instance.
   * @template T
   * @param {(module: import("./memory.js").Module, put: import("./memory.js").Put) => T} work
   * @returns {T}
   */
  call(work) {
    if (this.#failure) throw this.#failure;
    try {
      return this.memory.lend((put) => work(this.module, put));
    } catch (thrown) {
      throw this.#failure = failureOf(thrown, this.#printed);
    }
  }

  /**
   * @param {Map<string, (request: Request) => void>} servers
   * @param {number} address
   */
  #serve(servers, address) {
    const server = servers.get(this.memory.string(this.module._emend_request_name(address)));
    try {
      server?.(new Request(this.module, this.memory, address));
      return server !== undefined;
    } catch (thrown) {
      // By its name, since a host may be bundled apart from the engine.
      if (!(thrown instanceof Error) || thrown.name !== "Refusal") throw thrown;
      return this.memory.lend((put) => this.module._emend_request_refuse(address, put(thrown.message)));
    }
  }

  /**
   * @param {number} address of an emend_message
   * @returns {Message}
   */
  #message(address) {
    const word = (/** @type {number} */ index) => this.memory.word(address, index);
    const string = (/** @type {number} */ index) => this.memory.string(word(index));
    return {
      name: string(0),
      severity: SEVERITIES[word(1)],
      file: string(2),
      line: word(3),
      text: string(4),
      from: word(5),
      to: word(6),
    };
  }
}
