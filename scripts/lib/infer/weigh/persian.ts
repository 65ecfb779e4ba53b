// Arabic and Persian each have their own yeh, kaf and digits, which print alike in most places. The language settles which.
import type { Entry } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import type { Ballot } from "./ballots.ts";
import { isGuess } from "./witnesses.ts";

const ONLY_PERSIAN = /[پچژگٹڈڑںے]/;
const ONLY_ARABIC = /[ةإ]/;

function shifted(digit: string, zero: number): string {
  return String.fromCharCode(zero + (digit.charCodeAt(0) & 15));
}

/** Rewrites the guessed entries in the document's own letters. Each then has the probabilities of all its spellings. */
export function settlePersian(survey: Survey, entries: Entry[], ballotOf: readonly (Ballot | undefined)[]): void {
  const guessed = [...entries.keys()].filter(
    (id) => isGuess(entries[id].source) && /[يىیكک٠-٩۰-۹]/.test(entries[id].text),
  );
  if (guessed.length === 0) return;
  const { glyphs, words } = survey;
  const drawn = (letters: RegExp): number =>
    entries.reduce((sum, { text }, id) => sum + (letters.test(text) ? glyphs[id].count : 0), 0);
  const isPersian = drawn(ONLY_PERSIAN) > drawn(ONLY_ARABIC);
  if (!isPersian && drawn(ONLY_ARABIC) === 0) return;

  // A word's last letter is its leftmost, and there the two languages' letters do differ.
  const ends = entries.map(() => 0);
  for (const word of words) ends[word.glyphs[0]] += word.count;
  const ending = (letters: RegExp): number =>
    entries.reduce((sum, { text }, id) => sum + (letters.test(text) ? ends[id] : 0), 0);
  const keepsYeh = ending(/ي$/) > ending(/[ىی]$/);
  const keepsKaf = keepsYeh && ending(/ك$/) > ending(/ک$/);
  for (const id of guessed) {
    const respell = (text: string): string =>
      isPersian
        ? text
            .replace(/[يى]/g, keepsYeh ? "$&" : "ی")
            .replace(/ك/g, keepsKaf ? "$&" : "ک")
            .replace(/[٠-٩]/g, (digit) => shifted(digit, 0x6f0))
        : text
            .replace(/ی$/, ends[id] > 0 ? "ى" : "ي")
            .replace(/ی/g, "ي")
            .replace(/ک/g, "ك")
            .replace(/[۰-۹]/g, (digit) => shifted(digit, 0x660));
    const text = respell(entries[id].text);
    const probability = ballotOf[id]?.candidates.reduce(
      (sum, each) => sum + (respell(each.text) === text ? each.probability : 0),
      0,
    );
    entries[id] = {
      ...entries[id],
      text,
      confidence: Math.max(entries[id].confidence, Math.min(probability ?? 0, 0.99)),
    };
  }
}
