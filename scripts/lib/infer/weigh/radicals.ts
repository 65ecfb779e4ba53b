// A font draws an ideograph and the radical of its shape with one glyph, and a producer that runs the cmap backwards claims the radical.

import { type Entry, isClaim } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { IDEOGRAPHIC } from "../../unicode/characters.ts";
import { ideographOf, RADICAL } from "../../unicode/radicals.ts";

/** Gives a font's radicals their ideographs if most stand in running text. A table of radicals keeps them. */
export function settleRadicals(survey: Survey, entries: Entry[]): void {
  const isRadical = entries.map(({ text, source }) => isClaim(source) && RADICAL.test(text));
  if (!isRadical.includes(true)) return;
  const inText = new Set<number>();
  for (const { glyphs } of survey.words) {
    if (glyphs.some((id) => !isRadical[id] && IDEOGRAPHIC.test(entries[id].text)))
      for (const id of glyphs) inText.add(id);
  }
  for (const font of survey.fonts) {
    const radicals = font.glyphs.filter((id) => isRadical[id]);
    if (2 * radicals.filter((id) => inText.has(id)).length < radicals.length) continue;
    for (const id of radicals)
      entries[id] = { ...entries[id], text: ideographOf(entries[id].text), source: "language" };
  }
}
