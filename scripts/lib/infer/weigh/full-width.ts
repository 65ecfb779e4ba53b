// Founder's typesetters claim full-width forms for ordinary Latin type. The pitch of the letters on the page tells.

import { median } from "../../base/statistics.ts";
import { type Entry, isClaim } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { IDEOGRAPHIC } from "../../unicode/characters.ts";

const FULL_WIDTH = /^[\uFF01-\uFF5E]$/;
const SMALL_OR_DIGIT = /^[ａ-ｚ０-９]$/;
/** In ems. Even the proportional Japanese fonts set true full-width forms wider than ORDINARY, and the others at one em. */
const [ORDINARY, NARROWED] = [0.6, 0.85];
const FEWEST_PAIRS = 8;

/** Gives the letters and digits their ordinary forms, and the punctuation that never touches an ideograph. */
export function settleFullWidth(survey: Survey, entries: Entry[]): void {
  const isWide = entries.map(({ text, source }) => isClaim(source) && FULL_WIDTH.test(text));
  const isAlphanumeric = entries.map(({ text }, id) => isWide[id] && /[\p{L}\d]/u.test(text.normalize("NFKC")));
  if (!isAlphanumeric.includes(true)) return;
  const pitches = survey.fonts.map((): number[] => []);
  const small: number[] = [];
  const amongIdeographs = new Set<number>();
  for (const word of survey.words) {
    for (const [at, id] of word.glyphs.entries()) {
      if (!isWide[id]) continue;
      const [before, after] = [word.glyphs[at - 1], word.glyphs[at + 1]];
      if ([before, after].some((other) => IDEOGRAPHIC.test(entries[other]?.text ?? ""))) amongIdeographs.add(id);
      if (!isAlphanumeric[id] || !isAlphanumeric[after]) continue;
      const pitch = word.offsets[2 * at + 2] - word.offsets[2 * at];
      pitches[survey.glyphs[id].font].push(pitch);
      if (SMALL_OR_DIGIT.test(entries[id].text)) small.push(pitch);
    }
  }
  if (small.length < FEWEST_PAIRS || median(small) > ORDINARY) return;
  const isTrulyWide = pitches.map((own) => own.length > 0 && median(own) > NARROWED);
  for (const [id, entry] of entries.entries()) {
    if (isWide[id] && !isTrulyWide[survey.glyphs[id].font] && (isAlphanumeric[id] || !amongIdeographs.has(id)))
      entries[id] = { ...entry, text: entry.text.normalize("NFKC"), source: "language" };
  }
}
