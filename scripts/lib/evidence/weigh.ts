import { type Entry, type FontMap, keyOf, UNKNOWN } from "../maps/types.ts";
import type { Survey } from "../survey/types.ts";
import type { Evidence, Verdict } from "./types.ts";

/** Settles each glyph's text. `given` holds, by font, entries that a person wrote: they stand, and inform the rest. */
export function weigh(survey: Survey, evidence: readonly Evidence[], given: readonly FontMap[] = []): Verdict {
  const best = survey.glyphs.map(({ blank, claims }): Entry => {
    if (blank) return { text: " ", source: "blank", confidence: 1 };
    return claims[0] ? { ...claims[0], confidence: 0.9 } : UNKNOWN;
  });
  const maps = survey.fonts.map((): FontMap => new Map());
  for (const { source, proposals } of evidence) {
    for (const { glyphs, text, confidence } of proposals) {
      const key = keyOf(...glyphs.map((id) => survey.glyphs[id].code));
      if (glyphs.length > 1) maps[survey.glyphs[glyphs[0]].font].set(key, { text, source, confidence });
      else if (confidence > best[glyphs[0]].confidence) best[glyphs[0]] = { text, source, confidence };
    }
  }
  for (const [id, { font, code }] of survey.glyphs.entries())
    maps[font].set(keyOf(code), given[font]?.get(keyOf(code)) ?? best[id]);
  return { maps, alternatives: new Map() };
}
