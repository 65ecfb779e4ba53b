// Recognises the encoding of an Indic or Tibetan legacy font by its glyphs and its words. Its name is only a hint.

import { wordsWith } from "../../read/survey/packed-words.ts";
import type { Survey, SurveyFont } from "../../read/survey/types.ts";
import { COMPLEX_SCRIPT, IDEOGRAPHIC } from "../../unicode/characters.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { isMark } from "../../unicode/scripts.ts";
import { numberings } from "./codes.ts";
import { ENCODINGS, type Encoding, isNamed } from "./encodings.ts";
import { assume, type Hypothesis, type InkedGlyph, inkedGlyph, keysOf } from "./hypothesis.ts";
import { distanceFromRoman, fitsIndic, MARK_ADVANCE } from "./ink.ts";

/** How many of the commonest glyphs are compared with the Latin letters that they claim to be. */
const PROBES = 12;
const FAR_FROM_ROMAN = 0.27;
const WORDS_JUDGED = 300;
/** The shares of glyphs and of words that may go against an encoding: real fonts have variants, and typists slip. */
const TOLERANCE = { named: 0.3, unnamed: 0.12 };
/** A font whose name says nothing needs this many well-formed words with a vowel sign, since only those test a table. */
const WORDS_WITH_SIGNS = 10;
const LOG_ODDS = { name: 12, fit: 0.3, misfit: -3, missing: -2, oddWord: -2, sequence: 1.5, twin: 4, variant: -1 };
/** Legal but rare: a digit or a sign of punctuation between letters, or a last half form. */
const ODD = /[\p{L}\p{M}][\p{Nd}?!;,()%+=]+\p{L}|[\p{L}\p{M}]\p{Nd}|[a-z][\u0900-\u0FFF]|[\u0900-\u0FFF][a-z]/iu;
const HALF_FORM = /^\p{L}.*[्্]$/u;

/** A font that claims any such character is in Unicode, whatever its name says. */
export function claimsComplexScript({ glyphs }: Survey, ids: readonly number[]): boolean {
  const claimed = ids.map((id) => glyphs[id].claims[0]?.text).join("");
  return [COMPLEX_SCRIPT, IDEOGRAPHIC, /[\p{sc=Hangul}\p{sc=Georgian}\p{sc=Ethiopic}]/u].some((each) =>
    each.test(claimed),
  );
}

/** The quick test that every font gets: do its commonest glyphs look like the Latin that they claim to be? */
export function isSuspect(survey: Survey, ids: readonly number[]): boolean {
  const claimOf = (id: number): string => survey.glyphs[id].claims[0]?.text ?? "";
  if (ids.some((id) => survey.glyphs[id].width < MARK_ADVANCE && /^[\p{L}\d]/u.test(claimOf(id)))) return true;
  const commonest = ids.toSorted((a, b) => survey.glyphs[b].count - survey.glyphs[a].count).slice(0, PROBES);
  const strange = commonest.filter((id) => {
    if (/^$|\p{Co}/u.test(claimOf(id))) return true;
    const { ink } = inkedGlyph(survey, id);
    return ink && (distanceFromRoman(claimOf(id), ink) ?? 0) > FAR_FROM_ROMAN;
  });
  return strange.length >= Math.max(1, commonest.length / 5);
}

/** A Latin font that has lost its claims gives well-formed syllables in some encodings, but its codes still draw their own letters. */
function drawsRoman({ glyphs }: Survey, inked: readonly InkedGlyph[], codes: readonly (number | undefined)[]): boolean {
  const commonest = [...inked.entries()].sort(([, a], [, b]) => glyphs[b.id].count - glyphs[a.id].count);
  const probes = commonest.slice(0, PROBES);
  const roman = probes.filter(([at, { ink }]) => {
    const distance = ink && distanceFromRoman(String.fromCharCode(codes[at] ?? 0), ink);
    return distance !== undefined && distance <= FAR_FROM_ROMAN;
  });
  return roman.length > 0.8 * probes.length;
}

/** The commonest words that lie wholly in the font. */
function wordsOf({ glyphs, packedWords }: Survey, font: number): number[][] {
  const isOwn = Uint8Array.from(glyphs, (glyph) => Number(glyph.font === font));
  return [...wordsWith(packedWords, isOwn)]
    .filter(([, ids]) => ids.length > 1 && ids.every((id) => isOwn[id]))
    .sort(([a], [b]) => packedWords.counts[b] - packedWords.counts[a])
    .slice(0, WORDS_JUDGED)
    .map(([, ids]) => ids);
}

/**
 * Scores the hypothesis by the ink of its glyphs, and gives the share of them that go against it. Each counts by the root of
 * its times drawn, since more pages bring ever rarer codes that no table has.
 */
export function judgeInk(hypothesis: Hypothesis, inked: readonly InkedGlyph[]): number {
  const missing = new Set<number>();
  const byShape = new Map<number, string | undefined>();
  for (const { id, shape, ink } of inked) {
    const text = hypothesis.texts.get(id);
    // Where a font has one outline at two codes, they mean the same.
    if (shape !== 0 && text && byShape.get(shape) === text) hypothesis.score += LOG_ODDS.twin;
    byShape.set(shape, text);
    const fits = text !== undefined && ink ? fitsIndic(text, ink) : undefined;
    if (text === undefined && !hypothesis.sequences.some(({ glyphs }) => glyphs.includes(id))) missing.add(id);
    else if (fits === false) hypothesis.misfits.add(id);
    else if (fits) hypothesis.score += LOG_ODDS.fit;
  }
  hypothesis.score += missing.size * LOG_ODDS.missing + hypothesis.misfits.size * LOG_ODDS.misfit;
  const weight = (some: readonly InkedGlyph[]): number => some.reduce((sum, { count }) => sum + Math.sqrt(count), 0);
  return weight(inked.filter(({ id }) => missing.has(id) || hypothesis.misfits.has(id))) / weight(inked);
}

/** Scores the hypothesis by the grammar of its words. Tibetan, which has no spaces, is judged syllable by syllable. */
function judgeWords(hypothesis: Hypothesis, words: readonly number[][]): { odd: number; signed: number; all: number } {
  const tally = { odd: 0, signed: 0, all: 0 };
  for (const word of words) {
    const pieces = keysOf(word, hypothesis).map(({ text }) => text);
    // Codes seldom come in the order of a key of several by chance.
    if (pieces.length < word.length) hypothesis.score += LOG_ODDS.sequence;
    if (HALF_FORM.test(pieces.at(-1) ?? "")) tally.odd++;
    for (const text of readWord(pieces).split(/(?<=་)/)) {
      if (!/[\u0900-\u0FFF]/.test(text)) continue;
      tally.all++;
      if (faults(text) > 0 || ODD.test(text)) tally.odd++;
      else if (/\p{M}/u.test(text) && pieces.some(isMark)) tally.signed++;
    }
  }
  hypothesis.score += tally.odd * LOG_ODDS.oddWord;
  return tally;
}

/**
 * The hypotheses of a font that its glyphs and words bear out; none for a font that is not in a shipped encoding.
 * `expected` are the encodings of the document's other fonts, which vouch for a font with too little text of its own.
 */
export function recognise(
  survey: Survey,
  font: SurveyFont,
  inked: readonly InkedGlyph[],
  expected: ReadonlySet<Encoding>,
): Hypothesis[] {
  const codings = numberings(
    font,
    inked.map(({ id }) => survey.glyphs[id]),
  );
  const isRoman = codings.some((codes) => drawsRoman(survey, inked, codes));
  const words = wordsOf(survey, survey.fonts.indexOf(font));
  return ENCODINGS.flatMap((encoding) => {
    const named = isNamed(encoding, font.name);
    const wordsNeeded = expected.has(encoding) ? 1 : WORDS_WITH_SIGNS;
    if (!named && (isRoman || words.length < wordsNeeded)) return [];
    const tolerance = named ? TOLERANCE.named : TOLERANCE.unnamed;
    const hypotheses = codings.flatMap((codes) => {
      const hypothesis = assume(encoding, inked, codes);
      hypothesis.score =
        (named ? LOG_ODDS.name : (encoding.prior ?? 0)) + (encoding.files.length - 1) * LOG_ODDS.variant;
      if (judgeInk(hypothesis, inked) > tolerance) return [];
      const { odd, signed, all } = judgeWords(hypothesis, words);
      const enough = named || signed >= wordsNeeded;
      return enough && odd <= tolerance * all + Number(named) ? [hypothesis] : [];
    });
    return hypotheses.sort((a, b) => b.score - a.score).slice(0, 1);
  });
}
