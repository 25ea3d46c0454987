// Which layers a PDF opens with turned off. PDFium does not draw their text, but reads it.

import {PDFHexString, PDFString} from "pdf-lib";
import {asText, PdfObjects} from "./objects.js";

/**
 * Their names, as the file writes them. PDFium tells no more of a run's layer, so a name that is also on is left out.
 * @param {Uint8Array} pdf as PDFium saves it
 */
export function hiddenLayers(pdf) {
  const file = new PdfObjects(pdf);
  const layers = file.get(file.get(file.trailer, "Root"), "OCProperties"), setting = file.get(layers, "D");
  const [on, off] = ["ON", "OFF"].map((key) => file.items(file.get(setting, key)));
  const startOff = String(file.get(setting, "BaseState")) === "/OFF";
  const hidden = new Set(), shown = new Set();
  for (const layer of file.items(file.get(layers, "OCGs"))) {
    const name = file.get(file.resolve(layer), "Name");
    if (name instanceof PDFString || name instanceof PDFHexString) {
      const isOff = off.includes(layer) || (startOff && !on.includes(layer));
      (isOff ? hidden : shown).add(asText(name.asBytes()));
    }
  }
  return [...hidden].filter((name) => !shown.has(name));
}
