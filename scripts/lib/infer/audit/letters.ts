// Letter statistics, for the alphabets whose grammar forbids next to nothing: Latin, Greek and Cyrillic. They only pick out
// glyphs for the ink to judge, so an unknown language or a list of names costs a moment and changes nothing.

import type { Entry } from "../../maps/types.ts";
import { wordsWith } from "../../read/survey/packed-words.ts";
import type { Survey } from "../../read/survey/types.ts";
import { letterModelOf } from "../look-alike/shipped.ts";
import { EDGE, symbolsOf } from "../look-alike/spelling.ts";

const MOST_PLACES = 20;
const SHORTEST_WORD = 4;
/** The log likelihood ratio, over all its places, below which a text does not suit its neighbours. */
const IMPROBABLE = -3;

function alphabetOf(text: string): string | undefined {
  if (/^[a-zß-öø-ž]/.test(text)) return "Latin";
  return /^[ά-ώ]/.test(text) ? "Greek" : /^[а-џ]/.test(text) ? "Cyrillic" : undefined;
}

/** Of these glyphs, those whose text is much rarer between their neighbours than elsewhere. */
export function improbableGlyphs({ packedWords }: Survey, entries: readonly Entry[], ids: readonly number[]): number[] {
  if (ids.length === 0) return [];
  const wanted = new Uint8Array(entries.length);
  for (const id of ids) wanted[id] = MOST_PLACES;
  const scores = new Map<number, number>();
  for (const [, word] of wordsWith(packedWords, wanted)) {
    for (const [at, id] of word.length < SHORTEST_WORD ? [] : word.entries()) {
      if (wanted[id] === 0) continue;
      wanted[id]--;
      const [before, own, after] = [at - 1, at, at + 1].map((place) => entries[word[place]]?.text ?? EDGE);
      // Capitals, figures and punctuation come in any order, so only the places beside a small letter count.
      const alphabet = alphabetOf(before) ?? alphabetOf(after);
      if (!alphabet) continue;
      const [left, middle, right] = [before, own, after].map((text) => symbolsOf([text]));
      const model = letterModelOf(alphabet);
      scores.set(id, (scores.get(id) ?? 0) + Math.log(model.affinity(left, middle) * model.affinity(middle, right)));
    }
  }
  return ids.filter((id) => (scores.get(id) ?? 0) < IMPROBABLE);
}
