// The worksheet as things to go through: an item for each edit, conflict, or sheet that was refused whole.

/** @import {Edit, Question, Sheet, Worksheet} from "../worker/types.js" */

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {Edit[]} edits more than one if an answer made several; none for a conflict
 * @property {Edit} [edit] the one to answer
 * @property {Question} [question] about that
 * @property {Sheet} [sheet]
 * @property {string} [conflict]
 * @property {string} [block]
 * @property {boolean} open it needs a person
 * @property {boolean} answered
 */

/** @type {Record<string, (item: Item) => boolean>} */
export const LISTS = {
  open: (item) => item.open,
  applied: (item) => !item.open && !item.edit?.skipped && item.edit?.status !== "attached",
  notes: (item) => !item.open && item.edit?.status === "attached",
  answered: (item) => item.answered || Boolean(item.edit?.skipped),
};

/**
 * @param {Edit} edit
 * @returns {boolean}
 */
export function isUnapplied({status}) {
  return status === "manual" || status === "failed";
}

/**
 * @param {Edit} edit
 * @returns {boolean}
 */
function needsLook(edit) {
  return isUnapplied(edit) || Boolean(edit.questions?.length);
}

/**
 * @param {Worksheet} worksheet
 * @returns {Item[]} in the order applied, but for those that only want their place confirmed, which come last
 */
export function itemsOf({edits, sheets, conflicts}) {
  /** @type {Map<string, Edit[]>} */
  const groups = new Map();
  for (const edit of edits) {
    const key = sheets[edit.sheet].foreign ? `sheet ${edit.sheet}` : edit.key;
    groups.set(key, [...(groups.get(key) ?? []), edit]);
  }
  /** @type {Item[]} */
  const items = [...groups].map(([key, group]) => {
    const edit = group.find(needsLook) ?? group[0];
    const question = edit.questions?.[0];
    const block = edit.block || question?.proposals?.[0]?.block;
    const answered = group.some((one) => one.answered);
    return {key, edits: group, edit, question, sheet: sheets[edit.sheet], block, open: needsLook(edit), answered};
  });
  for (const {text, block} of conflicts) {
    items.push({key: `conflict ${text}`, edits: [], conflict: text, block, open: true, answered: false});
  }
  const isByCount = (/** @type {Item} */ {question}) => Number(question?.matter === "position");
  return items.sort((a, b) => isByCount(a) - isByCount(b));
}

/**
 * @param {Item[]} items
 * @param {(item: Item) => boolean} wanted
 * @param {string} key of the one to start beside
 * @param {1 | -1} step
 * @returns {Item | undefined} It goes round from one end to the other.
 */
export function neighbour(items, wanted, key, step) {
  const ordered = step > 0 ? items : [...items].reverse();
  const at = ordered.findIndex((item) => item.key === key);
  return ordered.slice(at + 1).find(wanted) ?? ordered.find(wanted);
}
