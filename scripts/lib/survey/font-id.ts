import { createHash } from "node:crypto";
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
  const rows = glyphs.map((glyph) => `${glyph.code} ${glyph.outline ? glyph.shape : drawnAs(glyph)}\n`);
  return `${name}-${createHash("sha256").update(rows.join("")).digest("hex").slice(0, 8)}`;
}

function drawnAs({ glyphName, claims }: SurveyGlyph): string {
  return glyphName ?? claims.find((claim) => claim.source !== "to-unicode")?.text ?? "";
}
