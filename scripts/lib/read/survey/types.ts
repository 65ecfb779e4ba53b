import type { Box } from "../../base/geometry/box.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import type { Claim, FontFacts, FontProgram } from "../fonts/types.ts";
import type { TextSpan } from "../words/actual-text.ts";
import type { HiddenText } from "./hidden.ts";
import type { PackedWords } from "./word-table.ts";

// A survey is what one PDF draws, before any glyph has a name: plain data, and all that evidence needs of the PDF.

export interface SurveyFont extends FontFacts {
  /** FONT: the font's name and a short hash of its table from code to outline. */
  id: string;
  /** BaseFont without its subset prefix. */
  name: string;
  /** The glyph table's keys of the font dictionaries that are this font: object numbers, as a rule. */
  keys: string[];
  program: FontProgram | undefined;
  /** Its marks are drawn after their letter, even from right to left, where shapers draw them before. */
  marksFollow: boolean;
  /** Ids of the glyphs drawn, by rising code. */
  glyphs: number[];
  problems: string[];
}

/** One code of one font. Its index in `Survey.glyphs` is its id. */
export interface SurveyGlyph {
  font: number;
  code: number;
  /** Times drawn. */
  count: number;
  /** Advance in ems. */
  width: number;
  blank: boolean;
  /** Drawn in the invisible mode, as OCR layers are. */
  invisible: boolean;
  outline: Outline | undefined;
  /** Equal for equal outlines in any document; 0 for a blank glyph or one with no outline. */
  shape: number;
  claims: Claim[];
  glyphName: string | undefined;
  glyphIndex: number | undefined;
}

/** A distinct sequence of glyphs between spaces. Its index in `Survey.words` is its id. */
export interface SurveyWord {
  /** Glyph ids from left to right as drawn. Blank glyphs are left out. */
  glyphs: number[];
  spans: TextSpan[] | undefined;
  /** Blank glyphs that took no room, and so stand for joiners, each with the position of the glyph after it. */
  joiners: { at: number; glyph: number }[] | undefined;
  /** The positions of the glyphs that follow a gap which was hard to judge. 0 is the break before the word. */
  doubts?: number[];
  count: number;
  /** Where it first occurs: the page from 0, and the x and y of each glyph in ems from the first glyph, y up. */
  page: number;
  offsets: number[];
}

/** The printed lines of a page, in no particular order. */
export interface SurveyPage {
  /** Word ids, line after line, from left to right within a line. */
  words: Int32Array;
  /** Where each line lies and ends; `unpackRuns` reads it. */
  lines: Float32Array;
  /** Mostly image, with next to no text. */
  scanned: boolean;
  images: Box[];
  /** It has ActualText that is not sound. */
  unsoundText: boolean;
  /**
   * Where along its line each word's first glyph lies. Only for a page with no forms or marked content, and with all
   * its fonts selected by name: that one can be repaired without being read again.
   */
  origins?: Float32Array;
  hidden?: HiddenText;
  problems: string[];
}

export interface Survey {
  fonts: SurveyFont[];
  glyphs: SurveyGlyph[];
  /** Built when first asked for. */
  readonly words: SurveyWord[];
  /** The same words, in the form that is stored. */
  packedWords: PackedWords;
  pages: SurveyPage[];
  /** Then nothing of it may go into the user-wide cache. */
  encrypted: boolean;
  /** The catalog's Lang. */
  language: string | undefined;
  /** ActualText of structure elements, each with the ids of the words that it covers, as drawn. */
  taggedText: { text: string; words: number[] }[];
  /** The maps that `fix` left in the PDF, as TOML, by FONT. */
  storedMaps: Record<string, string>;
}
