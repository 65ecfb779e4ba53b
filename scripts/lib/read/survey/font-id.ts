import { sha256 } from "../../base/hash.ts";
import type { SurveyGlyph } from "./types.ts";

/** BaseFont without the tag that marks a subset (ISO 32000-2 §9.9.2). */
export function familyName(baseFont: string): string {
  return baseFont.replace(/^(?:[A-Z]{6}\+)+/, "");
}

/**
 * FONT: the font's name, made safe for any file system, and a hash of its table from code to outline.
 * Manual maps are filed under it, so it must come out the same in every release.
 */
export function fontId(baseFont: string, glyphs: readonly SurveyGlyph[]): string {
  const name =
    familyName(baseFont)
      .replace(/[^\w+,-]+/g, "_")
      .replace(/^[_-]+/, "")
      .slice(0, 60) || "unnamed";
  // A glyph with no outline in the PDF is drawn by what the PDF calls it.
  const rows = glyphs.map((glyph) => `${glyph.code} ${glyph.outline ? digitsOf(glyph.shape) : drawnAs(glyph)}\n`);
  return `${name}-${sha256(rows.join("")).slice(0, 8)}`;
}

/** `String(shape)`, by halves: V8 prints a number beyond 32 bits as it would a fraction, which is slow. */
function digitsOf(shape: number): string {
  const low = shape % 1e9;
  const high = (shape - low) / 1e9;
  return high > 0 ? `${high | 0}${String((low + 1e9) | 0).slice(1)}` : String(low | 0);
}

function drawnAs({ glyphName, claims }: SurveyGlyph): string {
  return glyphName ?? claims.find((claim) => claim.source !== "to-unicode")?.text ?? "";
}
