// The two requests by which decode.c has encodings guessed and converted.

import {analyse} from "chardet";
// @ts-ignore: these two are tables, without types.
import generatedPages from "iconv-lite/encodings/sbcs-data-generated.js";
// @ts-ignore
import otherPages from "iconv-lite/encodings/sbcs-data.js";

/** @typedef {import("./request.js").Request} Request */

// chardet is a port of the command's detector, ICU's. These are its additions, which would make the two differ.
const NOT_IN_ICU = ["ASCII", "windows-874", "windows-1257", "windows-1258"];

/** @type {Map<string, string | {chars?: string}>} Code pages that browsers lack, such as DOS's, and their aliases. */
const PAGES = new Map(Object.entries({...generatedPages, ...otherPages}));

// The browser's names for what others call otherwise.
const LABELS = new Map(Object.entries({
  cp932: "shift_jis", cp936: "gbk", cp949: "euc-kr", cp950: "big5", eucjp: "euc-jp", euckr: "euc-kr",
  shiftjis: "shift_jis", utf16: "utf-16", utf16be: "utf-16be", utf16le: "utf-16le",
}));

/** @param {Request} request */
export function guessEncoding(request) {
  for (const {name, confidence} of analyse(request.bytes("bytes") ?? new Uint8Array())) {
    if (NOT_IN_ICU.includes(name)) continue;
    request.answer("encoding", name);
    request.answer("confidence", String(confidence));
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {string} label
 */
function byBrowser(bytes, label) {
  let decoder;
  try {
    decoder = new TextDecoder(label);
  } catch {
    return undefined;
  }
  // In one step, some releases of Node take Windows-1252 for Latin-1.
  return decoder.decode(bytes, {stream: true}) + decoder.decode();
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 * @returns {string | undefined}
 */
function byPage(bytes, name) {
  const page = PAGES.get(name);
  if (typeof page === "string") return byPage(bytes, page);
  const chars = page?.chars; // for all bytes, or for those past ASCII
  return chars && Array.from(bytes, (byte) => chars[byte - 256 + chars.length] ?? String.fromCharCode(byte)).join("");
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
function byUtf32(bytes, name) {
  if (!/^utf32([bl]e)?$/.test(name)) return undefined;
  const littleEndian = name === "utf32le" || (name === "utf32" && bytes[0] === 0xFF);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    const code = at + 4 <= bytes.length ? view.getUint32(at, littleEndian) : Infinity;
    text += code <= 0x10FFFF ? String.fromCodePoint(code) : "\uFFFD";
  }
  return text;
}

/**
 * Answers nothing for an unknown encoding.
 * @param {Request} request
 */
export function convert(request) {
  const bytes = request.bytes("bytes") ?? new Uint8Array();
  const label = request.text("encoding") ?? "";
  const name = label.toLowerCase().replace(/[^a-z\d]/g, "");
  const text = byBrowser(bytes, LABELS.get(name) ?? label) ?? byPage(bytes, name) ?? byUtf32(bytes, name);
  if (text !== undefined) request.answer("text", text);
}
