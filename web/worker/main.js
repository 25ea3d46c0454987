// The worker: it does one job at a time, and the page ends it to cancel one.
import {loadEngine} from "../engine/engine.js";
import {loadPdf} from "../pdf/pdf.js";
import {BadInput, JOBS} from "./jobs.js";
import {Refused, Studio} from "./studio.js";
import {Typesetter} from "./typesetter.js";

/** @import {Command, Message, Report} from "./types.js" */

/** @type {Message[]} */
let messages = [];
/** @type {Promise<Studio>} */
let ready;
const typesetter = new Typesetter((html) => tell({kind: "typeset", html}));

/**
 * @param {Report} report
 * @returns {void}
 */
function tell(report) {
  postMessage(report);
}

/**
 * @param {Message} message
 * @returns {void}
 */
function listen(message) {
  if (message.severity !== "progress") messages.push(message);
  else if (message.text) tell({kind: "progress", text: message.text, share: null});
}

/**
 * @param {Extract<Command, {kind: "start"}>} parts
 * @returns {Promise<Studio>}
 */
async function start(parts) {
  const pdf = await loadPdf(parts.pdfium, (text, done, total) => tell({kind: "progress", text, share: done / total}));
  const engine = await loadEngine({
    wasm: parts.engine,
    data: parts.data,
    serve: {...pdf, typeset: (request) => typesetter.serve(request)},
    guard: (seconds, job) => tell({kind: "guard", seconds, job}),
  });
  return new Studio(engine, listen);
}

/**
 * @param {Extract<Command, {kind: "job"}>} command
 * @returns {Promise<Report>}
 */
async function work({job, order, files, afresh}) {
  try {
    const studio = await ready;
    studio.hold(files, afresh);
    const run = /** @type {Record<string, (studio: Studio, order: never) => unknown>} */ (JOBS)[job];
    const value = await typesetter.around(order, () => {
      messages = [];
      return run(studio, /** @type {never} */ (order));
    });
    return {kind: "done", value, messages};
  } catch (error) {
    if (error instanceof Refused) return {kind: "refused", messages};
    if (!(error instanceof BadInput))
      return {kind: "crashed", why: error instanceof Error ? error.message : String(error)};
    return {
      kind: "refused",
      messages: [{name: "bad-input", severity: "error", file: "", line: 0, text: error.message}],
    };
  }
}

addEventListener("message", async (event) => {
  const command = /** @type {MessageEvent<Command>} */ (event).data;
  if (command.kind === "start") ready = start(command);
  else if (command.kind === "typeset") typesetter.take(command);
  else tell(await work(command));
});
