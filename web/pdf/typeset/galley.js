// A page of HTML in a hidden frame, laid out as for print in one column of the paper's width.

import {contentText, marginText, paperOf} from "./paper.js";

/** Fonts with the widths of a PDF's standard ones, so that the words need little scaling. */
export const FAMILIES = {
  serif: '"Times New Roman", Times, "Liberation Serif", "Nimbus Roman", serif',
  sans: 'Arial, Helvetica, "Liberation Sans", "Nimbus Sans", sans-serif',
  mono: '"Courier New", Courier, "Liberation Mono", "Nimbus Mono PS", monospace',
};

const FOR_SCREENS = /^(only )?screen|^not print|prefers-color-scheme: dark/;
const SHRINK = 0.92;
const LEAST_SIZE = 6; // pixels

/**
 * @param {string} families
 * @returns {keyof FAMILIES}
 */
export function kindOf(families) {
  if (/monospace/.test(families)) {
    return "mono";
  }
  return /sans-serif|system-ui|Arial|Helvetica/.test(families) ? "sans" : "serif";
}

/**
 * A frame is a screen, and there is no asking it to be paper.
 * @param {CSSRuleList} rules
 */
function usePrintRules(rules) {
  for (const rule of rules) {
    const {media, cssRules} = /** @type {Partial<CSSMediaRule>} */ (rule);
    if (media) {
      const queries = [...media].filter((query) => !FOR_SCREENS.test(query));
      media.mediaText = queries.map((query) => query.replace(/^not screen|\bprint\b/, "all")).join() || "not all";
    }
    if (cssRules) {
      usePrintRules(cssRules);
    }
  }
}

export class Galley {
  #frame;
  #document;

  /** @param {HTMLIFrameElement} frame */
  constructor(frame) {
    this.#frame = frame;
    this.#document = /** @type {Document} */ (frame.contentDocument);
    this.body = this.#document.body;
    this.paper = paperOf(Array.from(this.#document.querySelectorAll("style"), (style) => style.textContent).join("\n"));
  }

  /** @param {string} html */
  static async open(html) {
    const frame = document.createElement("iframe");
    // No script runs in it, whatever a book's own templates have written.
    frame.setAttribute("sandbox", "allow-same-origin");
    frame.setAttribute("aria-hidden", "true");
    frame.style.cssText = "position: fixed; top: 0; right: 100%; max-width: none; border: 0; visibility: hidden";
    frame.srcdoc = html;
    await new Promise((resolve) => {
      frame.addEventListener("load", resolve);
      document.body.append(frame);
    });
    const galley = new Galley(frame);
    await galley.#prepare();
    return galley;
  }

  close() {
    this.#frame.remove();
  }

  /** @param {string} css */
  #addStyle(css) {
    this.#document.head.append(Object.assign(this.#document.createElement("style"), {textContent: css}));
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.#document.querySelectorAll(selector)]);
  }

  async #prepare() {
    const {width, height, top, right, bottom, left} = this.paper;
    this.#frame.style.width = `${Math.ceil(width)}px`;
    for (const sheet of this.#document.styleSheets) {
      usePrintRules(sheet.cssRules);
    }
    this.#addStyle(`html { width: ${width - left - right}px; overflow: hidden; color-scheme: light;
        -webkit-text-size-adjust: none; text-size-adjust: none; font-kerning: none; font-variant-ligatures: none;
        text-rendering: geometricPrecision; overflow-wrap: break-word }
      pre { white-space: pre-wrap }
      img { max-height: ${(height - top - bottom) * 0.9}px; object-fit: contain }`);
    // A picture that cannot be read leaves its place empty.
    const images = Array.from(this.#document.images, (image) => Object.assign(image, {loading: "eager"}));
    await Promise.allSettled(images.map((image) => image.decode()));
    this.#spellOutContent();
    this.#useStandardFonts(this.#all("body, body *"));
    this.#all("table").forEach((table) => this.#fit(table));
  }

  /** What a stylesheet adds, such as a bullet, has no place that can be asked for until it is an element. */
  #spellOutContent() {
    const added = this.#all("body *").flatMap((element) => ["::before", "::after"].flatMap((side) => {
      const style = getComputedStyle(element, side);
      if (!/^["']/.test(style.content)) {
        return [];
      }
      const span = this.#document.createElement("span");
      span.textContent = contentText(style.content);
      for (const name of style) {
        span.style.setProperty(name, name === "content" ? "normal" : style.getPropertyValue(name));
      }
      return [{element, side, span}];
    }));
    this.#addStyle("::before, ::after { content: none !important }");
    for (const {element, side, span} of added) {
      element.insertBefore(span, side === "::before" ? element.firstChild : null);
    }
  }

  /** @param {HTMLElement[]} elements */
  #useStandardFonts(elements) {
    const kinds = elements.map((element) => kindOf(getComputedStyle(element).fontFamily));
    elements.forEach((element, i) => element.style?.setProperty("font-family", FAMILIES[kinds[i]], "important"));
  }

  /**
   * Paper does not scroll, so a table that is too wide gets smaller type, and at last broken words.
   * @param {HTMLElement} table
   */
  #fit(table) {
    const room = table.parentElement?.closest("td, th") ?? this.#document.documentElement;
    const overflows = () => table.getBoundingClientRect().right > room.getBoundingClientRect().right + 1;
    for (let size = parseFloat(getComputedStyle(table).fontSize); overflows() && size > LEAST_SIZE;) {
      size *= SHRINK;
      table.style.fontSize = `${size}px`;
    }
    if (overflows()) {
      Object.assign(table.style, {width: "100%", tableLayout: "fixed", overflowWrap: "anywhere"});
    }
  }

  /**
   * What `use` makes of a page's running text, which stands for the while at the galley's top left as on the paper.
   * @template T
   * @param {number} page
   * @param {number} pages
   * @param {(margins: HTMLElement) => T} use
   */
  withMargins(page, pages, use) {
    const {width, height, top, right, bottom, left, boxes} = this.paper;
    const margins = this.#document.createElement("div");
    for (const [name, declarations] of boxes) {
      const [, edge, side] = /^(top|bottom)-(left|center|right)$/.exec(name) ?? [];
      if (edge) {
        const box = margins.appendChild(this.#document.createElement("div"));
        box.textContent = marginText(declarations, page, pages);
        box.style.cssText = `display: flex; align-items: center; justify-content: ${side}; ${declarations};
          content: normal; position: fixed; left: ${left}px; width: ${width - left - right}px;
          top: ${edge === "top" ? 0 : height - bottom}px; height: ${edge === "top" ? top : bottom}px`;
      }
    }
    this.#document.documentElement.append(margins);
    this.#useStandardFonts([...margins.querySelectorAll("div")]);
    const made = use(margins);
    margins.remove();
    return made;
  }
}
