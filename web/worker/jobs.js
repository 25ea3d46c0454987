// What the page can ask of its worker. Each job is a few calls of the library.
import {unzipSync, zipSync} from "fflate";
import {
  bytesOf,
  choiceOptions,
  draftManifest,
  openBook,
  opened,
  provideFixes,
  Refused,
  repeated,
  textOf,
} from "./studio.js";
import {ANSWERS} from "./types.js";

/** @import { NamedBytes, Option, Plan, Side, Sorting, View, Worksheet} from "./types.js" */
/** @import {Edition} from "../engine/engine.js" */
/** @import {Studio} from "./studio.js" */

const SAMPLE = [
  "sources/ancients/rules.md",
  "amendments/ancients/2020-11.txt",
  "amendments/ancients/2021-06.txt",
  "amendments/tryout/2022-02.txt",
];
const MOST_UNPACKED_MEGABYTES = 512;

/** A fault in what a job was given, of which the library knows nothing. */
export class BadInput extends Error {}

/**
 * @param {Edition} edition
 * @param {boolean} pictures
 * @returns {Worksheet}
 */
function worksheetOf(edition, pictures) {
  /** @type {Option[]} */
  const options = pictures ? [["answers", ANSWERS], ["pictures"]] : [["answers", ANSWERS]];
  const lists = {versions: [], modules: [], sheets: [], conflicts: [], edits: []};
  return {...lists, ...JSON.parse(textOf(edition.worksheet(options)))};
}

/**
 * @param {Studio} studio
 * @param {{plan: Plan, pictures: boolean}} order
 * @returns {View}
 */
function view(studio, {plan, pictures}) {
  const worksheet = worksheetOf(studio.amend(plan), pictures);
  const version = worksheet.version === worksheet.versions.at(-1)?.name ? "" : worksheet.version;
  const modules = worksheet.modules.filter(({on}) => on).map(({name}) => name);
  return {worksheet, answers: plan.answers, choice: {version, modules}};
}

/**
 * @param {Studio} studio
 * @param {{plan: Plan, index: number, fix: Option[]}} order
 * @returns {View} the book with that answer
 */
function answer(studio, {plan, index, fix}) {
  const {status, text} = studio.edition(plan).fix(index, [...fix, ["output", ANSWERS]], plan.answers);
  if (status !== 0) throw new Refused();
  return view(studio, {plan: {...plan, answers: text}, pictures: false});
}

/**
 * @param {Studio} studio
 * @param {{files: string[]}} order
 * @returns {Sorting}
 */
function sort(studio, {files}) {
  return studio.briefly((session) => JSON.parse(textOf(session.sort(repeated("file", files)))));
}

/**
 * @param {Studio} studio
 * @param {{plan: Plan, command: "write" | "qrs", format: string, options: Option[], since: string}} order
 * @returns {Uint8Array}
 */
function write(studio, {plan, command, format, options, since}) {
  return studio.briefly((session) => {
    const edition = openBook(session, plan).amend([
      ...choiceOptions(plan.choice),
      ...repeated("since", since ? [since] : []),
    ]);
    return bytesOf(opened(edition)[command](format, options));
  });
}

/**
 * @param {Studio} studio
 * @param {{plan: Plan, sides: Side[], format: string, options: Option[]}} order
 * @returns {Uint8Array}
 */
function compare(studio, {plan, sides, format, options}) {
  return studio.briefly((session) => {
    const book = sides.some((side) => "choice" in side) ? openBook(session, plan) : null;
    const [before, after] = sides.map((side) =>
      opened(
        "file" in side ? opened(session.open(side.file, [])).amend([]) : opened(book).amend(choiceOptions(side.choice)),
      ),
    );
    return bytesOf(before.diff(after, format, options));
  });
}

/**
 * @param {Studio} studio
 * @param {{plan: Plan, options: Option[]}} order
 * @returns {string} a page
 */
function checklist(studio, {plan, options}) {
  return studio.briefly((session) =>
    textOf(
      session.explain("html", [
        ["checklist"],
        ...repeated("sheet", plan.sheets),
        ...repeated("fixes", provideFixes(session, plan)),
        ...plan.settings.filter(([name]) => name === "encoding"),
        ...options,
      ]),
    ),
  );
}

/**
 * @param {Studio} studio
 * @param {{plan: Plan}} order
 * @returns {string}
 */
function manifest(studio, {plan}) {
  return studio.briefly((session) => new TextDecoder().decode(draftManifest(session, plan)));
}

/**
 * @param {Studio} _studio
 * @param {{files: NamedBytes[]}} order
 * @returns {Uint8Array} a zip archive
 */
function pack(_studio, {files}) {
  return zipSync(Object.fromEntries(files.map(({name, bytes}) => [name, bytes])), {level: 1});
}

/**
 * @param {Studio} _studio
 * @param {NamedBytes} archive
 * @returns {NamedBytes[]}
 */
function unpack(_studio, archive) {
  let size = 0;
  /** @type {(file: {name: string, originalSize: number}) => boolean} */
  const filter = ({name, originalSize}) => {
    size += originalSize;
    if (size > MOST_UNPACKED_MEGABYTES * 2 ** 20) throw new Error(`it holds over ${MOST_UNPACKED_MEGABYTES} MB`);
    return !name.endsWith("/");
  };
  try {
    return Object.entries(unzipSync(archive.bytes, {filter})).map(([name, bytes]) => ({name, bytes}));
  } catch (error) {
    throw new BadInput(
      `The archive ${archive.name} cannot be unpacked: ${error instanceof Error ? error.message : error}`,
    );
  }
}

/**
 * @param {Studio} studio
 * @returns {NamedBytes[]}
 */
function sample(studio) {
  return SAMPLE.map((path) => ({name: path.slice(path.lastIndexOf("/") + 1), bytes: studio.engine.shipped(path)}));
}

export const JOBS = {view, answer, sort, write, compare, checklist, manifest, pack, unpack, sample};
