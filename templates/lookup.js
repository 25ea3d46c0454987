// Finding a table's cell, by the same rules as `emend table`. It works on the table as emend understood it.

/** @typedef {{low?: number, high?: number, lowOpen?: boolean, highOpen?: boolean}} Band */
/** @typedef {{label: string, bands: Band[], doubted?: boolean}} Key */
/** @typedef {{name?: string, numeric: boolean, ratios: boolean, reach: Band, keys: Key[]}} Scale */
/** @typedef {{title?: string, groups: string[], scales: Scale[], dice?: Dice}} Axis */
/** @typedef {{name: string, count: number, sides: number, plus: number, digits: boolean}} Dice */
/** @typedef {{text: string, legend?: string[], rolls?: Band[], doubted?: boolean}} Cell */
/**
 * @typedef {object} Table
 * @property {Axis} rows
 * @property {Axis} columns
 * @property {Cell[][]} cells
 * @property {number[]} ragged rows whose cells cannot be trusted
 * @property {Dice} [dice]
 * @property {boolean} [down] the dice choose the row
 * @property {boolean} [inside] the rolls are printed in the cells
 * @property {boolean} [crossed] one die gives the row and the other the column, and each cell has its rolls
 * @property {[number, string][]} [spread] each roll, and in how many ways it comes up
 */
/**
 * A row or column is a value as typed, or a line's index.
 * @typedef {{row: string | number, column: string | number, scale: number, group: string, modifier: number,
 *   shift: number}} Query
 */
/** @typedef {{row: number, column: number, result: string}} Found */

/**
 * @param {Band} band
 * @param {number} value
 * @returns {boolean}
 */
function bandHolds({low = -Infinity, high = Infinity, lowOpen, highOpen}, value) {
  return (lowOpen ? value > low : value >= low) && (highOpen ? value < high : value <= high);
}

/**
 * @param {string} text "3", "-1", "2.5", "2 1/2", "½", "2,500"; or odds, "3:2"
 * @param {boolean} ratios
 * @returns {number} NaN if it is none of these
 */
function readNumber(text, ratios) {
  const plain = text.replace(/[¼-¾⅐-⅞]/g, (sign) => ` ${sign.normalize("NFKD").replace("⁄", "/")}`)
    .replace(/[‐-―−]/g, "-").replace(/,(?=\d{3}\b)/g, "").trim();
  const odds = ratios && plain.match(/^([\d.]+) ?(?::|-|to) ?([\d.]+)$/);
  if (odds) return Number(odds[1]) / Number(odds[2]);
  const mixed = plain.match(/^([+-]?) ?(?:(\d+) +)?(\d+)\/(\d+)$/);
  if (mixed) {
    return Number(`${mixed[1]}1`) * (Number(mixed[2] ?? 0) * Number(mixed[4]) + Number(mixed[3])) / Number(mixed[4]);
  }
  return /^[+-]?\d*\.?\d+$/.test(plain) ? Number(plain) : NaN;
}

/**
 * @param {string} text
 * @param {Key[]} keys
 * @returns {string} the figure of 7" or 170%, if that is the labels' own measure
 */
function withoutUnit(text, keys) {
  /** @type {(label: string) => string[]} */
  const split = (label) =>
    label.replace(/[“”″]/g, '"').trim().replace(/[+)]+$/, "").match(/^(.*\d) ?(\D+)$/)?.slice(1) ?? [];
  const [figure, unit] = split(text);
  const open = /\b(or|and)\b|[+)]$/.test(text);
  const alike = keys.filter((key) => key.bands.length && split(key.label)[1] === unit);
  return unit && !open && alike.length > 1 ? figure : text;
}

/**
 * The modifier is added (in base 6 for a d66), and the sum stops at the reach.
 * @param {Table} table
 * @param {Dice | undefined} dice
 * @param {Band} reach
 * @param {number} value
 * @param {number} modifier
 * @returns {number}
 */
function modified(table, dice, reach, value, modifier) {
  if (!modifier) return value;
  const rolls = dice?.digits ? (table.spread ?? []).map(([roll]) => roll) : [];
  const rank = rolls.indexOf(value);
  const sum = rank < 0 ? value + modifier : rolls[Math.max(0, Math.min(rank + modifier, rolls.length - 1))];
  if (!bandHolds({low: reach.low, lowOpen: reach.lowOpen}, sum)) return Number(reach.low) + (reach.lowOpen ? 1 : 0);
  if (!bandHolds({high: reach.high, highOpen: reach.highOpen}, sum)) {
    return Number(reach.high) - (reach.highOpen ? 1 : 0);
  }
  return sum;
}

/**
 * @param {Axis} axis
 * @param {string} group
 * @param {number} line
 * @returns {boolean} also true if the axis has no such group
 */
function inGroup(axis, group, line) {
  return !group || axis.groups[line] === group || !axis.groups.includes(group);
}

/**
 * A gap or an overlap is an error, never a guess.
 * @template T
 * @param {T[]} lines
 * @param {(item: T, line: number) => boolean} fits
 * @param {string} what "row covers 7"
 * @returns {number}
 */
function onlyLine(lines, fits, what) {
  const found = lines.flatMap((item, line) => (fits(item, line) ? [line] : []));
  if (found.length !== 1) throw new RangeError(`${found.length ? "More than one" : "No"} ${what}.`);
  return found[0];
}

/**
 * @param {Table} table
 * @param {"row" | "column"} side
 * @param {Query} query
 * @param {number} modifier
 * @returns {number}
 */
function findLine(table, side, query, modifier) {
  const axis = side === "row" ? table.rows : table.columns;
  const {keys, ratios, reach, numeric} = axis.scales[side === "row" ? 0 : query.scale];
  const asked = query[side];
  if (typeof asked === "number") return asked;
  const typed = axis.dice?.digits ? asked.replace(/^([1-8])(?: ?[-–,./:&] ?| )([1-8])$/, "$1$2") : asked;
  let value = numeric || "low" in reach || "high" in reach ? readNumber(withoutUnit(typed, keys), ratios) : NaN;
  if (Number.isNaN(value)) {
    if (modifier) throw new RangeError(`A modifier cannot be added to “${asked}”.`);
    const label = asked.trim().toLowerCase();
    return onlyLine(keys, (key, line) => key.label.toLowerCase() === label && inGroup(axis, query.group, line),
      `${side} is called “${asked}”`);
  }
  if (value === 0 && axis.dice?.count === 1 && [10, 100].includes(axis.dice.sides) && !bandHolds(reach, 0)) {
    value = axis.dice.sides;
  }
  value = modified(table, axis.dice, reach, value, modifier);
  return onlyLine(keys,
    (key, line) => key.bands.some((band) => bandHolds(band, value)) && inGroup(axis, query.group, line),
    `${side} covers ${modifier ? value : asked}`);
}

/**
 * @param {Table} table
 * @param {Query} query
 * @param {number} modifier
 * @returns {number} the column, shifted
 */
function findColumn(table, query, modifier) {
  const {keys, numeric} = table.columns.scales[query.scale];
  const start = findLine(table, "column", query, modifier);
  const banded = numeric && keys[start].bands.length > 0;
  const stops = keys.flatMap((key, line) =>
    (line === start || ((!banded || key.bands.length) && inGroup(table.columns, query.group, line)) ? [line] : []));
  return stops[Math.max(0, Math.min(stops.indexOf(start) + query.shift, stops.length - 1))];
}

/**
 * @param {Table} table
 * @param {number} row
 * @param {number} column
 * @returns {Found}
 */
function cellAt(table, row, column) {
  if (table.ragged.includes(row)) throw new RangeError("That row has too few cells or too many to be sure of.");
  const read = [table.cells[row][column], table.rows.scales[0].keys[row],
    ...table.columns.scales.map(({keys}) => keys[column])];
  if (read.some(({doubted}) => doubted)) throw new RangeError("That cell may be misread. Look at the printed page.");
  return {row, column, result: table.cells[row][column].text};
}

/**
 * @param {Table} table
 * @param {Query} query
 * @returns {Found}
 * @throws {RangeError}
 */
function lookUp(table, query) {
  const across = Boolean(table.columns.dice) || !table.rows.scales[0].numeric;
  const row = findLine(table, "row", query, across ? 0 : query.modifier);
  return cellAt(table, row, findColumn(table, query, across ? query.modifier : 0));
}

/**
 * @param {Table} table
 * @param {Query} query which gives the line that the dice do not choose
 * @param {number} roll
 * @returns {Found}
 * @throws {RangeError}
 */
function lookUpRoll(table, query, roll) {
  if (!table.inside) return lookUp(table, {...query, [table.down ? "row" : "column"]: String(roll)});
  const rolls = (table.spread ?? []).map(([each]) => each);
  const value = modified(table, table.dice, {low: rolls[0], high: rolls[rolls.length - 1]}, roll, query.modifier);
  /** @type {(cell: Cell) => boolean} */
  const holds = (cell) => (cell.rolls ?? []).some((band) => bandHolds(band, value));
  if (table.crossed) {
    const at = onlyLine(table.cells.flat(), holds, `cell covers ${value}`);
    return cellAt(table, Math.floor(at / table.cells[0].length), at % table.cells[0].length);
  }
  const fixed = table.down ? findColumn(table, query, 0) : findLine(table, "row", query, 0);
  const cells = table.down ? table.cells.map((row) => row[fixed]) : table.cells[fixed];
  const line = onlyLine(cells, holds, `cell covers ${value}`);
  const key = (table.down ? table.rows : table.columns).scales[table.down ? 0 : query.scale].keys[line];
  return {...(table.down ? cellAt(table, line, fixed) : cellAt(table, fixed, line)), result: key.label};
}

/**
 * Equal results summed, from the lowest roll up.
 * @param {Table} table
 * @param {Query} query
 * @returns {{result: string, exact: string, share: number}[]}
 * @throws {RangeError}
 */
function oddsOf(table, query) {
  /** @type {Map<string, bigint>} */
  const ways = new Map();
  let total = 0n;
  for (const [roll, count] of table.spread ?? []) {
    const {result} = lookUpRoll(table, query, roll);
    ways.set(result, (ways.get(result) ?? 0n) + BigInt(count));
    total += BigInt(count);
  }
  /** @type {(a: bigint, b: bigint) => bigint} */
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  return [...ways].map(([result, count]) => ({
    result,
    exact: count === total ? "1" : `${count / gcd(count, total)}/${total / gcd(count, total)}`,
    share: Number(count * 1000000n / total) / 1000000,
  }));
}
