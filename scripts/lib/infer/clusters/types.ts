/** What some glyphs in a row, as a rule one word, are said to read. */
export interface WordReading {
  /** Glyph ids from left to right as drawn. */
  glyphs: number[];
  /** In logical order. */
  text: string;
  /** From 0 to 1. Only what a person has typed is 1. */
  reliability: number;
}

/** The log-likelihood of the glyphs' joint picture if they print this text, up to a constant; undefined if it cannot be drawn. */
export type PictureScore = (glyphs: readonly number[], text: string) => number | undefined;
