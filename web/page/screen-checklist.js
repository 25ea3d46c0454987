// The screen for a paper book: the changes to make by pen, each with a box that stays ticked.
import {button, byId, fill, make, tickBox} from "./dom.js";
import {attempt, failureText} from "./notices.js";
import {print, usualPaper} from "./output.js";
import {Failure} from "./runner.js";
import {hasBook, planOf, recipeOf} from "./work.js";

/** @import {Plan} from "../worker/types.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {Desk} desk
 * @returns {Plan} whose sheets are those of the text that is chosen, if there is a book
 */
export function checklistPlan({work, worksheet}) {
  const plan = planOf(work);
  const inForce = worksheet?.sheets.filter(({kind}) => kind !== "fixes").map(({file}) => file);
  return {
    ...plan,
    sheets: [...new Set(inForce ?? [...plan.sheets, ...plan.modules])],
    fixes: [...(recipeOf(work)?.fixes ?? []), ...plan.fixes],
  };
}

/**
 * @param {Desk} desk
 * @param {string} html from checklist.xsl
 * @returns {HTMLElement}
 */
function checklist(desk, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const list = make("div", {class: "tasks"}, ...page.querySelectorAll("main > section"));
  const tally = make("output", {});
  const bar = make("progress", {"aria-label": "Ticked"});
  const recount = () => {
    bar.max = list.querySelectorAll("input").length || 1;
    bar.value = list.querySelectorAll(":checked").length;
    tally.value = `${bar.value} of ${list.querySelectorAll("input").length} done`;
  };
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const task of list.querySelectorAll("li")) {
    // A task is known by what it says, so it stays ticked when other sheets come or go.
    const words = ["h2", "b", ".action"].map(
      (part) => (part === "h2" ? task.closest("section") : task)?.querySelector(part)?.textContent,
    );
    const said = words.join("|");
    seen.set(said, (seen.get(said) ?? 0) + 1);
    const key = `${said}|${seen.get(said)}`;
    fill(
      task,
      tickBox(make("span", {}, ...task.childNodes), desk.work.ticks.includes(key), (checked) => {
        const others = desk.work.ticks.filter((tick) => tick !== key);
        desk.remember({ticks: checked ? [...others, key] : others});
        recount();
      }),
    );
  }
  recount();
  return make(
    "div",
    {class: "sheet"},
    make("h2", {}, "Changes to make by pen"),
    make("p", {}, ...(page.querySelector("header p")?.childNodes ?? [])),
    !hasBook(desk.work) &&
      make(
        "p",
        {class: "hint"},
        "Do you have the rulebook as a file? ",
        button("Add it", () => desk.remember({tab: "files"}), {class: "link"}),
        ", and emend makes these changes for you.",
      ),
    make(
      "div",
      {class: "tally"},
      bar,
      tally,
      button("Print", () => attempt(() => print(html)), {name: "print"}),
    ),
    list,
  );
}

/**
 * @param {Desk} desk
 * @returns {() => void} brings the screen up to date
 */
export function checklistScreen(desk) {
  const screen = byId("page_screen_checklist");
  let shown = "";
  const load = async () => {
    fill(screen);
    try {
      const order = {plan: checklistPlan(desk), options: [/** @type {[string, string]} */ (["paper", usualPaper()])]};
      const {value} = await desk.runner.run("Making the checklist", "checklist", order, desk.work.files);
      fill(screen, checklist(desk, value));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill(screen, make("div", {class: "sheet"}, failureText(error), button("Try again", load)));
    }
  };
  return () => {
    const wanted = JSON.stringify([checklistPlan(desk), desk.work.id, desk.work.files.map(({id}) => id)]);
    if (wanted !== shown) load();
    shown = wanted;
  };
}
