// The licences of all that the engine and the page hold, from the packages' own files.

import {execFileSync} from "node:child_process";
import {existsSync, readdirSync, readFileSync} from "node:fs";

/** @typedef {{name: string, version: string, licence: string, text: string}} Notice */

const COMPILED = "out/web/sources";
const GUMBO = "web/node_modules/gumbo-parser/deps/gumbo-parser";

/** @type {[RegExp, string[]][]} The licences that a Debian copyright file only points to. LGPL 3 adds to GPL 3. */
const COMMON = [[/LGPL-3/, ["LGPL-3", "GPL-3"]], [/LGPL-2/, ["LGPL-2.1"]], [/Apache-2/, ["Apache-2.0"]]];

/** @type {Map<string, string[]>} The LGPL asks that a library's source go with it. */
const SOURCES_OWED = new Map([
  ["gmp", ["mini-gmp.h", "mini-gmp.c", "mini-mpq.h", "mini-mpq.c"].map((name) => `mini-gmp/${name}`)],
  ["libcsv", ["csv.h", "libcsv.c"]],
]);

const RELINKING = `emend uses this library, unchanged, under the GNU Lesser General Public License. Its source is below.
To use a version of your own, run "make web" in emend's source, change the library in ${COMPILED}, delete
out/web/lib, and run "make web" again.`;

// Their licences ask for these words.
const CREDITS = "This software is based in part on the work of the Independent JPEG Group and of the FreeType Team.";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} name of an installed package */
const copyrightOf = (name) => `/usr/share/doc/${name}/copyright`;

/**
 * @param {string} name
 * @param {string} version
 * @param {string} path of a Debian copyright file
 * @returns {Notice}
 */
function debianNotice(name, version, path) {
  const copyright = read(path);
  const main = /^Files:\s+\*\s*$[^]*?^License: (.+)/m.exec(copyright)?.[1];
  const common = COMMON.flatMap(([pattern, names]) => pattern.test(main ?? "") ? names : []);
  const text = [copyright, ...common.map((licence) => read(`/usr/share/common-licenses/${licence}`))].join("\n\n");
  return {name, version, licence: main ?? "its own terms", text};
}

/** @param {string} name */
function compiledNotice(name) {
  const folder = `${COMPILED}/${name}`;
  const version = /\((?:\d+:)?([^-+)]+)/.exec(read(`${folder}/debian/changelog`))?.[1] ?? "";
  const notice = debianNotice(name, version.replace(/\.dfsg.*/, ""), `${folder}/debian/copyright`);
  const owed = SOURCES_OWED.get(name)?.map((file) => `==== ${file}\n\n${read(`${folder}/${file}`)}`);
  if (/GPL/.test(notice.licence) && !owed) throw new Error(`${name} is under ${notice.licence}, which asks for source`);
  return owed ? {...notice, text: [RELINKING, notice.text, ...owed].join("\n\n")} : notice;
}

/**
 * @param {string} folder
 * @returns {Notice}
 */
function npmNotice(folder) {
  const {name, version, license} = JSON.parse(read(`${folder}/package.json`));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file)).sort();
  if (!files.length) throw new Error(`${folder} has no licence file`);
  return {name, version, licence: license, text: files.map((file) => read(`${folder}/${file}`)).join("\n\n")};
}

/** @returns {Notice[]} */
function engineNotices() {
  const emscripten = /\d+\.\d+\.\d+/.exec(execFileSync("emcc", ["--version"], {encoding: "utf8"}))?.[0] ?? "";
  const gumbo = /[\d.]+/.exec(read(`${GUMBO}/CHANGES.md`))?.[0] ?? "";
  const gumboOwner = /Copyright.*/.exec(read(`${GUMBO}/src/gumbo.h`))?.[0];
  return [
    ...readdirSync(COMPILED).filter((name) => existsSync(`${COMPILED}/${name}/debian`)).map(compiledNotice),
    {name: "gumbo", version: gumbo, licence: "Apache-2.0", text: `${gumboOwner}\n${read(`${GUMBO}/COPYING`)}`},
    debianNotice("emscripten, with musl and LLVM's libraries", emscripten, copyrightOf("emscripten")),
    debianNotice("ICU, in chardet and PDFium", "", copyrightOf("libicu-dev")),
  ];
}

/**
 * emend's own comes first.
 * @param {string[]} inputs the files that were bundled
 * @param {string[]} inPdfium the installed Debian packages of the libraries within PDFium
 * @returns {Notice[]}
 */
export function licences(inputs, inPdfium = []) {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const bundled = [...folders].map((folder) => npmNotice(folder.replace(/^\(disabled\):/, "")));
  const others = [
    ...engineNotices(),
    ...bundled,
    ...inPdfium.map((name) => debianNotice(`${name.replace(/(-\d+)?-dev$/, "")}, in PDFium`, "", copyrightOf(name))),
  ];
  const own = read("LICENSE");
  const version = /^VERSION := (.+)/m.exec(read("Makefile"))?.[1] ?? "";
  const unique = new Map(others.map((notice) => [`${notice.name} ${notice.version}`, notice]));
  return [
    {name: "emend", version, licence: own.split(" ")[0], text: `${own}\n${CREDITS}`},
    ...[...unique.values()].sort((a, b) => a.name.localeCompare(b.name, "en")),
  ];
}
