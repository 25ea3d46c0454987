// Glyphs to the stretches of one size, family and colour that pdftohtml gives, in the order of drawing.

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/** @typedef {import("./fonts.js").Font} Font */

/**
 * @typedef {object} Snippet
 * @property {number} left
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 * @property {number} size in whole units of the zoom
 * @property {number} colour
 * @property {number} way
 * @property {{font: Font, text: string}[]} parts
 */

// As shares of a snippet's height.
const SPACE = 0.1;
const MOST_OVERLAP = 0.5;

/**
 * @param {Glyph} glyph
 * @param {number} zoom
 * @returns {Snippet}
 */
function snippetOf({text, x, y, dx, size, way, run: {font, colour}}, zoom) {
  const top = y - Math.min(font.ascent, 1.05) * size, bottom = y - Math.max(font.descent, -0.4) * size;
  return {left: x, top, right: x + dx, bottom, size: Math.round(size * zoom), colour, way, parts: [{font, text}]};
}

/**
 * @param {Snippet} snippet
 * @param {Snippet} next
 */
function goesOn(snippet, next) {
  const height = snippet.bottom - snippet.top, gap = next.left - snippet.right;
  let shared = 0;
  if (next.top >= snippet.top && next.top <= snippet.bottom) {
    shared = snippet.bottom - next.top;
  } else if (next.bottom >= snippet.top && next.bottom <= snippet.bottom) {
    shared = next.bottom - snippet.top;
  }
  const isNext = shared > height / 2 && gap > -MOST_OVERLAP * height && gap < height;
  const lastFont = snippet.parts[snippet.parts.length - 1].font;
  return isNext && next.size === snippet.size && next.colour === snippet.colour &&
    next.parts[0].font.kin === lastFont.kin;
}

/**
 * @param {Snippet} snippet
 * @param {Snippet} next
 */
function extend(snippet, next) {
  const last = snippet.parts[snippet.parts.length - 1], [part] = next.parts;
  last.text += next.left - snippet.right > SPACE * (snippet.bottom - snippet.top) ? " " : "";
  if (part.font === last.font) {
    last.text += part.text;
  } else {
    snippet.parts.push(part);
  }
  snippet.right = Math.max(snippet.right, next.right);
  snippet.bottom = Math.max(snippet.bottom, next.bottom);
}

/**
 * The strings that the page draws. PDFium does not say where one ends within a run, but a gap shows it.
 * @param {Glyph[]} glyphs
 * @param {number} zoom
 */
function stringsOf(glyphs, zoom) {
  /** @type {Snippet[]} */
  const strings = [];
  glyphs.forEach((glyph, i) => {
    const string = strings[strings.length - 1], before = glyphs[i - 1];
    const isLevel = glyph.way === 0 && Math.abs(glyph.dy) < 0.01;
    const isInRun = before?.run === glyph.run;
    if (isInRun && (!isLevel || Math.abs(glyph.x - string.right) <= SPACE * (string.bottom - string.top))) {
      string.parts[0].text += glyph.text;
      string.right = glyph.x + glyph.dx;
    } else {
      strings.push(snippetOf(glyph, zoom));
    }
  });
  return strings;
}

/**
 * @param {Glyph[]} glyphs
 * @param {number} zoom
 */
export function makeSnippets(glyphs, zoom) {
  /** @type {Snippet[]} */
  const snippets = [];
  for (const string of stringsOf(glyphs, zoom)) {
    const last = snippets[snippets.length - 1];
    if (last && goesOn(last, string)) {
      extend(last, string);
    } else {
      snippets.push(string);
    }
  }
  return snippets;
}
