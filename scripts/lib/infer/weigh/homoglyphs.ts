// One outline can be Latin o, Greek ο or Cyrillic о. The letters beside it settle which.

import { once } from "../../base/memo.ts";
import { type Entry, isClaim } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { areHomoglyphs } from "../../unicode/homoglyphs.ts";
import { scriptOf } from "../../unicode/scripts.ts";

const ALPHABETS = ["Latin", "Greek", "Cyrillic"];
const LETTERS = [
  [0x41, 0x7a],
  [0xcb, 0xef],
  [0x391, 0x3c9],
  [0x401, 0x458],
].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCharCode(first + at)));
const twins = new Map<string, string[]>();

/** The micro, increment and ohm signs, which producers claim for Greek letters since their glyphs go by those names. */
const GREEK_SIGNS: Record<string, string> = { "\u00B5": "μ", "\u2206": "Δ", "\u2126": "Ω" };

/** The letters of other alphabets that look like this one. */
function twinsOf(text: string): string[] {
  if (Object.hasOwn(GREEK_SIGNS, text)) return [GREEK_SIGNS[text]];
  if (text.length !== 1 || text > "\u04FF") return [];
  return twins.getOrInsertComputed(text, () =>
    LETTERS.filter((each) => areHomoglyphs(text, each) && scriptOf(each) !== scriptOf(text)),
  );
}

/** Gives each letter that is neither claimed nor `fixed` the alphabet of the unmistakable letters in its words; in Greek prose, those signs too. */
export function settleHomoglyphs(survey: Survey, entries: Entry[], fixed: (id: number) => boolean): void {
  const hasGreek = once(() => entries.filter(({ text }) => /^[άέήίόύώ]$/.test(text)).length > 1);
  const isOpen = entries.map(({ text, source }, id) =>
    isClaim(source) ? Object.hasOwn(GREEK_SIGNS, text) && hasGreek() : !fixed(id) && twinsOf(text).length > 0,
  );
  if (!isOpen.includes(true)) return;
  const alphabetOf = (text: string): number => ALPHABETS.indexOf(scriptOf(text)?.name ?? "");
  const known = entries.map(({ text }, id) => (isOpen[id] ? -1 : alphabetOf(text)));
  const votes = entries.map(() => ALPHABETS.map(() => 0));
  for (const { glyphs } of survey.words) {
    for (const id of glyphs) {
      if (isOpen[id] && glyphs.length < 50)
        for (const other of glyphs) if (known[other] >= 0) votes[id][known[other]]++;
    }
  }
  for (const [id, entry] of entries.entries()) {
    if (!isOpen[id]) continue;
    const support = (text: string): number => votes[id][alphabetOf(text)] ?? 0;
    const text = twinsOf(entry.text).reduce((best, twin) => (support(twin) > support(best) ? twin : best), entry.text);
    if (text !== entry.text)
      entries[id] = { ...entry, text, source: isClaim(entry.source) ? "language" : entry.source };
  }
}
