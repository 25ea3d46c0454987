// Mends the tables that say which letters a font shows (ToUnicode). PDFium drops a whole list for one range that
// passes a multiple of 256, as macOS writes them, or for a wrong count, and the font's text is then nonsense.

import {asText, PdfObjects} from "./objects.js";

const LIST = /(\d+)\s+beginbf(char|range)\b([^]*?)endbf\2/g;
const ENTRY = {
  char: /<[^<>]*>\s*<[^<>]*>/g,
  range: /<([\da-f]{1,4})>\s*<([\da-f]{1,4})>\s*(?:<([\da-f]+)>|\[([^\]]*)\])/gi,
};

/**
 * The range as entries that each stay within 256 codes.
 * @param {string[]} match
 */
function splitRange([whole, low, high, start, targets]) {
  const [first, last] = [low, high].map((code) => parseInt(code, 16));
  if (first >> 8 >= last >> 8) {
    return first <= last ? [whole] : [];
  }
  const hex = (/** @type {number | bigint} */ value, /** @type {string} */ like) =>
    `<${value.toString(16).padStart(like.length, "0")}>`;
  const entries = [];
  for (let from = first; from <= last; from = (from | 0xff) + 1) {
    const to = Math.min(from | 0xff, last);
    const target = start ? hex(BigInt(`0x${start}`) + BigInt(from - first), start)
      : `[${targets.match(/<[^<>]*>/g)?.slice(from - first, to + 1 - first).join(" ")}]`;
    entries.push(`${hex(from, low)} ${hex(to, low)} ${target}`);
  }
  return entries;
}

/** @param {string} table */
function mendTable(table) {
  return table.replace(LIST, (whole, count, /** @type {"char" | "range"} */ kind, /** @type {string} */ body) => {
    const found = [...body.matchAll(ENTRY[kind])];
    const entries = found.flatMap((match) => (kind === "range" ? splitRange(match) : match[0]));
    const isSound = entries.length === found.length && found.length === Number(count);
    return isSound ? whole : entries.map((entry) => `1 beginbf${kind} ${entry} endbf${kind}`).join("\n");
  });
}

/**
 * Undefined if no table needs it.
 * @param {Uint8Array} pdf as PDFium saves it
 */
export function mendLetterTables(pdf) {
  const objects = new PdfObjects(pdf);
  let isMended = false;
  for (const ref of objects.refsUnder("ToUnicode")) {
    const table = asText(objects.unpack(ref)), mended = mendTable(table);
    if (mended !== table) {
      objects.context.assign(ref, objects.context.stream(mended));
      isMended = true;
    }
  }
  return isMended ? objects.updated() : undefined;
}
