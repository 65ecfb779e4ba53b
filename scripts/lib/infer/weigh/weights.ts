// How much each kind of evidence counts. Scores are natural logarithms of odds.
import type { Source } from "../../maps/types.ts";

export interface Witness {
  /** The chance that the source is wrong however sure it says it is. */
  fallible: number;
  /** What any number of agreeing readings come to: one reader repeats its mistakes. */
  most: number;
  /** The number of readings that come to half of that. */
  half: number;
}

const EXACT: Witness = { fallible: 1e-5, most: 22, half: 0.7 };

const WITNESSES: Partial<Record<Source, Witness>> = {
  "source-text": { fallible: 2e-3, most: 19, half: 0.7 },
  "look-alike": { fallible: 0.006, most: 0, half: 1 },
  ocr: { fallible: 0.02, most: 12, half: 1.5 },
};

export function witnessOf(source: Source): Witness {
  return WITNESSES[source] ?? EXACT;
}

/** True for the sources that go by a glyph's picture, and so guess. */
export function isGuess(source: Source): boolean {
  return source === "look-alike" || source === "ocr";
}

export const WEIGHTS = {
  /** The chance of a given one-character text before any evidence, and its fall with each further character. */
  character: 0.01,
  further: 0.65,
  /** The chance that a glyph with ink stands for no text. */
  nothing: 3e-4,
  /** The higher, the less a reading counts for a text that explains only part of it. */
  exactness: 1.4,
  /** For a text that breaks the grammar in every word, given many words. */
  grammar: 9,
  /** For a letter, and for a sign, that another outline of the font has already. */
  repeatedLetter: 4,
  repeatedSign: 2,
  /** The power of a picture's likeness to a text, and the least that is believed. */
  likeness: 0.35,
  leastLikeness: 1e-3,
  /** The likeness of a text that could not be drawn. */
  unknownLikeness: 0.05,
  /** For a text with which many of the glyph's words are in a word list. */
  spelling: 14,
  /** For what was meant by a claim that shows a known slip. */
  slip: 7,
  /** Scales the chance that pictures lack the right text, which grows as they are less sure of their best. */
  wavering: 0.8,
  /** Pictures and OCR look at the same ink and err together, so the odds that they come to are raised to this power. */
  sameInk: 0.42,
  /** The same for OCR alone, whose readings and word lists share their mistakes. */
  sameReader: 0.65,
  /** A guess less likely than this is not worth printing. */
  leastGuess: 0.08,
};
