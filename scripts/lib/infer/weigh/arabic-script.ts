// Arabic, Persian and Urdu each have their own yeh, kaf, heh and digits, which print alike in most places. A producer claims
// whichever it met first in the font, so the document's language settles them, over a claim too.

import { remember } from "../../base/memo.ts";
import { type Entry, isClaim } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { expandForms } from "../../unicode/atoms.ts";
import { ARABIC_DOTS } from "../../unicode/characters.ts";
import { readWord } from "../../unicode/decode.ts";
import { likenessOf } from "../claims/prototypes.ts";
import type { Ballot } from "./ballots.ts";
import { isGuess } from "./witnesses.ts";

const ARABIC_BLOCKS = /[\u0600-\u06FF\uFB50-\uFDFF\uFE70-\uFEFC]/;
const DOTS_APART = new RegExp(`[${ARABIC_DOTS}]`);
const WORDS_TALLIED = 1000;
const PERSIAN = /[پچژگٹڈڑںے]/;
const URDU = /[ٹڈڑے]/;
const ARABIC = /[ةإ]/;
/** Pashto, Sindhi, Kurdish, Uyghur and Jawi tell apart letters that are one in those three. */
const OTHER = /[ټډړږښګڼۍٻڄڃڇڏڊڌڍڙڪڳڱڻڕڵێېۆۇۈۋڭڠݢۏڽ]/;
/** A claim gives way only where the language's own letters are drawn so often, and so much more than the other's. */
const [FEWEST, CLEARLY] = [3, 5];
/** Differences in mean cosine with the prototypes of digits: one that decides, and one that does not. */
const [LIKER, AS_LIKE] = [0.15, 0.03];
const [ARABIC_ZERO, PERSIAN_ZERO] = [0x660, 0x6f0];

/** Four, five and six differ. */
const DIGITS_ALIKE = /[٠-٣٧-٩۰-۳۷-۹]/;

/**
 * Pairs of another language's letter and this one's: those that print alike where they join the next letter, those that do
 * so at the end of a word, and those that differ there, but by less than a guess can see.
 */
const LANGUAGES = {
  Arabic: { joined: "یي کك ھه ہه", last: "یى ہه", misread: "کك ھه", zero: ARABIC_ZERO },
  Persian: { joined: "يی ىی كک ھه ہه", last: "ىی ہه", misread: "يی كک", zero: PERSIAN_ZERO },
  Urdu: { joined: "يی ىی كک هھ", last: "ىی هہ", misread: "يی كک", zero: PERSIAN_ZERO },
};

interface Spelling {
  language: keyof typeof LANGUAGES;
  isClear: boolean;
  /** Some write Persian with the Arabic yeh and kaf, which shows at the ends of words. */
  keepsYeh: boolean;
  keepsKaf: boolean;
}

function withZero(digit: string, zero: number): string {
  return String.fromCharCode(zero + (digit.charCodeAt(0) & 15));
}

/** By glyph id, how often no letter follows it. There the languages' letters do differ in print. */
function timesLast({ words }: Survey, texts: readonly string[]): number[] {
  const isLetter = texts.map((text) => /(?=\p{L})\p{Script=Arabic}/u.test(text));
  const ends = texts.map(() => 0);
  for (const { glyphs, count } of words) {
    // Glyphs run from left to right, so a word's last letter comes first.
    const last = glyphs.find((id) => isLetter[id]);
    if (last !== undefined) ends[last] += count;
  }
  return ends;
}

/** A text with how often it is drawn, and how often no letter follows it. */
interface Tally {
  text: string;
  count: number;
  ends: number;
}

/** A bare skeleton looks like a Persian or Urdu letter, so where dots are drawn apart only whole words tell the language. */
function talliesOf({ glyphs, words }: Survey, texts: readonly string[], ends: readonly number[]): Tally[] {
  if (!texts.some((text) => DOTS_APART.test(text)))
    return texts.map((text, id) => ({ text, count: glyphs[id].count, ends: ends[id] }));
  return words.slice(0, WORDS_TALLIED).map(({ glyphs: ids, count }) => ({
    text: readWord(ids.map((id) => texts[id])).replace(/\P{L}/gu, ""),
    count,
    ends: count,
  }));
}

function spellingOf(tallies: readonly Tally[]): Spelling | undefined {
  const drawn = (letters: RegExp): number =>
    tallies.reduce((sum, { text, count }) => sum + (letters.test(text) ? count : 0), 0);
  const ending = (letters: RegExp): number =>
    tallies.reduce((sum, { text, ends }) => sum + (letters.test(text) ? ends : 0), 0);
  const [persian, arabic] = [drawn(PERSIAN), drawn(ARABIC)];
  const [more, fewer] = [Math.max(persian, arabic), Math.min(persian, arabic)];
  if (drawn(OTHER) * CLEARLY > more) return undefined;
  const keepsYeh = ending(/ي$/) > ending(/[ىی]$/);
  const eastern = drawn(URDU) * CLEARLY > persian ? "Urdu" : "Persian";
  return {
    language: persian > arabic || (more === 0 && ending(/[یک]$/) > 0) ? eastern : "Arabic",
    isClear: more >= FEWEST && more >= CLEARLY * fewer,
    keepsYeh,
    keepsKaf: keepsYeh && ending(/ك$/) > ending(/ک$/),
  };
}

/** `isLast` says that the glyph is a final or isolated form. */
function respelt(text: string, spelling: Spelling, isLast: boolean, isGuessed: boolean): string {
  const { joined, last, misread, zero } = LANGUAGES[spelling.language];
  const isKept = (pair: string): boolean =>
    spelling.language !== "Arabic" &&
    ((spelling.keepsYeh && pair[1] === "ی") || (spelling.keepsKaf && pair[1] === "ک"));
  return text.replace(/./gu, (letter, at) => {
    if (isGuessed ? /[٠-٩۰-۹]/.test(letter) : DIGITS_ALIKE.test(letter)) return withZero(letter, zero);
    const pairs = isLast && at === text.length - 1 ? `${last} ${isGuessed ? misread : ""}` : joined;
    return pairs.split(" ").find((pair) => pair[0] === letter && !isKept(pair))?.[1] ?? letter;
  });
}

/** Many Persian and Arabic fonts draw their own digits for 0 to 9. By font, the zero of the digits that it draws so. */
const zerosDrawn = remember((survey: Survey) =>
  survey.fonts.map(({ glyphs }) => {
    const claimOf = (id: number): string => survey.glyphs[id].claims[0]?.text ?? "";
    const digits = glyphs.filter((id) => /^[0-9]$/.test(claimOf(id)) && survey.glyphs[id].outline?.length);
    const likeness = (zero: number): number =>
      digits.reduce((sum, id) => sum + (likenessOf(survey, id, withZero(claimOf(id), zero)) ?? 0), 0) /
      (digits.length + 0.5);
    const [western, arabic, persian] = [0x30, ARABIC_ZERO, PERSIAN_ZERO].map(likeness);
    if (Math.max(arabic, persian) < western + LIKER) return undefined;
    return Math.abs(arabic - persian) < AS_LIKE ? "either" : arabic > persian ? ARABIC_ZERO : PERSIAN_ZERO;
  }),
);

/** Rewrites the entries in the document's own letters, but for those that someone typed. */
export function settleArabicScript(survey: Survey, entries: Entry[], ballotOf: readonly (Ballot | undefined)[]): void {
  if (!entries.some(({ text }) => ARABIC_BLOCKS.test(text))) return;
  const texts = entries.map(({ text }) => expandForms(text));
  const ends = timesLast(survey, texts);
  const spelling = spellingOf(talliesOf(survey, texts, ends));
  const ownZero = LANGUAGES[spelling?.language ?? "Persian"].zero;
  for (const [id, entry] of entries.entries()) {
    const { font, count, outline } = survey.glyphs[id];
    const isGuessed = isGuess(entry.source);
    // Without an outline, one code may be drawn in every form.
    const isNamed = outline !== undefined && (isClaim(entry.source) || /-font$|^language$/.test(entry.source));
    const zero = isNamed && /^[0-9]$/.test(entry.text) ? zerosDrawn(survey)[font] : undefined;
    const respell = (text: string): string =>
      spelling && (isGuessed || (isNamed && spelling.isClear))
        ? respelt(text, spelling, ends[id] > count / 5, isGuessed)
        : text;
    const text = zero ? withZero(entry.text, zero === "either" ? ownZero : zero) : respell(texts[id]);
    if (!ARABIC_BLOCKS.test(text) || (text === texts[id] && !isGuessed)) continue;
    // The texts that print alike have shared their probability.
    const twins = ballotOf[id]?.candidates.filter((each) => respell(each.text) === text) ?? [];
    const together = twins.length > 1 ? twins.reduce((sum, { probability }) => sum + probability, 0) : 0;
    entries[id] = {
      text,
      source: isGuessed ? entry.source : "language",
      confidence: Math.max(entry.confidence, Math.min(together, 0.99)),
    };
  }
}
