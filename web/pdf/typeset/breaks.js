// Where a galley is cut into pages.

/** @typedef {{top: number, bottom: number}} Band across the galley */
/** @typedef {{text: Band, head: Band | undefined}} Slice a page's part, and the head of a table that it goes on with */

// As shares of a page's height.
const LEAST_FILL = 0.3;
const MOST_HEAD = 0.25;
// The boxes of lines and rows that only touch overlap a little.
const TOUCH = 1.5;

/**
 * What the stylesheet would keep together, and where it asks for a new page.
 * @param {Element} body
 */
function readWishes(body) {
  /** @type {Band[]} */
  const together = [];
  const forced = [];
  for (const element of body.querySelectorAll("*")) {
    const style = getComputedStyle(element);
    const {top, bottom, height} = element.getBoundingClientRect();
    if (!height || style.display === "inline") {
      continue;
    }
    const line = parseFloat(style.lineHeight) || parseFloat(style.fontSize) * 1.2;
    if (style.breakInside.startsWith("avoid")) {
      together.push({top, bottom});
    }
    if (element.localName === "p") {
      together.push({top, bottom: Math.min(top + 2 * line, bottom)}, {top: Math.max(bottom - 2 * line, top), bottom});
    }
    if (style.breakAfter.startsWith("avoid") || element.localName === "thead") {
      const next = element.nextElementSibling?.getBoundingClientRect().top ?? bottom;
      together.push({top, bottom: Math.max(next, bottom) + 4 * TOUCH});
    }
    forced.push(...style.breakBefore === "page" ? [top] : [], ...style.breakAfter === "page" ? [bottom] : []);
  }
  return {together, forced};
}

/**
 * The lowest place down to `limit` that is inside none of the bands.
 * @param {Band[]} bands from the lowest top upwards
 * @param {number} limit
 */
function clearOf(bands, limit) {
  return bands.reduce((cut, {top, bottom}) => (cut > top + TOUCH && cut < bottom - TOUCH ? top : cut), limit);
}

/** @type {(bands: Band[]) => Band[]} */
const upwards = (bands) => [...bands].sort((a, b) => b.top - a.top);

/**
 * Every part of the galley is in just one slice.
 * @param {Element} body
 * @param {import("./marks.js").Marks} marks
 * @param {number} height of a page's text
 * @returns {Slice[]}
 */
export function findSlices(body, {words, pictures}, height) {
  const solid = upwards([...words, ...pictures]);
  const {together, forced} = readWishes(body);
  const wished = upwards([...solid, ...together]);
  const heads = Array.from(body.querySelectorAll("table > thead"), (head) => ({
    band: head.getBoundingClientRect(),
    end: head.parentElement?.getBoundingClientRect().bottom ?? 0,
  })).filter(({band}) => band.height < height * MOST_HEAD);
  const end = solid.reduce((lowest, band) => Math.max(lowest, band.bottom), 1);
  const slices = [];
  for (let top = solid.reduce((highest, band) => Math.min(highest, band.top), 0); top < end;) {
    const from = top;
    const repeated = heads.find((head) => head.band.bottom <= from + TOUCH && head.end > from + 2 * TOUCH)?.band;
    const limit = from + height - (repeated?.height ?? 0);
    // Wishes give way before a page is left nearly empty, and lines before it is left without any.
    const best = clearOf(wished, limit), clear = clearOf(solid, limit);
    const fallback = clear > from + TOUCH ? clear : limit;
    const cut = best > from + height * LEAST_FILL ? best : fallback;
    top = Math.min(limit >= end ? limit : cut, ...forced.filter((place) => place > from + TOUCH));
    slices.push({text: {top: from, bottom: top}, head: repeated});
  }
  return slices;
}
