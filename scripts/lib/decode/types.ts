import type { Box } from "../base/geometry/box.ts";
import type { PageContent } from "../read/content/types.ts";

// The repaired text of a page with its geometry. Boxes are in display space, from the font's ascent to its descent.

/** The least stretch of glyphs that reads as a stretch of text: a letter, a ligature or a reordered syllable. */
export interface Cluster {
  /** NFC, in logical order. */
  text: string;
  /** Indices into the page's glyph arrays, from left to right. Empty for text from OCR. */
  glyphs: number[];
  box: Box;
  /** The text is the PDF's own ActualText. */
  replaced: boolean;
}

export interface Word {
  /** The texts of the clusters, joined. */
  text: string;
  /** In logical order. */
  clusters: Cluster[];
  box: Box;
  /** The lowest confidence among its glyphs. */
  confidence: number;
}

/** A `PrintedLine` with the boxes of its words and clusters. */
export interface BoxedLine {
  /** The texts of the words, with one space between them. */
  text: string;
  /** In logical order. */
  words: Word[];
  box: Box;
  /** The size in points of most of its glyphs. */
  size: number;
  /** Degrees clockwise from level text; 90 for vertical writing. */
  angle: number;
  rightToLeft: boolean;
}

export interface PageText {
  content: PageContent;
  /** In reading order. */
  lines: BoxedLine[];
}
