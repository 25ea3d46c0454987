// Search as you type, over the text of the page itself.

/** @typedef {{element: HTMLElement, text: string, folded: string, place: string}} Findable */

const MOST_RESULTS = 50;

/**
 * Lower case, without accents or typographic style. It keeps its length, so offsets hold for the original.
 * @param {string} text
 * @returns {string}
 */
function foldText(text) {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐-―−]/g, "-").replace(/\s/g, " ")
    .replace(/[À-ɏ]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();
}

/** @returns {Findable[]} */
function indexText() {
  let chapter = "";
  let heading = "";
  let rule = "";
  const blocks = all(".text :is(p, h2, h3, h4, h5, h6, pre, tr, figure):not(.margin *, .note-label, .lookup *)");
  return blocks.map((element) => {
    const parts = element.tagName === "TR" ? [...element.children] : [element];
    const words = parts.map((part) => textNodes(part).map((node) => node.data).join("")).join(" · ").trim();
    const labels = element.querySelector(":scope > img")?.getAttribute("alt");
    const text = labels ? `Figure: ${labels}` : words;
    if (/^H/.test(element.tagName) && text && !element.closest(".note")) {
      chapter = element.tagName === "H2" ? text : chapter;
      heading = text;
      rule = "";
    } else if (isHead(element) && !element.closest(".note")) {
      rule = element.querySelector(".number")?.textContent?.trim() ?? "";
    }
    return {element, text, folded: foldText(text), place: rule && chapter ? `${chapter} › ${rule}` : rule || heading};
  });
}

/**
 * A rule's own number comes first, then titles, then the whole phrase, then its words anywhere.
 * @param {Findable} entry
 * @param {string} phrase
 * @returns {number}
 */
function rankOf(entry, phrase) {
  if (entry.element.id.toLowerCase() === phrase) return 0;
  const at = entry.folded.indexOf(phrase);
  if (at < 0) return 4;
  const title = /^H/.test(entry.element.tagName) ? entry.text : entry.element.querySelector(".run-in")?.textContent;
  return foldText(title ?? "").includes(phrase) ? 1 : /\w/.test(entry.folded[at - 1] ?? " ") ? 3 : 2;
}

/**
 * @param {string[]} words
 * @returns {RegExp}
 */
function patternOf(words) {
  return new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
}

/**
 * @param {Findable} entry
 * @param {string[]} words
 * @returns {(Node | string)[]} the text around the first match, with the words marked
 */
function excerptOf(entry, words) {
  const whole = entry.folded.indexOf(words.join(" "));
  const first = whole < 0 ? entry.folded.search(patternOf(words)) : whole;
  const from = first < 60 ? 0 : entry.text.lastIndexOf(" ", first - 40) + 1;
  const space = entry.folded.indexOf(" ", Math.max(from + 170, first + 40));
  const to = space < 0 ? entry.text.length : space;
  /** @type {(Node | string)[]} */
  const parts = [from ? "… " : ""];
  let at = from;
  for (const match of entry.folded.slice(from, to).matchAll(patternOf(words))) {
    const start = from + (match.index ?? 0);
    parts.push(entry.text.slice(at, start), make("mark", {}, entry.text.slice(start, start + match[0].length)));
    at = start + match[0].length;
  }
  return [...parts, entry.text.slice(at, to), to < entry.text.length ? " …" : ""];
}

/**
 * @param {HTMLElement} element
 * @param {string[]} words
 * @returns {void}
 */
function highlight(element, words) {
  if (!CSS.highlights) return;
  const matchesIn = (/** @type {Text} */ node) => [...foldText(node.data).matchAll(patternOf(words))];
  const ranges = textNodes(element).flatMap((node) => matchesIn(node).map((match) => {
    const range = new Range();
    range.setStart(node, match.index ?? 0);
    range.setEnd(node, (match.index ?? 0) + match[0].length);
    return range;
  }));
  CSS.highlights.set("found", new Highlight(...ranges));
}

/**
 * @param {Element} bar
 * @returns {void}
 */
function startSearch(bar) {
  const input = make("input", {type: "search", placeholder: "Search", "aria-label": "Search the rules",
    "aria-keyshortcuts": "/", autocomplete: "off", autocapitalize: "off"});
  const results = make("div", {class: "results", hidden: ""});
  const form = make("form", {class: "search", role: "search"}, input, results);
  bar.append(form);
  /** @type {Findable[] | undefined} */
  let index;
  let serial = 0;

  /** @type {(entry: Findable, words: string[]) => HTMLElement} */
  const resultOf = (entry, words) => {
    entry.element.id ||= `found_${++serial}`;
    const link = make("a", {href: `#${entry.element.id}`}, make("b", {}, entry.place), ...excerptOf(entry, words));
    link.addEventListener("click", () => {
      results.hidden = true;
      highlight(entry.element, words);
    });
    return link;
  };

  const search = () => {
    const words = foldText(input.value).split(" ").filter(Boolean);
    results.hidden = !words.length;
    if (!words.length) return;
    index ??= indexText();
    const found = index
      .filter((entry) => words.every((word) => entry.folded.includes(word)))
      .filter((entry) => !entry.element.closest(".note") || entry.element.offsetParent)
      .map((entry) => ({entry, rank: rankOf(entry, words.join(" "))}))
      .sort((a, b) => a.rank - b.rank);
    const count = found.length === 1 ? "1 place" : found.length ? `${found.length} places` : "Nothing found";
    results.replaceChildren(
      make("p", {role: "status"}, found.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${count}` : count),
      ...found.slice(0, MOST_RESULTS).map(({entry}) => resultOf(entry, words)));
  };

  input.addEventListener("input", search);
  input.addEventListener("click", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    results.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...all("a", results)];
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      results.hidden = true;
    }
  });
  document.addEventListener("click", (event) => {
    if (!hit(event, ".search")) results.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !hit(event, "input, select")) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });

  // The site's front page sends its searches here.
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) {
    input.focus();
    search();
  }
}
