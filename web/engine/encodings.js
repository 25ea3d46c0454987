// The two requests by which decode.c has encodings guessed and converted.

import {analyse} from "chardet";

/** @typedef {import("./request.js").Request} Request */

// chardet is a port of the command's detector, ICU's. These are its additions, which would make the two differ.
const NOT_IN_ICU = ["ASCII", "windows-874", "windows-1257", "windows-1258"];

/** @param {Request} request */
export function guessEncoding(request) {
  for (const {name, confidence} of analyse(request.bytes("bytes") ?? new Uint8Array())) {
    if (NOT_IN_ICU.includes(name)) continue;
    request.answer("encoding", name);
    request.answer("confidence", String(confidence));
  }
}

/**
 * @param {string} encoding
 * @returns {TextDecoder | undefined}
 */
function decoderFor(encoding) {
  try {
    return new TextDecoder(encoding);
  } catch {
    return undefined;
  }
}

/**
 * Answers nothing for an encoding that the browser does not know.
 * @param {Request} request
 */
export function convert(request) {
  const decoder = decoderFor(request.text("encoding") ?? "");
  // In one step, some releases of Node take Windows-1252 for Latin-1.
  if (decoder) request.answer("text", decoder.decode(request.bytes("bytes"), {stream: true}) + decoder.decode());
}
