// What a finished word cannot look like. The test is of form alone: an author's choice of letters is never judged.

import { once } from "../../base/memo.ts";
import { faults } from "../../unicode/grammar.ts";

/** A letter or sign of the scripts from Armenian to Khmer, which legacy fonts draw at Latin codes. */
const FOREIGN = "(?=[\\u0530-\\u17FF])[\\p{L}\\p{M}]";
/** What such a font's leftover claims look like. */
const LEFTOVER = "[¡-ª¬®¯±³-¶¸-º¼-¾÷^\\\\{}]";
/** The symbols of the Windows and Macintosh encodings, but for quotes and dashes. */
const SYMBOL = "[¡-ª¬®-³µ¶¸-º¼-¿ˆ-˝†-•‰‹›™∂∏∑√∞∫≈≠≤≥◊]";

/** Patterns of Unicode's properties are slow to build, so each waits for a word with a character that it needs. */
function garbling(needed: RegExp, pattern: string): (word: string) => boolean {
  const compiled = once(() => new RegExp(pattern, "u"));
  return (word) => needed.test(word) && compiled().test(word);
}

const GARBLINGS = [
  garbling(/[\u0530-\u17FF]/, `${FOREIGN}${LEFTOVER}|${LEFTOVER}${FOREIGN}`),
  // Another script's bytes, read as Latin-1.
  garbling(/[¡-ÿ]/, "[¡-ª¬-º¼-ÿ]{4}"),
  // Fonts for transliteration draw their letters at such codes: Upani›ad, evÅ.
  garbling(new RegExp(`.${SYMBOL}.`), `\\p{L}\\p{Ll}${SYMBOL}\\p{Ll}|\\p{L}${SYMBOL}\\p{Ll}{2}`),
  garbling(/.[À-Þ]/, "\\p{Ll}[À-ÖØ-Þ]"),
];

/** True for a word that breaks its script's grammar, mixes scripts, or has a symbol where a letter belongs. */
export function isMisspelt(word: string): boolean {
  return faults(word) > 0 || GARBLINGS.some((isGarbled) => isGarbled(word));
}
