import type { ClusterRef } from "../../decode/printed-lines.ts";
import type { ScanWord } from "../../scans/types.ts";

export interface Look {
  /** Index into the glyph table's fonts; -1 for text from OCR. */
  font: number;
  size: number;
  bold: boolean;
  italic: boolean;
  monospaced: boolean;
  colour: number;
}

/** What the words of a run share. A long book has a million words, so each holds as few numbers as it can. */
export interface Level {
  y0: number;
  y1: number;
  baseline: number;
  /** That of most of the run, which a superscript shares. */
  size: number;
  /** It runs at an angle to the frame. */
  turned: boolean;
  /** The place of its printed line in reading order. */
  line: number;
}

/** The word of the page's layout, the clusters of a reordered one, or what OCR read. */
export type WordOrigin = number | ClusterRef[] | ScanWord;

/** A formula, which stands in its line as one word. */
export interface Formula {
  latex: string;
  /** It is set apart, on a line of its own. */
  display: boolean;
  /** That of a display formula, without its brackets. */
  number: string | undefined;
  /** The prose that touches it, such as a comma. */
  before: string;
  after: string;
  /** The printed words that it takes the place of. */
  words: Word[];
}

/** Leaves room for the words that a formula brings into a line. */
export const RANK_STEP = 256;

export class Word {
  x0 = Number.NaN;
  x1 = Number.NaN;
  /** Its place in reading order, in steps of `RANK_STEP` as it was printed. */
  rank = 0;
  /** One of its glyphs, by index on the page; -1 for text from OCR. */
  glyph = -1;
  // Only the constructor sets these. A later store would make V8 discard all the code that it has compiled for words.
  declare readonly level: Level;
  declare readonly formula: Formula | undefined;
  declare readonly text: string;
  declare readonly reading: { text: string; confidence: number };
  declare readonly look: Look;
  declare readonly origin: WordOrigin;

  constructor(reading: Word["reading"], origin: WordOrigin, look: Look, level: Level, formula?: Formula) {
    this.level = level;
    this.formula = formula;
    this.text = reading.text;
    this.reading = reading;
    this.look = look;
    this.origin = origin;
  }

  /** The same word at another level. */
  on(level: Level): Word {
    const word = new Word(this.reading, this.origin, this.look, level, this.formula);
    return Object.assign(word, { x0: this.x0, x1: this.x1, rank: this.rank, glyph: this.glyph });
  }

  get y0(): number {
    return this.level.y0;
  }

  get y1(): number {
    return this.level.y1;
  }

  get baseline(): number {
    return this.level.baseline;
  }

  get size(): number {
    return this.level.size;
  }

  /** As in a mirror that stands at x = 0. */
  mirrored(): Word {
    return Object.assign(new Word(this.reading, this.origin, this.look, this.level), { x0: -this.x1, x1: -this.x0 });
  }
}

/** The words as they are printed, with those of each formula in its place. */
export function printedWords(words: readonly Word[]): Word[] {
  return words.flatMap((word) => word.formula?.words ?? word);
}
