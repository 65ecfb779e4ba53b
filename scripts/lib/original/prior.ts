// Which of several characters with one outline a document is likely to mean: Latin o or Cyrillic о, a digit or a letter.
import { expandForms, withoutMarkers } from "../script/atoms.ts";
import { scriptOf } from "../script/scripts.ts";
import type { Survey } from "../survey/types.ts";
import type { Candidate } from "./forms.ts";

/** By glyph id, likeliest first. */
export type Options = Map<number, Candidate[]>;

// Costs, as in `Candidate`.
const RIVAL = 3;
const RARE = 5;
const UNSEEN = 3;
const OTHER_LANGUAGE = 5;
const CLAIMED = -6;
const PUNCTUATION = 2;

/** Characters that most text does without, and that fonts draw with the glyph of a commoner one. */
const RARE_CHARACTER =
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: ranges of single code points
  /[\u00AD\u00AA\u00BA\u00D0\u0138\u0180-\u0217\u021C-\u02FF\u0340-\u0385\u03CF-\u03FF\u0460-\u048F\u04C0\u04CF\u0500-\u052F\u0660-\u0669\u066B-\u0670\u0672-\u0678\u06FA-\u08FF\u0953\u0954\u1100-\u11FF\u1D00-\u1DFF\u1F00-\u2012\u2015\u201A\u201B\u2023-\u2025\u2027-\u202F\u2100-\u2115\u2117-\u2121\u2123-\u218F\u2212-\u2219\u2223\u2236\u22C5\u2300-\u2FFF\uA000-\uABFF\uF900-\uFBB1\uFBC3-\uFFFF\u{10000}-\u{1EFFF}]/u;
/** Persian and Urdu have these letters; they write yeh, kaf and the digits with characters of their own. */
const PERSIAN_LETTER = /[پچژگ]/;
const NOT_PERSIAN = /[يىك]/;
const NOT_ARABIC = /[یک۰-۹]/;

/** A script's name, `digit`, or nothing for punctuation and symbols. */
function kindOf(text: string): string {
  const bare = withoutMarkers(text);
  return /\p{Nd}/u.test(bare) ? "digit" : (scriptOf(bare)?.name ?? (/\p{L}(?<!\p{Lm})/u.test(bare) ? "other" : ""));
}

function rarity(text: string): number {
  // All else being equal, the character that was encoded first.
  return (RARE_CHARACTER.test(text) ? RARE : 0) + (text.codePointAt(0) ?? 0) * 1e-7;
}

function rivals(candidates: readonly Candidate[]): Candidate[] {
  const least = Math.min(...candidates.map(({ cost }) => cost));
  return candidates.filter(({ cost }) => cost < least + RIVAL);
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

/** Adds to each candidate's cost what the document says of it. */
export function weighByDocument(survey: Survey, options: Options): Options {
  const kinds: (string | undefined)[] = [];
  const open = new Set<number>();
  const inDocument = new Map<string, number>();
  const seen = new Set<string>();
  let persian = 0;
  for (const [id, { claims, count }] of survey.glyphs.entries()) {
    const candidates = options.get(id)?.map(({ text, cost }) => ({ text, cost: cost + rarity(text) }));
    const texts = (candidates ? rivals(candidates) : claims.slice(0, 1)).map(({ text }) => text);
    if (new Set(texts.map(kindOf)).size > 1) open.add(id);
    else if (texts.length > 0) {
      kinds[id] = kindOf(texts[0]);
      add(inDocument, kindOf(texts[0]), count);
    }
    if (texts.length === 1) for (const character of texts[0]) seen.add(character);
    if (texts.length > 0 && texts.every((text) => PERSIAN_LETTER.test(text))) persian += count;
  }
  const isPersian = persian > 0.004 * (inDocument.get("Arabic") ?? 0);
  const neighbours = countNeighbours(survey, kinds, open);
  const total = (counts: Map<string, number>): number => [...counts.values()].reduce((sum, count) => sum + count, 1);

  const surprise = (id: number, text: string): number => {
    const kind = kindOf(text);
    const around = neighbours.get(id) ?? new Map<string, number>();
    const share = ((inDocument.get(kind) ?? 0) + 0.5) / total(inDocument);
    return kind ? Math.min(-Math.log(((around.get(kind) ?? 0) + share) / total(around)), 8) : PUNCTUATION;
  };
  const weighed: Options = new Map();
  for (const [id, candidates] of options) {
    const claimed = survey.glyphs[id].claims.map(({ text }) =>
      text.replace(/[\uFB00-\uFB06]/g, expandForms).normalize(),
    );
    const costOf = (text: string): number => {
      const unseen = /\p{Script=Arabic}/u.test(text) && [...text].some((character) => !seen.has(character));
      const foreign = (isPersian ? NOT_PERSIAN : NOT_ARABIC).exec(text)?.[0];
      return (
        (open.has(id) ? surprise(id, text) : 0) +
        (unseen ? UNSEEN : 0) +
        (foreign && !seen.has(foreign) ? OTHER_LANGUAGE : 0) +
        (claimed.includes(text.normalize()) ? CLAIMED : rarity(text))
      );
    };
    const costs = candidates.map(({ text, cost }) => ({ text, cost: cost + costOf(text) }));
    weighed.set(
      id,
      costs.sort((a, b) => a.cost - b.cost),
    );
  }
  return weighed;
}
