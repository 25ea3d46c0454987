// The controls for a book's version and modules.
import {make, menu, tickBox} from "./dom.js";
import {attempt} from "./notices.js";

/** @import {Module, Worksheet} from "../worker/types.js" */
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
 * A module comes with those that it requires, and drives out those that exclude any of them.
 * @param {Module[]} modules
 * @param {Module} module
 * @param {boolean} on
 * @returns {string[]}
 */
function switched(modules, module, on) {
  const others = modules.filter((other) => other.on && other !== module);
  if (!on) return others.map(({name}) => name);
  const added = modules.filter((other) => other === module || module.requires?.includes(other.name));
  /** @type {(a: Module, b: Module) => boolean} */
  const clash = (a, b) => Boolean(a.excludes?.includes(b.name) || b.excludes?.includes(a.name));
  return [...added, ...others.filter((other) => !added.some((one) => clash(one, other)))].map(({name}) => name);
}

/**
 * @param {Desk} desk
 * @param {Worksheet} worksheet
 * @param {boolean} unfolded whether the list of modules shows
 * @returns {Child[]}
 */
export function choiceControls(desk, {versions, version, modules}, unfolded) {
  const {choice} = desk.work;
  const latest = versions.at(-1)?.name;
  const boxes = modules.map((module) =>
    tickBox(
      make("span", {}, `${module.title || module.name} `, module.title && make("small", {}, module.name)),
      Boolean(module.on),
      (on) => attempt(() => desk.choose({...choice, modules: switched(modules, module, on)})),
      {name: `module ${module.name}`, disabled: !module.suits},
    ),
  );
  const on = modules.filter((module) => module.on).length;
  return [
    versions.length > 1 &&
      menu(
        versions.map((one) => [one.name, versionName(one)]),
        version,
        (name) => attempt(() => desk.choose({...choice, version: name === latest ? "" : name})),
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
