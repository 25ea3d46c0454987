// One item as a card: the entry, what became of it, and the answers that it can take.
import {button, capitalised, counted, field, make} from "./dom.js";
import {isUnapplied} from "./items.js";
import {redline} from "./pieces.js";

/** @import {Edit, Option, Proposal, Question} from "../worker/types.js" */
/** @import {Child} from "./dom.js" */
/** @import {Item} from "./items.js" */

/**
 * @typedef {object} Acts
 * @property {(fix: Option[]) => void} answer
 * @property {() => void} write open the form for typing a change
 * @property {() => void} next
 * @property {(proposal?: Proposal) => void} look at its place in the book, or else at the entry's
 * @property {() => void} force apply a sheet that seems to be for another book
 * @property {() => void} files
 */

const STATES = {
  applied: "Applied",
  already: "Already so",
  attached: "Kept as a note",
  manual: "Needs a person",
  failed: "Not applied",
};

/** The fixes that are typed as one line, as `emend review` asks for them. */
const TYPED = {
  word: ["Or the word that was meant", ""],
  place: ["Another place for the entry", "page 13, para 2"],
  paragraph: ["The first words of the paragraph that the sheet means", "Each player places"],
  read: ["The entry in other words", '9.2: Change "old" to "new"'],
};

/**
 * A button that a key presses too.
 * @param {string} key
 * @param {string} label
 * @param {() => void} act
 * @param {string} [look]
 * @returns {HTMLElement}
 */
function keyed(key, label, act, look = "") {
  const element = button(label, act, {"aria-keyshortcuts": key, class: look});
  element.append(make("kbd", {"aria-hidden": "true"}, key.toUpperCase()));
  return element;
}

/**
 * @param {Item} item
 * @returns {string}
 */
export function stateOf({edit, question, sheet, conflict}) {
  if (!edit || conflict) return "Modules clash";
  if (sheet?.foreign) return "Sheet held back";
  if (question?.matter === "suspect") return "Doubtful word";
  if (question?.matter === "position") return "Placed by counting";
  return edit.skipped ? "Left out" : STATES[edit.status];
}

/**
 * @param {Proposal} proposal
 * @param {number} at
 * @param {Acts} acts
 * @returns {HTMLElement}
 */
function proposalButton(proposal, at, acts) {
  const look = () => acts.look(proposal);
  // A card may come up under a pointer that is at rest.
  const pointermove = (/** @type {PointerEvent} */ event) =>
    event.pointerType === "mouse" && (event.movementX || event.movementY) && look();
  return make(
    "button",
    {
      type: "button",
      class: "proposal",
      "aria-keyshortcuts": String(at + 1),
      click: () => acts.answer(proposal.fix),
      pointermove,
      focus: look,
    },
    make("kbd", {}, String(at + 1)),
    make(
      "span",
      {},
      redline(proposal.shown?.length ? proposal.shown : [{kind: "same", text: proposal.text}]),
      proposal.place && make("small", {}, capitalised(proposal.place)),
    ),
  );
}

/**
 * @param {keyof typeof TYPED} kind
 * @param {Question} question
 * @param {Acts} acts
 * @returns {HTMLElement}
 */
function lineForm(kind, question, acts) {
  const [label, placeholder] = TYPED[kind];
  const input = make("input", {name: kind, placeholder, required: true, autocapitalize: "off", autocomplete: "off"});
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    acts.answer(
      kind === "word"
        ? [
            [kind, input.value],
            ["wrong", question.word ?? ""],
          ]
        : [[kind, input.value]],
    );
  };
  return make("form", {class: "line-form", submit}, field(label, input), make("button", {}, "Try it"));
}

/**
 * @param {Question} question
 * @param {Acts} acts
 * @returns {Child[]}
 */
function suspectAnswers(question, acts) {
  return [
    make(
      "p",
      {class: "why"},
      `“${question.word}” is not in the book, and looks like scanning damage. Which word is meant?`,
    ),
    ...(question.proposals ?? []).map((proposal, at) => proposalButton(proposal, at, acts)),
    make(
      "div",
      {class: "acts"},
      keyed("y", "It is right as it is", () => acts.answer([["confirm"]])),
    ),
    lineForm("word", question, acts),
  ];
}

/**
 * @param {Question} question
 * @param {Acts} acts
 * @returns {Child[]}
 */
function openAnswers(question, acts) {
  const proposals = (question.proposals ?? []).filter((proposal) => !proposal.is_note);
  const note = question.proposals?.find((proposal) => proposal.is_note)?.fix ?? [["note"]];
  const kinds = /** @type {const} */ (["place", "paragraph", "read"]).filter((kind) => question.fixes.includes(kind));
  return [
    proposals.length > 0 &&
      make(
        "h3",
        {},
        proposals.length > 1 ? `Is one of these ${proposals.length} guesses meant?` : "Is this guess meant?",
      ),
    ...proposals.map((proposal, at) => proposalButton(proposal, at, acts)),
    make(
      "div",
      {class: "acts"},
      keyed("t", "Select and type", acts.write, proposals.length ? "" : "primary"),
      keyed("n", "Keep as a note", () => acts.answer(note)),
      keyed("s", "Skip", () => acts.answer([["skip"]])),
    ),
    make(
      "details",
      {class: "more"},
      make("summary", {}, "More ways"),
      ...kinds.map((kind) => lineForm(kind, question, acts)),
    ),
  ];
}

/**
 * @param {Item} item
 * @param {Edit} edit
 * @param {Acts} acts
 * @returns {Child[]}
 */
function settledAnswers(item, edit, acts) {
  const byCount = item.question?.matter === "position";
  const canGrow = item.answered && edit.status === "applied";
  const canReject = !edit.skipped && item.sheet?.kind !== "fixes";
  return [
    ...item.edits.map(({shown}) => Boolean(shown?.length) && make("p", {class: "preview"}, redline(shown ?? []))),
    byCount &&
      make("p", {class: "why"}, "The entry quotes nothing, so only counting placed it. Is this the right place?"),
    make(
      "div",
      {class: "acts"},
      byCount
        ? keyed("y", "It is right", () => acts.answer([["confirm"]]), "primary")
        : keyed("y", "Next", acts.next, "primary"),
      canReject && keyed("r", "Reject", () => acts.answer([["skip"]])),
      edit.skipped && keyed("t", "Select and type", acts.write),
      canGrow && keyed("t", "Change another place too", acts.write),
    ),
  ];
}

/**
 * @param {Item} item
 * @param {Acts} acts
 * @returns {Child[]}
 */
function refusedSheet({sheet, edits}, acts) {
  return [
    make(
      "p",
      {},
      `${sheet?.file} seems to be for another book or printing, so none of its ` +
        `${counted(edits.length, "edit")} was made.`,
    ),
    ...(sheet?.notes ?? []).map((note) => make("p", {class: "why"}, capitalised(note))),
    make(
      "div",
      {class: "acts"},
      button("Check the files", acts.files, {class: "primary"}),
      button("Apply it anyway", acts.force),
    ),
  ];
}

/**
 * @param {Item} item
 * @param {Edit} edit
 * @param {Acts} acts
 * @returns {Child[]}
 */
function answersOf(item, edit, acts) {
  const {question} = item;
  if (question?.matter === "suspect") return suspectAnswers(question, acts);
  if (question?.matter === "unsettled") return openAnswers(question, acts);
  if (!isUnapplied(edit)) return settledAnswers(item, edit, acts);
  return [make("div", {class: "acts"}, keyed("y", "Next", acts.next))];
}

/**
 * @param {Item} item
 * @param {Acts} acts
 * @param {HTMLElement} [form] to show in place of the answers
 * @returns {HTMLElement}
 */
export function card(item, acts, form) {
  const {edit, sheet} = item;
  const look = item.open ? "is-open" : "is-done";
  const head = make("h2", {}, make("span", {class: `state ${look}`}, stateOf(item)));
  const element = make("section", {class: "card"}, head);
  /** @type {(...children: Child[]) => HTMLElement} */
  const filled = (...children) => {
    element.append(make("div", {}, ...children));
    return element;
  };
  if (!edit)
    return filled(make("p", {}, capitalised(item.conflict ?? "")), make("p", {class: "why"}, "Turn one of them off."));
  if (sheet?.foreign) return filled(...refusedSheet(item, acts));

  if (item.block) head.append(button(capitalised(edit.place || "show its place"), () => acts.look(), {class: "link"}));
  else if (item.open) head.append(make("small", {}, "Its place in the book was not found"));
  const reason = edit.fix_reason ? ` (${edit.fix_reason})` : "";
  return filled(
    make("blockquote", {class: "wording", tabindex: "0"}, edit.entry),
    !form && make("p", {class: "from"}, edit.line ? `${sheet?.file}, line ${edit.line}` : sheet?.file),
    !form && !edit.skipped && edit.message && make("p", {class: "why"}, capitalised(edit.message)),
    !form &&
      edit.fix &&
      make(
        "p",
        {class: "fixed"},
        `${item.answered ? "Your answer" : "Fixed"}: ${edit.fix}${reason} `,
        item.answered && button("Undo this answer", () => acts.answer([["undo"]]), {class: "link"}),
      ),
    ...(form ? [form] : answersOf(item, edit, acts)),
    ...(item.open && !form ? (sheet?.notes ?? []) : []).map((note) => make("p", {class: "hint"}, capitalised(note))),
  );
}
