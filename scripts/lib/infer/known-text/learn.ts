// Turns words whose text is known, or has been read, into evidence about their glyphs.

import { memoize } from "../../base/memo.ts";
import { putMarksFirst } from "../../decode/mark-order.ts";
import { type Entry, type Source, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { readWord } from "../../unicode/decode.ts";
import { plainSpelling, spellingKey } from "../../unicode/spelling.ts";
import { entriesOf } from "../entries.ts";
import type { Evidence, Inquiry, Proposal, Reading } from "../types.ts";
import { weigh } from "../weigh/weigh.ts";
import { learnEmissions, type Pair } from "./emissions.ts";
import { expectationsOf, NO_ADVANCE } from "./expectations.ts";
import { piecesOf } from "./pieces.ts";
import { remainder } from "./remainder.ts";
import { cutIntoSyllables, mergeReadings } from "./syllables.ts";

/** Alignment takes time with the square of a word's length. */
const MOST_GLYPHS = 80;
const MOST_REPAIRS = 3;
/** A longer stretch that reads wrongly is not one glyph's doing. */
const LONGEST_REPAIR = 7;
const NOMINATED = 0.02;
const SUBJOINED = /^(?=[\u0900-\u0D7F])\p{M}\p{L}$/u;

/** The glyphs in the order of `drawingOrder`, for which a right-to-left mark comes before its letter. */
function inShapedOrder(survey: Survey, { glyphs, text }: Reading): number[] {
  if (!hasRightToLeft(text) || !survey.fonts[survey.glyphs[glyphs[0]].font].marksFollow) return glyphs;
  return putMarksFirst([...glyphs], (id) => (survey.glyphs[id].width < NO_ADVANCE ? "\u064E" : "\u0627"));
}

export function pairsOf(survey: Survey, words: readonly Reading[]): Pair[] {
  return mergeReadings(words)
    .map((word) => ({ glyphs: inShapedOrder(survey, word), pieces: piecesOf(word.text), weight: word.weight }))
    .filter(
      ({ glyphs, pieces }) =>
        glyphs.length > 0 && glyphs.length <= MOST_GLYPHS && pieces.length <= 4 * glyphs.length + 3,
    );
}

/** What the alignment of the pairs makes of each glyph. `believed` gives the texts that earlier evidence favours. */
export function proposalsOf(survey: Survey, pairs: readonly Pair[], believed: (glyph: number) => Entry[]): Proposal[] {
  const beliefs = memoize(
    (id: number) => new Map(believed(id).map(({ text, confidence }) => [spellingKey(text), confidence])),
  );
  // A font may draw a subjoined letter as a half form and a letter, so its virama can go with either glyph.
  const parted = pairs.map((pair) => ({
    ...pair,
    pieces: pair.pieces.flatMap((piece) => (SUBJOINED.test(piece) ? [...piece] : piece)),
  }));
  const emissions = learnEmissions(parted, expectationsOf(survey.glyphs, parted, beliefs));
  return [...emissions].flatMap(([id, texts]) =>
    texts.slice(0, 5).map(({ text, share }) => ({ glyphs: [id], text, confidence: share })),
  );
}

/** Texts that would make a misread stretch read rightly, one glyph at a time. */
function repairs(readings: readonly Reading[], texts: readonly string[]): Proposal[] {
  return readings.flatMap(({ glyphs, text }) => {
    const pieces = glyphs.map((id) => texts[id]);
    if (glyphs.length > LONGEST_REPAIR || plainSpelling(readWord(pieces)) === text) return [];
    return glyphs.flatMap((id, at) => {
      const found = remainder(pieces, at, text);
      return found === undefined || found.length > 16 ? [] : [{ glyphs: [id], text: found, confidence: NOMINATED }];
    });
  });
}

/**
 * Aligns the words to find candidates, cuts them into syllables by the best map so far, and adds the candidates that
 * alignment misses because a font draws its pieces in another order. The weigher then judges all by the syllables.
 */
export function learn(
  { survey, earlier, verdict, given }: Inquiry,
  source: Source,
  words: readonly Reading[],
): Evidence {
  const pairs = pairsOf(survey, words);
  const before = entriesOf(survey, verdict);
  const proposals = proposalsOf(survey, pairs, (id) => [before[id], ...(verdict.alternatives.get(id) ?? [])]);
  let texts = before.map(({ text }) => text);
  for (const { glyphs, text } of proposals.toReversed()) texts[glyphs[0]] = text;
  const named = new Set(proposals.map(({ glyphs, text }) => `${glyphs} ${spellingKey(text)}`));
  const evidence: Evidence = { source, proposals, readings: [], notes: [] };
  for (let round = 0; pairs.length > 0; round++) {
    evidence.readings = mergeReadings(pairs.flatMap((pair) => cutIntoSyllables(pair, texts)));
    const known = proposals.length;
    for (const repair of repairs(evidence.readings, texts)) {
      const key = `${repair.glyphs} ${spellingKey(repair.text)}`;
      if (!named.has(key)) proposals.push(repair);
      named.add(key);
    }
    if (round === MOST_REPAIRS || (round > 0 && proposals.length === known)) break;
    const weighed = entriesOf(survey, weigh(survey, [...earlier, evidence], given));
    texts = weighed.map(({ text }, id) => (text === UNKNOWN_TEXT ? texts[id] : text));
  }
  return evidence;
}
