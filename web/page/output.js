// How results leave the page: as files, on paper, or in a frame.
import {titleOf} from "./desk.js";
import {make} from "./dom.js";
import {messageList, notify} from "./notices.js";

/** @import {Message} from "../worker/types.js" */
/** @import {Work} from "./work.js" */

const LONGEST_STEM = 60;
const KEPT_MS = 60_000; // a browser may ask where to save before it reads the bytes

/**
 * @param {Work} work
 * @param {string} ending such as "slips.html"
 * @param {Uint8Array} bytes
 * @returns {void}
 */
export function download(work, ending, bytes) {
  const words =
    titleOf(work)
      .toLowerCase()
      .slice(0, LONGEST_STEM)
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  downloadAs([...words, ending].join("-"), bytes);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {void}
 */
export function downloadAs(name, bytes) {
  // Of no type that a browser would open in place of saving it, since a book's templates may have put scripts in it.
  const href = URL.createObjectURL(new Blob([bytes.slice()], {type: "application/octet-stream"}));
  make("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * Passes on what the library had to say of a result, beyond what it said of the book.
 * @param {Message[]} messages
 * @param {Message[]} known
 * @returns {void}
 */
export function warnOf(messages, known) {
  const news = messages.filter(
    ({severity, text}) =>
      (severity === "error" || severity === "warning") && !known.some((message) => message.text === text),
  );
  if (news.length) notify(messageList(news));
}

/**
 * A page that a book's templates may have made. The sandbox runs none of its scripts and sends none of its forms, and
 * the policy of the page around it lets it load nothing.
 * @param {string} html
 * @param {string} title
 * @returns {HTMLIFrameElement}
 */
export function framed(html, title) {
  // Without this base, a link within the frame would lead to the page around it.
  const srcdoc = html.replace(/<head>/i, '$&<base href="about:srcdoc">');
  return make("iframe", {title, sandbox: "allow-same-origin allow-modals", srcdoc});
}

/**
 * @param {string} html
 * @returns {void}
 */
export function print(html) {
  const frame = framed(html, "For the printer");
  frame.id = "page_printer";
  frame.tabIndex = -1;
  frame.addEventListener("load", () => frame.contentWindow?.print(), {once: true});
  document.getElementById(frame.id)?.remove();
  document.body.append(frame);
}

/** @returns {"letter" | "a4"} as is likely where the person lives */
export function usualPaper() {
  return /-(US|CA|MX|PH)$/i.test(navigator.language) ? "letter" : "a4";
}
