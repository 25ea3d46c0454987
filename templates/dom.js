// Helpers for the other scripts. A page joins them all into one module.

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The nearest element that fits, from an event's target outwards.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * @param {Element} link to a place in this page
 * @returns {HTMLElement | null}
 */
function targetOf(link) {
  return document.getElementById(decodeURIComponent((link.getAttribute("href") ?? "#").slice(1)));
}

/**
 * @param {Element} element
 * @returns {boolean} whether it is a heading or a numbered rule
 */
function isHead(element) {
  return /^H\d$/.test(element.tagName) || element.querySelector(":scope > .number, :scope > .whole > .number") !== null;
}

/**
 * The text of a block as it now reads, without struck words or emend's own links.
 * @param {Element} element
 * @returns {Text[]}
 */
function textNodes(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_ALL, (node) =>
    node instanceof Element && node.matches("del, .history") ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  /** @type {Text[]} */
  const nodes = [];
  while (walker.nextNode()) {
    if (walker.currentNode instanceof Text) nodes.push(walker.currentNode);
  }
  return nodes;
}
