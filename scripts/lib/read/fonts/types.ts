import type { Box } from "../../base/geometry/box.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import type { PdfDict } from "../pdf/objects.ts";

export interface FontProgram {
  format: "truetype" | "opentype" | "cff" | "type1";
  bytes: Uint8Array;
}

/** What the PDF says that a character code means (ISO 32000-2 §9.10.2). */
export interface Claim {
  text: string;
  /** `encoding` covers glyph names and the named encodings; `collection` a CID in one of Adobe's collections. */
  source: "to-unicode" | "encoding" | "collection";
}

/** What is true of a font as a whole. Plain data, so that it can be stored and sent between threads. */
export interface FontFacts {
  /** BaseFont as written, subset prefix and all; empty if the font has lost its name. */
  baseFont: string;
  subtype: "Type1" | "TrueType" | "Type3" | "CIDFontType0" | "CIDFontType2";
  /** Bytes in a character code, or 0 where the CMap mixes lengths. */
  codeBytes: number;
  vertical: boolean;
  bold: boolean;
  italic: boolean;
  monospaced: boolean;
  /** In ems above the baseline, and below it as a negative number; sensible even where the descriptor is not. */
  ascent: number;
  descent: number;
  /** Text-space units in one em at font size 1. It is 1 but for Type 3 fonts, where it is estimated. */
  em: number;
}

/** A font dictionary, read lazily. No method throws: what cannot be read is left out and named in `problems`. */
export interface PdfFont extends FontFacts {
  dict: PdfDict;
  problems: string[];
  /** Bytes in the character code that starts at `at` (ISO 32000-2 §9.7.6.2). */
  codeLength(bytes: Uint8Array, at: number): number;
  /** Horizontal displacement in text space at font size 1 (§9.2.4). */
  width(code: number): number;
  /** Vertical displacement and the position vector, in text space at font size 1 (§9.7.4.3). */
  verticalMetrics(code: number): { advance: number; x: number; y: number };
  /** Every reading that the PDF offers, the one that readers would use first. */
  claims(code: number): Claim[];
  glyphName(code: number): string | undefined;
  /** The glyph's index in the embedded program. */
  glyphIndex(code: number): number | undefined;
  program(): FontProgram | undefined;
  /** True for a glyph that leaves no ink. Where there is no program, the claimed text decides. */
  isBlank(code: number): boolean;
  /** The box around the ink in ems, y up; undefined for a blank glyph or one with no outline. */
  inkBounds(code: number): Box | undefined;
  /** One outline for each code; undefined where the font is not embedded or the glyph is unreadable. */
  outlines(codes: readonly number[]): Promise<(Outline | undefined)[]>;
}

/** An opened font program. Glyphs are known by their index in it. */
export interface GlyphSource {
  glyphCount: number;
  /** Undefined for a glyph that is missing or damaged. */
  outline(glyph: number): Outline | undefined;
  glyphNamed(name: string): number | undefined;
  /** Only where names may tell more than the PDF does: not in Type 1, whose glyphs it names itself. */
  nameOf?(glyph: number): string | undefined;
  /** The built-in encoding of Type 1 and CFF, as glyph names by code. */
  encoding?: readonly (string | undefined)[];
  /** Only in CID-keyed CFF. */
  glyphOfCid?(cid: number): number | undefined;
  trueType?: { cmap: Uint8Array | undefined };
  /** Gives back memory that the collector cannot see. The source can still be used. */
  release?(): void;
}

/** What a font draws. */
export type FontInk = Pick<PdfFont, "isBlank" | "inkBounds" | "outlines">;

/** What simple and composite fonts each do in their own way: from a character code to all else. */
export interface CodeReader
  extends Pick<PdfFont, "codeBytes" | "vertical" | "codeLength" | "width" | "glyphName" | "glyphIndex"> {
  verticalMetrics?: PdfFont["verticalMetrics"];
  /** What the font says of a code apart from ToUnicode. `mapped` tells that ToUnicode has it. */
  claim(code: number, mapped: boolean): Claim | undefined;
}
