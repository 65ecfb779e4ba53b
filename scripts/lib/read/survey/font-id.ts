import { sha256 } from "../../base/hash.ts";
import type { SurveyGlyph } from "./types.ts";

/** BaseFont without the tag that marks a subset (ISO 32000-2 §9.9.2). */
export function familyName(baseFont: string): string {
  return baseFont.replace(/^(?:[A-Z]{6}\+)+/, "");
}

/**
 * FONT: the font's name, made safe for any file system, and a hash of its table from code to outline.
 * Manual maps are filed under it, so it must come out the same in every release.
 * Where there is no ink to hash, as in an OCR layer, a second hash tells apart fonts that stand for different texts.
 */
export function fontId(baseFont: string, glyphs: readonly SurveyGlyph[], documentHash: () => string): string {
  const name =
    familyName(baseFont)
      .replace(/[^\w+,-]+/g, "_")
      .replace(/^[_-]+/, "")
      .slice(0, 60) || "unnamed";
  // A glyph with no outline in the PDF is drawn by what the PDF calls it.
  const rows = glyphs.map((glyph) => `${glyph.code} ${glyph.outline ? digitsOf(glyph.shape) : drawnAs(glyph)}\n`);
  const inkId = `${name}-${sha256(rows.join("")).slice(0, 8)}`;
  if (glyphs.some(({ outline }) => outline?.length) || glyphs.every(isNamedByInkId)) return inkId;
  const texts = glyphs.map(({ claims }) => claims[0]?.text ?? documentHash());
  return `${inkId}-${sha256(JSON.stringify(texts)).slice(0, 8)}`;
}

/** FONT without its second hash. */
export function inkIdOf(id: string): string {
  return id.replace(/(?<=-[\da-f]{8})-[\da-f]{8}$/i, "");
}

export function fontNameOf(id: string): string {
  return inkIdOf(id).replace(/-[\da-f]{8}$/i, "");
}

/** Whether the text that the PDF claims for a glyph with no ink follows from what `drawnAs` gives. */
function isNamedByInkId({ outline, claims }: SurveyGlyph): boolean {
  if (claims[0]?.text === " ") return true;
  return !outline && claims.some(({ source, text }) => source !== "to-unicode" && text === claims[0].text);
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
