// Names glyphs by what they look like, and by how they stand in words.

import { keyOf, SURE } from "../../maps/types.ts";
import type { Gather, Proposal } from "../types.ts";
import { examine } from "./examine.ts";

const MOST_PROPOSALS = 8;
const LEAST_CONFIDENCE = 1e-4;

export const gather: Gather = async ({ survey, settings, verdict, open }) => {
  const examination = examine(survey, settings);
  const asked = new Set(open);
  const known = new Map<number, string>();
  for (const [glyph, { font, code }] of survey.glyphs.entries()) {
    const entry = verdict.maps[font].get(keyOf(code));
    if (entry && entry.confidence >= SURE && !asked.has(glyph)) known.set(glyph, entry.text);
  }
  const drawn = open.filter((glyph) => survey.glyphs[glyph].outline?.length);
  const fonts = [...new Set(drawn.map((glyph) => survey.glyphs[glyph].font))];
  const guesses = examination.guess(fonts, known);
  const proposals = drawn.flatMap((glyph): Proposal[] =>
    (guesses.get(glyph) ?? [])
      .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
      .slice(0, MOST_PROPOSALS)
      .map(({ text, confidence }) => ({ glyphs: [glyph], text, confidence: Number(confidence.toPrecision(4)) })),
  );
  return { source: "look-alike", proposals, readings: [], notes: [] };
};
