// Telling the person: how long work goes, and why something was not done.
import {button, byId, capitalised, fill, make} from "./dom.js";
import {Cancelled, Failure} from "./runner.js";

/** @import {Message} from "../worker/types.js" */
/** @import {Watcher} from "./runner.js" */

const PATIENCE_MS = 350; // quicker work shows nothing, so that the page does not flicker

/** @returns {Watcher} */
export function progressBar() {
  const box = byId("page_busy");
  const label = byId("page_doing");
  const bar = byId("page_progress");
  let timer = 0;
  /** @type {Watcher["advance"]} */
  const advance = (text, share) => {
    label.textContent = `${capitalised(text)}…`;
    if (share === null) bar.removeAttribute("value");
    else bar.setAttribute("value", String(share));
  };
  /** @type {(hidden: boolean, wait: number) => void} */
  const soon = (hidden, wait) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      box.hidden = hidden;
    }, wait);
  };
  return {
    begin(doing) {
      advance(doing, null);
      soon(false, PATIENCE_MS);
    },
    advance,
    end: () => soon(true, 0), // the next job may follow at once
  };
}

/**
 * @param {Message[]} messages
 * @returns {HTMLElement}
 */
export function messageList(messages) {
  const shown = messages.filter(({severity}) => severity !== "summary");
  return make(
    "ul",
    {class: "messages"},
    ...shown.map(({severity, file, line, text}) => {
      if (severity === "quote") return make("li", {class: "quote"}, text);
      const where = line ? `${file}, line ${line}` : file;
      return make("li", {}, where && make("b", {}, `${where}: `), where ? text : capitalised(text));
    }),
  );
}

/**
 * @param {Failure} failure
 * @returns {HTMLElement}
 */
export function failureText(failure) {
  const first = failure.messages.findIndex(({severity}) => severity === "error");
  if (first < 0) return make("div", {}, make("p", {}, failure.message), messageList(failure.messages));
  return messageList(failure.messages.slice(first));
}

/**
 * Shows something until it is dismissed, or the person's next step begins.
 * @param {Node | null} content
 * @returns {void}
 */
export function notify(content) {
  const box = byId("page_notice");
  fill(box, content, content && button("Dismiss", () => notify(null)));
  box.hidden = !content;
}

/**
 * Does what the person asked for, and says so if it fails.
 * @param {() => unknown} step
 * @returns {Promise<void>}
 */
export async function attempt(step) {
  notify(null);
  try {
    await step();
  } catch (error) {
    if (error instanceof Cancelled) return;
    notify(failureText(error instanceof Failure ? error : new Failure(`Something went wrong in this page: ${error}`)));
  }
}
