// Knows a legacy font of an Indic script or Tibetan by its glyphs and its words. Its name is only a hint.

import type { Survey, SurveyFont } from "../../read/survey/types.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { isMark } from "../../unicode/scripts.ts";
import { numberings } from "./codes.ts";
import { ENCODINGS, type Encoding, isNamed } from "./encodings.ts";
import { distanceFromRoman, fitsIndic, NO_ADVANCE } from "./ink.ts";
import { keysOf, type Reading, read, type Specimen, specimenOf } from "./reading.ts";

/** The commonest glyphs are enough to tell that a font is what it claims. */
const PROBES = 12;
const FAR_FROM_ROMAN = 0.27;
const WORDS_JUDGED = 300;
/** The shares of glyphs and of words that may go against an encoding: real fonts have variants, and typists slip. */
const TOLERANCE = { named: 0.3, unnamed: 0.12 };
/** Without a name, so many words must have had a sign whose place could be wrong. */
const WORDS_WITH_SIGNS = 10;
const LOG_ODDS = { name: 12, fit: 0.3, misfit: -3, missing: -2, oddWord: -2, sequence: 1.5, twin: 4, variant: -1 };
/** Possible, but too rare to be believed often: a digit or a sign of punctuation between letters, or a last half form. */
const ODD = /[\p{L}\p{M}][\p{Nd}?!;,()%+=]+\p{L}|[\p{L}\p{M}]\p{Nd}|[a-z][\u0900-\u0FFF]|[\u0900-\u0FFF][a-z]/iu;
const HALF_FORM = /^\p{L}.*[्্]$/u;

/** Such a font is in Unicode, whatever its name says. */
export function claimsComplexScript({ glyphs }: Survey, ids: readonly number[]): boolean {
  return ids.some((id) => /[\u0590-\u1DFF\u2E80-\uD7FF]/.test(glyphs[id].claims[0]?.text ?? ""));
}

/** The quick test that every font gets: do its commonest glyphs look like the Latin that they claim to be? */
export function isSuspect(survey: Survey, ids: readonly number[]): boolean {
  const claimOf = (id: number): string => survey.glyphs[id].claims[0]?.text ?? "";
  if (ids.some((id) => survey.glyphs[id].width < NO_ADVANCE && /^[\p{L}\d]/u.test(claimOf(id)))) return true;
  const commonest = ids.toSorted((a, b) => survey.glyphs[b].count - survey.glyphs[a].count).slice(0, PROBES);
  const strange = commonest.filter((id) => {
    if (/^$|\p{Co}/u.test(claimOf(id))) return true;
    const { ink } = specimenOf(survey, id);
    return ink && (distanceFromRoman(claimOf(id), ink) ?? 0) > FAR_FROM_ROMAN;
  });
  return strange.length >= Math.max(1, commonest.length / 5);
}

/** A Latin font that has lost its claims makes fair syllables in some encodings, but its codes still draw their own letters. */
function drawsRoman(
  { glyphs }: Survey,
  specimens: readonly Specimen[],
  codes: readonly (number | undefined)[],
): boolean {
  const commonest = [...specimens.entries()].sort(([, a], [, b]) => glyphs[b.id].count - glyphs[a.id].count);
  const probes = commonest.slice(0, PROBES);
  const roman = probes.filter(([at, { ink }]) => {
    const distance = ink && distanceFromRoman(String.fromCharCode(codes[at] ?? 0), ink);
    return distance !== undefined && distance <= FAR_FROM_ROMAN;
  });
  return roman.length > 0.8 * probes.length;
}

/** The commonest words that lie wholly in the font. */
function wordsOf(survey: Survey, font: number): number[][] {
  return survey.words
    .filter(({ glyphs }) => glyphs.length > 1 && glyphs.every((id) => survey.glyphs[id].font === font))
    .sort((a, b) => b.count - a.count)
    .slice(0, WORDS_JUDGED)
    .map(({ glyphs }) => glyphs);
}

/** Scores the reading by the ink of its glyphs, and gives the share of them that go against it. */
export function judgeInk(reading: Reading, specimens: readonly Specimen[]): number {
  let missing = 0;
  const byShape = new Map<number, string | undefined>();
  for (const { id, shape, ink } of specimens) {
    const text = reading.texts.get(id);
    // Where a font has one outline at two codes, they mean the same.
    if (shape !== 0 && text && byShape.get(shape) === text) reading.score += LOG_ODDS.twin;
    byShape.set(shape, text);
    const fits = text !== undefined && ink ? fitsIndic(text, ink) : undefined;
    if (text === undefined) missing += Number(!reading.sequences.some(({ glyphs }) => glyphs.includes(id)));
    else if (fits === false) reading.misfits.add(id);
    else if (fits) reading.score += LOG_ODDS.fit;
  }
  reading.score += missing * LOG_ODDS.missing + reading.misfits.size * LOG_ODDS.misfit;
  return (missing + reading.misfits.size) / specimens.length;
}

/** Scores the reading by the grammar of its words. Tibetan, which has no spaces, is judged syllable by syllable. */
function judgeWords(reading: Reading, words: readonly number[][]): { odd: number; signed: number; all: number } {
  const tally = { odd: 0, signed: 0, all: 0 };
  for (const word of words) {
    const pieces = keysOf(word, reading).map(({ text }) => text);
    // Codes seldom come in the order of a key of several by chance.
    if (pieces.length < word.length) reading.score += LOG_ODDS.sequence;
    if (HALF_FORM.test(pieces.at(-1) ?? "")) tally.odd++;
    for (const text of readWord(pieces).split(/(?<=་)/)) {
      if (!/[\u0900-\u0FFF]/.test(text)) continue;
      tally.all++;
      if (faults(text) > 0 || ODD.test(text)) tally.odd++;
      else if (/\p{M}/u.test(text) && pieces.some(isMark)) tally.signed++;
    }
  }
  reading.score += tally.odd * LOG_ODDS.oddWord;
  return tally;
}

/**
 * The readings of a font that its glyphs and words bear out; none for a font that is not in a shipped encoding.
 * `expected` are the encodings of the document's other fonts, which vouch for a font with too little text of its own.
 */
export function recognise(
  survey: Survey,
  font: SurveyFont,
  specimens: readonly Specimen[],
  expected: ReadonlySet<Encoding>,
): Reading[] {
  const codings = numberings(
    font,
    specimens.map(({ id }) => survey.glyphs[id]),
  );
  const isRoman = codings.some((codes) => drawsRoman(survey, specimens, codes));
  const words = wordsOf(survey, survey.fonts.indexOf(font));
  return ENCODINGS.flatMap((encoding) => {
    const named = isNamed(encoding, font.name);
    const wordsNeeded = expected.has(encoding) ? 1 : WORDS_WITH_SIGNS;
    if (!named && (isRoman || words.length < wordsNeeded)) return [];
    const tolerance = named ? TOLERANCE.named : TOLERANCE.unnamed;
    const readings = codings.flatMap((codes) => {
      const reading = read(encoding, specimens, codes);
      reading.score = (named ? LOG_ODDS.name : (encoding.prior ?? 0)) + (encoding.files.length - 1) * LOG_ODDS.variant;
      if (judgeInk(reading, specimens) > tolerance) return [];
      const { odd, signed, all } = judgeWords(reading, words);
      const enough = named || signed >= wordsNeeded;
      return enough && odd <= tolerance * all + Number(named) ? [reading] : [];
    });
    return readings.sort((a, b) => b.score - a.score).slice(0, 1);
  });
}
