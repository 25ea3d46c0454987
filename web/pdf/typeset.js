// Sets HTML as a PDF, for the pages that a stamp adds. The browser lays it out as one long galley, which is cut up.

import {findSlices} from "./typeset/breaks.js";
import {Galley} from "./typeset/galley.js";
import {collectMarks} from "./typeset/marks.js";
import {PdfWriter} from "./typeset/writer.js";

/**
 * @param {string} html a whole page, which loads nothing but data: URLs
 * @returns {Promise<{pdf: Uint8Array, pages: number}>}
 */
export async function typeset(html) {
  const galley = await Galley.open(html);
  try {
    const {paper, body} = galley;
    const marks = collectMarks(body);
    const slices = findSlices(body, marks, paper.height - paper.top - paper.bottom);
    const writer = await PdfWriter.create(paper);
    for (const [i, {head, text}] of slices.entries()) {
      writer.addPage();
      let top = paper.top;
      for (const band of head ? [head, text] : [text]) {
        await writer.draw(marks, band, paper.left, top);
        top += band.bottom - band.top;
      }
      const margins = galley.withMargins(i + 1, slices.length, collectMarks);
      await writer.draw(margins, {top: 0, bottom: paper.height}, 0, 0);
    }
    return {pdf: await writer.finish(), pages: slices.length};
  } finally {
    galley.close();
  }
}
