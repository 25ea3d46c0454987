// What stands over every screen of a book until it is dealt with: a recipe on offer, files left out, work not kept.
import {button, byId, capitalised, make, refill} from "./dom.js";
import {attempt} from "./notices.js";
import {hasBook, named} from "./work.js";

/** @import {Recipe} from "../worker/types.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {Recipe} recipe
 * @returns {HTMLElement}
 */
function recipeOffer(desk, {name, title, sheet, fixes = [], has_role: role}) {
  const gains = [
    ...(role === "module" ? ["names its modules", "puts each passage by its rule"] : []),
    ...(fixes.length ? ["suggests fixes for its scanning damage"] : []),
    "makes a quick-reference sheet",
  ];
  const needs = hasBook(desk.work) || fixes.length ? "" : ", once you add your rulebook";
  return make(
    "div",
    {class: "banner offer"},
    make(
      "p",
      {},
      `emend knows ${sheet}: it is for `,
      make("b", {}, title),
      `. Its recipe ${new Intl.ListFormat("en").format(gains)}${needs}.`,
    ),
    make(
      "div",
      {class: "acts"},
      button("Use the recipe", () => attempt(() => desk.useRecipe(name)), {name: "recipe", class: "primary"}),
      button("No thanks", () => attempt(() => desk.useRecipe(""))),
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {string} screen the one on show
 * @returns {void}
 */
export function showBanners(desk, screen) {
  const {work, caution} = desk;
  const mayOffer = work.recipe === null && !named(work, "manifest").length;
  const unread = screen === "files" ? [] : work.files.filter(({role, settled}) => role === "unreadable" && !settled);
  refill(
    byId("page_banners"),
    caution && make("div", {class: "banner", role: "alert"}, make("p", {}, caution)),
    ...unread.slice(0, 1).map(({name, why}) =>
      make(
        "div",
        {class: "banner", role: "alert"},
        make(
          "p",
          {},
          make("b", {}, `${name} is left out${unread.length > 1 ? `, and ${unread.length - 1} more` : ""}. `),
          capitalised(why),
        ),
        button("Files", () => desk.remember({tab: "files"})),
      ),
    ),
    ...(mayOffer ? work.recipes.slice(0, 1) : []).map((recipe) => recipeOffer(desk, recipe)),
  );
}
