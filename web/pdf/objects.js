// A PDF's objects, to read and to replace, which PDFium does not offer. The file must have one plain index and no
// encryption, as emend's overlay has, and any file that PDFium has saved.

import {
  decodePDFRawStream, PDFArray, PDFContext, PDFDict, PDFName, PDFObjectParser, PDFRawStream, PDFRef,
} from "pdf-lib";
import {Fault} from "./document.js";

/** @typedef {import("pdf-lib").PDFObject} PDFObject */

const TAIL_BYTES = 64;
const HEAD_BYTES = 32;
const ONE_TO_A_BYTE = new TextDecoder("latin1");

/** @param {Uint8Array} bytes */
export const asText = (bytes) => ONE_TO_A_BYTE.decode(bytes);

/** @param {(string | Uint8Array)[]} parts */
function joined(parts) {
  const arrays = parts.map((part) => (typeof part === "string" ? new TextEncoder().encode(part) : part));
  const whole = new Uint8Array(arrays.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of arrays) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {PDFObject} object */
function written(object) {
  const bytes = new Uint8Array(object.sizeInBytes());
  object.copyBytesInto(bytes, 0);
  return bytes;
}

export class PdfObjects {
  /** Holds the new and the replaced objects. */
  context = PDFContext.create();
  /** @type {Map<number, {offset: number, generation: number}>} */
  #index = new Map();
  #bytes;
  #indexOffset;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#indexOffset = Number(/startxref\s+(\d+)/.exec(asText(bytes.subarray(-TAIL_BYTES)))?.[1]);
    const section = asText(bytes.subarray(this.#indexOffset));
    const end = section.indexOf("trailer");
    let number = 0;
    for (const [, first, second, use] of section.slice(0, end).matchAll(/(\d+) (\d+) ?([nf]?)/g)) {
      if (use === "n") {
        this.#index.set(number, {offset: Number(first), generation: Number(second)});
      }
      number = use ? number + 1 : Number(first);
    }
    this.trailer = /** @type {PDFDict} */ (this.#parse(this.#indexOffset + end + "trailer".length));
    this.context.largestObjectNumber = Math.max(number, Number(String(this.trailer.get(PDFName.of("Size")))) || 0);
  }

  /** @param {number} offset */
  #parse(offset) {
    try {
      return PDFObjectParser.forBytes(this.#bytes.subarray(offset), this.context).parseObject();
    } catch {
      throw new Fault("damaged", "one of its objects cannot be read");
    }
  }

  /** @param {number} number */
  ref(number) {
    return PDFRef.of(number, this.#index.get(number)?.generation);
  }

  /**
   * The references under this key, in any dictionary but a stream's.
   * @param {string} key
   */
  refsUnder(key) {
    const offsets = Array.from(this.#index.values(), ({offset}) => offset).sort((a, b) => a - b);
    const entry = new RegExp(`/${key} (\\d+) \\d+ R`, "g");
    return new Set(offsets.flatMap((offset, i) => {
      const object = this.#bytes.subarray(offset, offsets[i + 1] ?? this.#indexOffset);
      const isStream = asText(object.subarray(-TAIL_BYTES)).includes("endstream");
      return isStream ? [] : Array.from(asText(object).matchAll(entry), ([, number]) => this.ref(Number(number)));
    }));
  }

  /**
   * What a reference stands for, or the object itself.
   * @param {PDFObject | undefined} object
   * @returns {PDFObject | undefined}
   */
  resolve(object) {
    if (!(object instanceof PDFRef)) {
      return object;
    }
    const offset = this.#index.get(object.objectNumber)?.offset;
    if (offset === undefined) {
      return undefined;
    }
    const head = asText(this.#bytes.subarray(offset, offset + HEAD_BYTES));
    return this.#parse(offset + head.indexOf("obj") + "obj".length);
  }

  /**
   * @param {PDFObject | undefined} dictionary
   * @param {string} key
   */
  get(dictionary, key) {
    return dictionary instanceof PDFDict ? this.resolve(dictionary.get(PDFName.of(key))) : undefined;
  }

  /**
   * The items of an array, or else the one object.
   * @param {PDFObject | undefined} object
   */
  items(object) {
    const resolved = this.resolve(object);
    if (resolved instanceof PDFArray) {
      return resolved.asArray();
    }
    return object && resolved ? [object] : [];
  }

  /**
   * A stream's bytes; none if they cannot be unpacked.
   * @param {PDFObject | undefined} object
   */
  unpack(object) {
    const stream = this.resolve(object);
    try {
      return stream instanceof PDFRawStream ? decodePDFRawStream(stream).decode() : new Uint8Array();
    } catch {
      return new Uint8Array();
    }
  }

  /** The file, with the objects of `context` as an update at its end. */
  updated() {
    const parts = [this.#bytes, "\n"];
    let size = this.#bytes.length + 1, index = "xref\n";
    for (const [{objectNumber, generationNumber}, object] of this.context.enumerateIndirectObjects()) {
      const part = joined([`${objectNumber} ${generationNumber} obj\n`, written(object), "\nendobj\n"]);
      index += `${objectNumber} 1\n${String(size).padStart(10, "0")} ${String(generationNumber).padStart(5, "0")} n \n`;
      parts.push(part);
      size += part.length;
    }
    this.trailer.set(PDFName.of("Size"), this.context.obj(this.context.largestObjectNumber + 1));
    this.trailer.set(PDFName.of("Prev"), this.context.obj(this.#indexOffset));
    return joined([...parts, index, "trailer\n", written(this.trailer), `\nstartxref\n${size}\n%%EOF\n`]);
  }
}
