// Which of several characters with one outline a document is likely to mean: Latin o or Cyrillic о, a digit or a letter.

import type { Survey } from "../../read/survey/types.ts";
import { expandForms, withoutMarkers } from "../../unicode/atoms.ts";
import { isLetter, scriptOf } from "../../unicode/scripts.ts";
import { cheaperFirst, type Form } from "./forms.ts";
import { Language } from "./language.ts";

/** By glyph id, likeliest first. */
export type FormsByGlyph = Map<number, Form[]>;

// Costs, as in `Form`.
const RIVAL = 3;
const RARE = 5;
const OTHER_LANGUAGE = 5;
const CLAIMED = -6;
const PUNCTUATION = 2;
/** A half form or an Arabic letter takes room; a glyph that takes none is a subjoined form, or the dots. */
const WITHOUT_ROOM = 6;
const MOST_SURPRISE = 14;
/** For a reading that only adds to another, as a nukta that the font does not draw. */
const LONGER = 3;
const MOST_SCARCITY = 4.5;
/** What a letter that the document never shows for certain is counted as. */
const UNSEEN_COUNT = 0.3;

/** Characters that most text does without, and that fonts draw with the glyph of a commoner one. */
const RARE_CHARACTER =
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: ranges of single code points
  /[\u00AD\u00AA\u00BA\u00D0\u0138\u0180-\u0217\u021C-\u02FF\u0340-\u0385\u03CF-\u03FF\u0460-\u048F\u04C0\u04CF\u0500-\u052F\u066B-\u0670\u0672-\u0678\u06FA-\u08FF\u0953\u0954\u1100-\u11FF\u17A3\u17A4\u1D00-\u1DFF\u1F00-\u2012\u2015\u201A\u201B\u2023-\u2025\u2027-\u202F\u2100-\u2115\u2117-\u2121\u2123-\u218F\u2212-\u2219\u2223\u2236\u22C5\u2300-\u2FFF\uA000-\uABFF\uF900-\uFBB1\uFBC3-\uFFFF\u{10000}-\u{1EFFF}]/u;
const TATWEEL = "\u0640";

/** A script's name, `digit`, or nothing for punctuation and symbols. */
function kindOf(text: string): string {
  const bare = withoutMarkers(text);
  return /\p{Nd}/u.test(bare) ? "digit" : (scriptOf(bare)?.name ?? (/\p{L}(?<!\p{Lm})/u.test(bare) ? "other" : ""));
}

function rarity(text: string): number {
  // All else being equal, the character that was encoded first.
  return (
    (RARE_CHARACTER.test(text) ? RARE : 0) + Math.max(0, ...Array.from(text, (each) => each.codePointAt(0) ?? 0)) * 1e-7
  );
}

function needsRoom(text: string): boolean {
  if (/^(?=\p{Lo})\p{Script=Arabic}$/u.test(text)) return true;
  return /^\p{L}\p{M}\p{Cf}?$/u.test(text) && text[1] === scriptOf(text)?.virama;
}

function lettersOf(text: string): string[] {
  return withoutMarkers(text).match(/[\p{L}\p{Nd}\uFBB2-\uFBC1]/gu) ?? [];
}

/** The candidates that stand a chance. */
function rivals(candidates: readonly Form[]): Form[] {
  // The other readings of a dot are the letters that it completes.
  if (/^[\uFBB2-\uFBC1]$/.test(candidates[0].text)) return [candidates[0]];
  const least = Math.min(...candidates.map(({ text, cost }) => cost + rarity(text)));
  return candidates.filter(({ text, cost }) => cost + rarity(text) < least + RIVAL);
}

function add<K>(counts: Map<K, number>, key: K, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** For each glyph whose kind is open, the kinds of the glyphs around it. */
function countNeighbours(
  { words }: Survey,
  kinds: readonly (string | undefined)[],
  open: Set<number>,
): Map<number, Map<string, number>> {
  const neighbours = new Map([...open].map((id) => [id, new Map<string, number>()]));
  for (const { glyphs } of open.size > 0 ? words : []) {
    for (let at = 0; at < glyphs.length; at++) {
      const counts = neighbours.get(glyphs[at]);
      for (let near = at - 2; counts && near <= at + 2; near++) {
        const kind = kinds[glyphs[near]];
        if (kind) add(counts, kind, 1 / Math.abs(near - at));
      }
    }
  }
  return neighbours;
}

/** What the glyphs with only one likely reading show of the document. */
interface Census {
  /** By glyph id, where there is no doubt of it. */
  kinds: (string | undefined)[];
  byKind: Map<string, number>;
  byLetter: Map<string, number>;
  /** The glyphs whose kind is in doubt. */
  open: Set<number>;
}

function takeCensus({ glyphs }: Survey, options: FormsByGlyph): Census {
  const census: Census = { kinds: [], byKind: new Map(), byLetter: new Map(), open: new Set() };
  for (const [id, { claims, count }] of glyphs.entries()) {
    const texts = (options.has(id) ? rivals(options.get(id) ?? []) : claims.slice(0, 1)).map(({ text }) => text);
    if (texts.length === 0) continue;
    const claimed = claims.filter(({ text }) => options.get(id)?.some((each) => each.text === text));
    if (new Set([...texts, ...claimed.map(({ text }) => text)].map(kindOf)).size > 1) census.open.add(id);
    else {
      census.kinds[id] = kindOf(texts[0]);
      add(census.byKind, kindOf(texts[0]), count);
    }
    for (const letter of lettersOf(texts[0]))
      if (texts.every((text) => text.includes(letter))) add(census.byLetter, letter, count);
  }
  return census;
}

/** How much rarer in the document the letters of each text are than those of the commonest of the `contenders`. */
function scarcity(contenders: readonly Form[], byLetter: Census["byLetter"]): (text: string) => number {
  const shared = (letter: string): boolean => contenders.every(({ text }) => text.includes(letter));
  const costs = new Map<string, number>();
  for (const { text } of contenders) {
    const counts = lettersOf(text).flatMap((letter) => (shared(letter) ? [] : [byLetter.get(letter) ?? 0]));
    if (counts.length > 0) costs.set(text, -Math.log(Math.min(...counts) + UNSEEN_COUNT));
  }
  const least = Math.min(...costs.values());
  const isLonger = (text: string): boolean =>
    contenders.some(
      (other) =>
        isLetter(other.text.replace(/^\p{M}/u, "")) &&
        other.text !== text &&
        text.normalize("NFD").startsWith(other.text),
    );
  return (text) => (Math.min((costs.get(text) ?? least) - least, MOST_SCARCITY) || 0) + (isLonger(text) ? LONGER : 0);
}

/** Adds to each candidate's cost what the document says of it. */
export function weighByDocument(survey: Survey, options: FormsByGlyph): FormsByGlyph {
  const { kinds, byKind, byLetter, open } = takeCensus(survey, options);
  const language = new Language(byLetter, byKind.get("Arabic") ?? 0);
  const neighbours = countNeighbours(survey, kinds, open);
  const total = (counts: Map<string, number>): number => [...counts.values()].reduce((sum, count) => sum + count, 1);
  const surprise = (kind: string, around: Map<string, number>): number => {
    const share = ((byKind.get(kind) ?? 0) + 0.5) / total(byKind);
    return kind ? Math.min(-Math.log(((around.get(kind) ?? 0) + share) / total(around)), MOST_SURPRISE) : PUNCTUATION;
  };

  const weighed: FormsByGlyph = new Map();
  for (const [id, candidates] of options) {
    const claimed = survey.glyphs[id].claims.map(({ text }) =>
      text.replace(/[\uFB00-\uFB06]/g, expandForms).normalize(),
    );
    const { width } = survey.glyphs[id];
    const around = neighbours.get(id);
    const scarce = scarcity(rivals(candidates), language.letters);
    const costOf = (text: string): number => {
      // A font that lengthens a join by itself puts in the glyph of the tatweel, and ToUnicode then repeats that.
      if (text === TATWEEL && candidates.some((each) => each.text === "")) return 2 * RARE;
      const isForeign = language.isForeign(text);
      // ToUnicode is mostly the cmap read backwards, and knows no better which language's letter a glyph was typed as.
      const isClaimed = !isForeign && claimed.includes(text.normalize());
      return (
        (around ? surprise(kindOf(text), around) : 0) +
        scarce(text) +
        (width === 0 && needsRoom(text) ? WITHOUT_ROOM : 0) +
        (isForeign ? OTHER_LANGUAGE : 0) +
        (isClaimed ? CLAIMED : rarity(text))
      );
    };
    const costs = language.withOwnLetters(candidates).map(({ text, cost }) => ({ text, cost: cost + costOf(text) }));
    weighed.set(id, costs.sort(cheaperFirst));
  }
  return weighed;
}
