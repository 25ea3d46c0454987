// Has the worker do jobs, one after another. To cancel a job, or when one overruns or crashes, it ends the worker; the
// next job starts another. So nothing that matters may live only there.
import {part} from "../engine/parts.js";
import {typeset} from "../pdf/typeset.js";

/** @import {Command, Message, NamedBytes, Report} from "../worker/types.js" */
/** @import {JOBS} from "../worker/jobs.js" */

/**
 * Who is told how a job goes.
 * @typedef {object} Watcher
 * @property {(doing: string) => void} begin
 * @property {(text: string, share: number | null) => void} advance
 * @property {() => void} end
 */

/** A job that gave no result. */
export class Failure extends Error {
  /**
   * @param {string} text
   * @param {Message[]} [messages] the library's
   */
  constructor(text, messages = []) {
    super(text);
    this.messages = messages;
  }
}

export class Cancelled extends Failure {}

export class Runner {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {Promise<Uint8Array[]> | null} */
  #parts = null;
  /** @type {NamedBytes[]} */
  #held = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(failure: Failure) => void} */
  #abort = () => {};
  #watcher;

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
  }

  /** @returns {Promise<Worker>} It is worth calling early, so that the worker is ready when the files come. */
  start() {
    this.#parts ??= Promise.all([part("worker"), part("engine"), part("pdfium"), part("data")]);
    this.#worker ??= this.#parts.then(([script, engine, pdfium, data]) => {
      const worker = new Worker(URL.createObjectURL(new Blob([script.slice()], {type: "text/javascript"})));
      send(worker, {kind: "start", engine, pdfium, data});
      return worker;
    });
    return this.#worker;
  }

  /** @returns {void} */
  cancel() {
    this.#abort(new Cancelled("You cancelled this before it was done."));
  }

  /**
   * @template {keyof typeof JOBS} J
   * @param {string} doing what to call it while it runs
   * @param {J} job
   * @param {Parameters<typeof JOBS[J]>[1] & {printing?: true} | undefined} order
   * @param {NamedBytes[]} [files] all that it may read
   * @returns {Promise<{value: ReturnType<typeof JOBS[J]>, messages: Message[]}>}
   */
  run(doing, job, order, files) {
    const result = this.#queue.then(async () => {
      this.#watcher.begin(doing);
      try {
        const {value, messages} = await this.#attend(await this.start(), job, order, files ?? this.#held);
        return {value: /** @type {ReturnType<typeof JOBS[J]>} */ (value), messages};
      } finally {
        this.#watcher.end();
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @param {Worker} worker
   * @param {string} job
   * @param {unknown} order
   * @param {NamedBytes[]} files
   * @returns {Promise<{value: unknown, messages: Message[]}>}
   */
  #attend(worker, job, order, files) {
    let watchdog = 0;
    const attended = new Promise((resolve, reject) => {
      /** @type {(failure: Failure) => void} */
      const abort = (failure) => {
        if (this.#abort !== abort) return;
        worker.terminate();
        this.#worker = null;
        this.#held = [];
        reject(failure);
      };
      this.#abort = abort;
      worker.onerror = (event) => abort(crash(event.message));
      worker.onmessage = (/** @type {MessageEvent<Report>} */ {data: report}) => {
        switch (report.kind) {
          case "done":
            return resolve(report);
          case "refused":
            return reject(new Failure("emend could not do that.", report.messages));
          case "crashed":
            return abort(crash(report.why));
          case "progress":
            return this.#watcher.advance(report.text, report.share);
          case "guard":
            clearTimeout(watchdog);
            if (report.seconds)
              watchdog = window.setTimeout(() => abort(overrun(report.seconds)), 1000 * report.seconds);
            return undefined;
          case "typeset":
            return typeset(report.html).then(
              (set) => send(worker, {kind: "typeset", ...set}),
              (why) => abort(crash(why)),
            );
        }
      };
      send(worker, {kind: "job", job, order, ...this.#handOver(files)});
    });
    return attended.finally(() => {
      clearTimeout(watchdog);
      this.#abort = () => {};
    });
  }

  /**
   * @param {NamedBytes[]} files
   * @returns {{files: NamedBytes[], afresh: boolean}} what the worker lacks of them, and whether it holds others
   */
  #handOver(files) {
    /** @type {(list: NamedBytes[], file: NamedBytes) => boolean} */
    const has = (list, file) => list.some(({name, bytes}) => name === file.name && bytes === file.bytes);
    const afresh = !this.#held.every((file) => has(files, file));
    const lacking = files.filter((file) => afresh || !has(this.#held, file));
    this.#held = files;
    return {files: lacking.map(({name, bytes}) => ({name, bytes})), afresh};
  }
}

/**
 * @param {Worker} worker
 * @param {Command} command
 * @returns {void}
 */
function send(worker, command) {
  worker.postMessage(command);
}

/**
 * @param {unknown} why
 * @returns {Failure}
 */
function crash(why) {
  return new Failure(`${why}. Your files and answers are as they were.`);
}

/**
 * @param {number} seconds
 * @returns {Failure}
 */
function overrun(seconds) {
  return new Failure(
    `A template or script was stopped, since it had not finished after ${seconds} seconds. ` +
      "Your files and answers are as they were.",
  );
}
