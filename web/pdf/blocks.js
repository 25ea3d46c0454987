// Words to blocks: what stands together in one size. The distances are pdftotext's.

/** @typedef {import("./words.js").Word} Word */

// In ems of the block's first word.
const LINE_PITCH = 1.5;
export const SAME_LINE = 0.5;
const WORD_GAP = 0.7;
const STRAGGLER_GAP = 1;
const SIZE_STEP = {toNextLine: 0.05, inLine: 0.6, toStraggler: 0.2};
const MOST_STRAGGLERS = 3;

// In points.
const SHELF = 4;
const TOP_SHELVES = 4;

/** Words by the height of their baselines, and on each shelf from the left. */
export class Shelves {
  /** @type {Map<number, Word[]>} */
  #shelves = new Map();
  #levels;
  #next = 0;

  /** @param {Word[]} words all of one way */
  constructor(words) {
    for (const word of [...words].sort((a, b) => a.from - b.from)) {
      const level = Shelves.#level(word.base);
      word.isTaken = false;
      this.#shelves.get(level)?.push(word) ?? this.#shelves.set(level, [word]);
    }
    this.#levels = [...this.#shelves.keys()].sort((a, b) => a - b);
  }

  /** @param {number} base */
  static #level(base) {
    return Math.trunc(base / SHELF);
  }

  /** @param {number} level */
  #free(level) {
    const shelf = this.#shelves.get(level) ?? [];
    let kept = 0;
    for (const word of shelf) {
      if (!word.isTaken) {
        shelf[kept++] = word;
      }
    }
    shelf.length = kept;
    return shelf;
  }

  /** Takes the leftmost of the highest words, so that a raised mark does not start its line. */
  takeFirst() {
    while (this.#next < this.#levels.length && !this.#free(this.#levels[this.#next]).length) {
      this.#next++;
    }
    /** @type {Word | undefined} */
    let first;
    for (let i = 0; i < TOP_SHELVES && this.#next < this.#levels.length; i++) {
      const [word] = this.#free(this.#levels[this.#next] + i);
      first = word && (!first || word.from < first.from) ? word : first;
    }
    if (first) {
      first.isTaken = true;
    }
    return first;
  }

  /**
   * The words not yet taken whose baselines are within these, from the top down.
   * @param {number} top
   * @param {number} bottom
   */
  between(top, bottom) {
    const found = [];
    const last = Math.min(Shelves.#level(bottom), this.#levels[this.#levels.length - 1]);
    for (let level = Math.max(Shelves.#level(top), this.#levels[0]); level <= last; level++) {
      for (const word of this.#free(level)) {
        if (word.base >= top && word.base <= bottom) {
          found.push(word);
        }
      }
    }
    return found;
  }
}

class Block {
  /**
   * @param {Word} first
   * @param {Shelves} shelves
   */
  constructor(first, shelves) {
    this.shelves = shelves;
    this.words = [first];
    this.size = first.size;
    this.from = first.from;
    this.to = first.to;
    this.firstBase = first.base;
    this.lastBase = first.base;
  }

  /** @param {Word} word */
  take(word) {
    word.isTaken = true;
    this.words.push(word);
    this.from = Math.min(this.from, word.from);
    this.to = Math.max(this.to, word.to);
  }

  /**
   * @param {Word} word
   * @param {number} gap
   * @param {number} sizeStep
   */
  reaches(word, gap, sizeStep) {
    const {size} = this;
    const isNear = word.from < this.to + gap * size && word.to > this.from - gap * size;
    return isNear && Math.abs(word.size - size) < sizeStep * size;
  }

  /** @param {Word[]} words */
  takeLines(words) {
    for (const word of words) {
      if (this.reaches(word, 0, SIZE_STEP.toNextLine)) {
        this.take(word);
        this.firstBase = Math.min(this.firstBase, word.base);
        this.lastBase = Math.max(this.lastBase, word.base);
      }
    }
  }

  beside() {
    return this.shelves.between(this.firstBase - SAME_LINE * this.size, this.lastBase + SAME_LINE * this.size);
  }

  /** Takes the lines above and below, and more of its own lines. False if there was nothing to take. */
  grow() {
    const {firstBase, lastBase, shelves} = this;
    const count = this.words.length, pitch = LINE_PITCH * this.size;
    this.takeLines(shelves.between(firstBase - pitch, firstBase).filter((word) => word.base < firstBase));
    this.takeLines(shelves.between(lastBase, lastBase + pitch).filter((word) => word.base > lastBase));
    for (const word of this.beside()) {
      if (this.reaches(word, WORD_GAP, SIZE_STEP.inLine)) {
        this.take(word);
      }
    }
    return this.words.length > count;
  }

  /** A few words at its side, such as bullets, are no column of their own. False if it has none. */
  takeStragglers() {
    const count = this.words.length;
    const near = this.beside().filter((word) => this.reaches(word, STRAGGLER_GAP, SIZE_STEP.toStraggler));
    for (const side of [near.filter((word) => word.to <= this.from), near.filter((word) => word.from >= this.to)]) {
      for (const word of side.length <= MOST_STRAGGLERS ? side : []) {
        this.take(word);
        this.firstBase = Math.min(this.firstBase, word.base);
        this.lastBase = Math.max(this.lastBase, word.base);
      }
    }
    return this.words.length > count;
  }
}

/**
 * The words of each block.
 * @param {Word[]} words
 */
export function makeBlocks(words) {
  const blocks = [];
  for (const way of [0, 1, 2, 3]) {
    const shelves = new Shelves(words.filter((word) => word.way === way));
    for (let first; (first = shelves.takeFirst());) {
      const block = new Block(first, shelves);
      while (block.grow() || block.takeStragglers());
      blocks.push(block.words);
    }
  }
  return blocks;
}
