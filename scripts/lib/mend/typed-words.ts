// What follows from typed words for the glyphs in them, and so for every other word.

import { Decoder } from "../decode/decoder.ts";
import { wordEntries } from "../decode/word-keys.ts";
import { inferKeys } from "../infer/clusters/infer-keys.ts";
import type { Verdict } from "../infer/types.ts";
import { type Entry, type FontMap, keyOf, SURE } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

function isPersons({ source }: Entry): boolean {
  return source === "manual" || source === "typed-word";
}

/** The verdict's maps with the entries that best explain its manual entries for whole words. No manual entry changes. */
export function learnFromTypedWords(survey: Survey, verdict: Verdict): FontMap[] {
  const wholes = wordEntries(survey, verdict.maps);
  const readings = wholes.flatMap(({ words, entry }) =>
    entry.source === "manual" ? { glyphs: words.flat(), text: entry.text, reliability: 1 } : [],
  );
  const maps = verdict.maps.map((map) => new Map(map));
  for (const { glyphs, text, confidence } of inferKeys(survey, verdict, readings)) {
    const { font } = survey.glyphs[glyphs[0]];
    if (glyphs.some((id) => survey.glyphs[id].font !== font)) continue;
    const key = keyOf(...glyphs.map((id) => survey.glyphs[id].code));
    const held = maps[font].get(key);
    if (held?.source === "manual" || (held?.text === text && held.confidence >= Math.min(SURE, confidence))) continue;
    maps[font].set(key, { text, source: "typed-word", confidence });
  }
  // A word that OCR read as a whole gives way once a person's answers have settled its glyphs.
  const decoder = new Decoder(survey, maps);
  for (const { font, key, words, entry } of wholes) {
    const parts = decoder.entriesOf(words.flat());
    if (!isPersons(entry) && parts.some(isPersons) && parts.every(({ confidence }) => confidence >= SURE))
      maps[font].delete(key);
  }
  return maps;
}
