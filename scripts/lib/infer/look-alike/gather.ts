// The look-alike source proposes texts, and rates those that the PDF claims and other sources propose.

import { UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Evidence, Gather, Inquiry, Rating } from "../types.ts";
import { examine } from "./examine.ts";
import { gather as lookAlike } from "./propose.ts";

/** How the picture of each of the glyphs suits each text that others claim or propose for it. */
export function judgePictures(
  { survey, settings }: Inquiry,
  evidence: readonly Evidence[],
  glyphs: ReadonlySet<number>,
): Rating[] {
  const seen = evidence.flatMap(({ source, proposals }) => (source === "look-alike" ? proposals : []));
  if (seen.length === 0) return [];
  const examination = examine(survey, settings);
  const claimed = [...glyphs].flatMap((id) => survey.glyphs[id].claims.map(({ text }) => ({ glyphs: [id], text })));
  const proposed = evidence.flatMap(({ proposals }) => proposals.filter((each) => each.glyphs.length === 1));
  const judged = new Set([
    ...seen.map(({ glyphs, text }) => `${glyphs[0]} ${text}`),
    ...evidence.flatMap(({ likenesses = [] }) => likenesses.map(({ glyph, text }) => `${glyph} ${text}`)),
  ]);
  return [...claimed, ...proposed].flatMap(({ glyphs: [glyph], text }) => {
    const pair = `${glyph} ${text}`;
    if (!glyphs.has(glyph) || text === "" || text === UNKNOWN_TEXT || judged.has(pair)) return [];
    judged.add(pair);
    const value = examination.likeness(glyph, text);
    return value === undefined ? [] : [{ glyph, text, value: Number(value.toPrecision(3)) }];
  });
}

export const gather: Gather = async (inquiry) => {
  const found = await lookAlike(inquiry);
  return { ...found, likenesses: judgePictures(inquiry, [...inquiry.earlier, found], new Set(inquiry.open)) };
};
