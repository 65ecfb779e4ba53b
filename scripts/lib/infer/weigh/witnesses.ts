// What is assumed of each source and text before any evidence. The features are computed from these; model.ts weighs them.
import type { Source } from "../../maps/types.ts";

export interface Witness {
  /** The probability that the source is wrong however sure it says it is. */
  fallible: number;
  /** One reader repeats its mistakes, so readings saturate: this many count half as much as any number. */
  half: number;
}

const EXACT: Witness = { fallible: 1e-5, half: 0.7 };

const WITNESSES: Partial<Record<Source, Witness>> = {
  "source-text": { fallible: 2e-3, half: 0.7 },
  "look-alike": { fallible: 0.006, half: 1 },
  ocr: { fallible: 0.02, half: 1.5 },
};

export function witnessOf(source: Source): Witness {
  return WITNESSES[source] ?? EXACT;
}

/** True for the sources that go by a glyph's picture, and so guess. */
export function isGuess(source: Source): boolean {
  return source === "look-alike" || source === "ocr";
}

export const PRIORS = {
  /** The probability of a given one-character text before any evidence, and its fall with each further character. */
  character: 0.01,
  further: 0.65,
  /** The probability that a glyph with ink stands for no text. */
  nothing: 3e-4,
  /** The higher, the less a reading counts for a text that explains only part of it. */
  exactness: 1.4,
  /** The least likeness of a picture to a text that is believed. */
  leastLikeness: 1e-3,
  /** The likeness of a text that could not be drawn. */
  unknownLikeness: 0.05,
  /** For what was meant by a claim that shows a known slip. */
  slip: 7,
  /** P(the right text is not among the look-alikes) = this × √(1 − the probability of their best). */
  unlisted: 0.8,
  /** A guess less likely than this is not worth printing. */
  leastGuess: 0.08,
};
