// The controls for a book's version and modules.
import {make, menu, tickBox} from "./dom.js";
import {attempt} from "./notices.js";

/** @import {Worksheet} from "../worker/types.js" */
/** @import {Child} from "./dom.js" */
/** @import {Desk} from "./desk.js" */

/**
 * @param {{name: string}} version
 * @returns {string}
 */
export function versionName({name}) {
  return name === "base" ? "As first published" : `Version ${name}`;
}

/**
 * @param {Desk} desk
 * @param {Worksheet} worksheet
 * @param {boolean} unfolded whether the list of modules shows
 * @returns {Child[]}
 */
export function choiceControls(desk, {versions, version, modules}, unfolded) {
  const {choice} = desk.work;

  const boxes = modules.map((module) =>
    tickBox(
      make("span", {}, `${module.title || module.name} `, module.title && make("small", {}, module.name)),
      Boolean(module.on),
      () => attempt(() => desk.choose({...choice, modules: module.switched ?? []})),
      {name: `module ${module.name}`, disabled: !module.suits},
    ),
  );
  const on = modules.filter((module) => module.on).length;
  return [
    versions.length > 1 &&
      menu(
        versions.map((one) => [one.name, versionName(one)]),
        version,
        (name) => attempt(() => desk.choose({...choice, version: name})),
        {name: "version", "aria-label": "Version"},
      ),
    modules.length > 0 &&
      make(
        "details",
        {class: "popup", open: unfolded},
        make("summary", {}, `Modules ${on}/${modules.length}`),
        make("div", {}, ...boxes),
      ),
  ];
}
