// An Arabic glyph is one contextual form, so under a right map it joins its neighbours in the same way in every word.

import type { Survey } from "../../read/survey/types.ts";
import { expandForms } from "../../unicode/atoms.ts";
import { NON_JOINING } from "../../unicode/characters.ts";

const ARABIC_LETTERS = /^(?:(?=\p{L})[\u0621-\u06D5])+$/u;
const CLOSED = new RegExp(`[${NON_JOINING}]$`);
const ALEF = /^[آأإا]$/;
/** The share of letters that may be joined in an unusual way, as they are after a non-joiner. */
const TOLERATED = 0.02;

/** The fonts in which glyphs that start words, as initial forms do, are often claimed to be joined to a letter before. */
export function misjoinedFonts({ words, glyphs, fonts }: Survey, textOf: (id: number) => string | undefined): number[] {
  const texts = glyphs.map((_, id) => expandForms(textOf(id) ?? "\uFFFD").replace(/\p{M}/gu, ""));
  const isArabic = texts.map((text) => ARABIC_LETTERS.test(text));
  if (!isArabic.includes(true)) return [];
  const joined = glyphs.map(() => 0);
  const free = glyphs.map(() => 0);
  for (const word of words) {
    if (word.joiners || word.spans) continue;
    const letters = word.glyphs.filter((id) => texts[id] !== "");
    for (const [at, id] of letters.entries()) {
      const before = letters[at + 1];
      // Many fonts draw alef alike whether it is joined or not.
      if (!isArabic[id] || ALEF.test(texts[id]) || texts[before] === "\uFFFD" || !glyphs[id].outline) continue;
      (isArabic[before] && !CLOSED.test(texts[before]) ? joined : free)[id]++;
    }
  }
  return [...fonts.keys()].filter((font) => {
    let [odd, all] = [0, 0];
    for (const id of fonts[font].glyphs) {
      odd += Math.min(joined[id], free[id]);
      all += joined[id] + free[id];
    }
    return odd > 2 + TOLERATED * all;
  });
}
