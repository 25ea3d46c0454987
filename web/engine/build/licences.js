// The licences of all that is bundled, from the packages' own files.

import {readFileSync} from "node:fs";

/** @typedef {{name: string, version: string, licence: string, text: string}} Notice */

/**
 * @param {string[]} inputs the files that were bundled
 * @returns {Notice[]}
 */
export function licences(inputs) {
  const names = new Set(inputs.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
  return [...names].sort().map((name) => {
    const {version, license} = JSON.parse(readFileSync(`web/node_modules/${name}/package.json`, "utf8"));
    return {name, version, licence: license, text: readFileSync(`web/node_modules/${name}/LICENSE`, "utf8")};
  });
}
