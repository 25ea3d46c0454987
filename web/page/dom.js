// Making elements. Strings become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child What is not there is left out. */
/** @typedef {Record<string, string | boolean | ((event: never) => unknown)>} Traits Attributes and listeners. */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Traits} traits
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, traits, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(traits)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 * @returns {void}
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child instanceof Node || typeof child === "string"));
}

/**
 * @param {string} id of an element of page.html
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Traits} [traits]
 * @returns {HTMLButtonElement}
 */
export function button(label, act, traits = {}) {
  return make("button", {type: "button", click: () => act(), ...traits}, label);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} act
 * @param {Traits} [traits]
 * @returns {HTMLSelectElement}
 */
export function menu(choices, chosen, act, traits = {}) {
  const options = choices.map(([value, label]) => make("option", {value, selected: value === chosen}, label));
  /** @type {HTMLSelectElement} */
  const select = make("select", {change: () => act(select.value), ...traits}, ...options);
  return select;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 * @returns {HTMLElement}
 */
export function field(label, control, hint) {
  return make("label", {class: "field"}, make("span", {}, label), control, hint && make("small", {}, hint));
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} act
 * @param {Traits} [traits]
 * @returns {HTMLElement}
 */
export function tickBox(label, checked, act, traits = {}) {
  /** @type {HTMLInputElement} */
  const box = make("input", {type: "checkbox", checked, change: () => act(box.checked), ...traits});
  return make("label", {class: "tick"}, box, make("span", {}, label));
}

/**
 * Fills an element anew. If it held the focus, that goes to the new element of the same name.
 * @param {HTMLElement} element
 * @param {...Child} children
 * @returns {void}
 */
export function refill(element, ...children) {
  const name = element.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  fill(element, ...children);
  const heir = name && element.querySelector(`[name="${CSS.escape(name)}"]`);
  if (heir instanceof HTMLElement) heir.focus({preventScroll: true});
}

/**
 * @param {Event} event
 * @returns {boolean} whether its keys are for a field
 */
export function isTyping(event) {
  const fields = "textarea, select, input:not([type=checkbox], [type=radio])";
  return event.target instanceof Element && event.target.matches(fields);
}

/** @returns {boolean} whether a field that gets the focus would bring up a keyboard over the book */
export function hasTouchKeyboard() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 * @returns {string}
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
