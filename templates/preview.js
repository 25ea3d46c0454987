// A cited rule, a term's definition or a change's entry, shown in place. A mouse or the keyboard previews by resting
// on a link; a finger by tapping it, and then goes there from the preview.

const PREVIEWED = "main :is(a.ref, a.term, ins[data-change], del[data-change]):not(.preview *)";
const PREVIEW_BLOCKS = 6;
const PREVIEW_DELAY = 250;

/**
 * @param {Element} element
 * @returns {Element} a copy that repeats no id and has no controls
 */
function copyOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const part of all(".margin, .page, .lookup, .history", copy)) part.remove();
  for (const part of [copy, ...all("[id]", copy)]) part.removeAttribute("id");
  return copy;
}

/**
 * A rule with what trails it. A heading or a lead-in says little by itself, so it brings the next rule too.
 * @param {HTMLElement} target
 * @returns {Element[]}
 */
function ruleBlocks(target) {
  const first = target.closest(".block") ?? target;
  const blocks = [first];
  let bare = /^H/.test(target.tagName) || (target.textContent ?? "").length < 60;
  for (let next = first.nextElementSibling; next && blocks.length < PREVIEW_BLOCKS; next = next.nextElementSibling) {
    const own = next.matches(".block") && next.firstElementChild ? next.firstElementChild : next;
    if ((isHead(own) || own.matches(".role-term")) && !bare) break;
    bare &&= /^H/.test(own.tagName);
    blocks.push(next);
  }
  return blocks.map(copyOf);
}

/**
 * @param {HTMLElement} source a link, or an ins or del
 * @returns {Element[]}
 */
function previewOf(source) {
  const change = source.dataset.change;
  const target = change ? document.getElementById(change) : targetOf(source);
  if (!target) return [];
  const go = make("a", {class: "go", href: `#${target.id}`}, change ? "In the list of amendments →" : "Go there →");
  return change ? [make("p", {}, source.title), go] : [...ruleBlocks(target), go];
}

/** @returns {void} */
function startPreviews() {
  const box = make("div", {class: "preview", role: "tooltip", hidden: ""});
  document.body.append(box);
  /** @type {HTMLElement | null} */
  let shown = null;
  let timer = 0;
  let touched = false;

  /** @type {(source: HTMLElement | null) => void} */
  const show = (source) => {
    clearTimeout(timer);
    const content = source ? previewOf(source) : [];
    shown = content.length ? source : null;
    box.hidden = !shown;
    if (!shown) return;
    box.replaceChildren(...content);
    const from = shown.getBoundingClientRect();
    const below = from.bottom + box.offsetHeight + 12 < innerHeight || from.top < box.offsetHeight + 60;
    const left = Math.min(from.left - 24, document.documentElement.clientWidth - box.offsetWidth - 8);
    box.style.left = `${scrollX + Math.max(8, left)}px`;
    box.style.top = `${scrollY + (below ? from.bottom + 6 : from.top - box.offsetHeight - 6)}px`;
    box.scrollTop = 0;
  };

  document.addEventListener("pointerdown", (event) => {
    touched = event.pointerType === "touch";
  });
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const source = hit(event, PREVIEWED);
    clearTimeout(timer);
    if (!hit(event, ".preview") && source !== shown && (shown || source?.matches("a"))) {
      timer = setTimeout(() => show(source?.matches("a") ? source : null), PREVIEW_DELAY);
    }
  });
  document.addEventListener("focusin", (event) => {
    if (hit(event, ":focus-visible") && !hit(event, ".preview")) show(hit(event, `${PREVIEWED}:is(a)`));
  });
  document.addEventListener("click", (event) => {
    const link = hit(event, "a");
    const source = hit(event, PREVIEWED);
    if (source && source !== shown && (link ? touched && link === source : !hit(event, "[data-at]"))) {
      show(source);
      if (shown) event.preventDefault();
    } else if (link || !hit(event, ".preview")) {
      show(null);
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") show(null);
  });
}
