// What follows from typed words for the glyphs in them, and so for every other word.

import { wordEntries } from "../decode/word-keys.ts";
import { inferKeys } from "../infer/clusters/infer-keys.ts";
import type { Verdict } from "../infer/types.ts";
import { keyOf, SURE } from "../maps/types.ts";
import type { Survey } from "../read/survey/types.ts";

const DISPUTED = 0.7;

/** The verdict with the entries that best explain its manual entries for whole words. No manual entry changes. */
export function learnFromTypedWords(survey: Survey, verdict: Verdict): Verdict {
  const readings = wordEntries(survey, verdict.maps).flatMap(({ words, entry }) =>
    entry.source === "manual" ? { glyphs: words.flat(), text: entry.text, reliability: 1 } : [],
  );
  const maps = verdict.maps.map((map) => new Map(map));
  for (const { glyphs, text, confidence } of inferKeys(survey, verdict, readings)) {
    const { font } = survey.glyphs[glyphs[0]];
    if (glyphs.some((id) => survey.glyphs[id].font !== font)) continue;
    const key = keyOf(...glyphs.map((id) => survey.glyphs[id].code));
    const held = maps[font].get(key);
    if (held?.source === "manual" || (held?.text === text && held.confidence >= Math.min(SURE, confidence))) continue;
    // The typed word has its own entry. For other words a likelier text stays, in doubt, until more words speak against it.
    if (held && held.confidence > confidence)
      maps[font].set(key, { ...held, confidence: Math.min(held.confidence, DISPUTED) });
    else maps[font].set(key, { text, source: "typed-word", confidence });
  }
  return { ...verdict, maps };
}
