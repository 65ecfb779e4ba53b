// Sambhota's Dedris spreads Tibetan over some thirty fonts. Where their names are gone, the font of plain letters is
// known by its tsek, and each of the others by comparing the heads of its stacks with those letters.

import type { Outline } from "../../base/geometry/outline.ts";
import { rasterise } from "../../base/raster/bitmap.ts";
import type { Survey, SurveyFont } from "../../read/survey/types.ts";
import type { Proposal } from "../types.ts";
import { numberings } from "./codes.ts";
import { DEDRIS, type Encoding, isNamed } from "./encodings.ts";
import { assume, type Hypothesis, type InkedGlyph, propose } from "./hypothesis.ts";
import type { Ink } from "./ink.ts";
import { judgeInk } from "./recognise.ts";

const [, , LETTERS] = DEDRIS;
/** The part of a stack, in ems, that its top letter fills. */
const HEAD = { x0: -0.05, y0: -0.14, x1: 0.5, y1: 0.15 };
const PIXELS_PER_EM = 24;
const FEWEST_LETTERS = 12;
/** A font of fewer stacks than this may well be another of the family, so its glyphs stay in doubt. */
const FEWEST_STACKS = 8;
const GUESS = 0.8;
const LOG_ODDS = { head: -14, foot: 2.5, rank: -0.25, longVowel: -2 };
/** The `difference` of two heads that is as likely for the same letter as for another. */
const NEUTRAL = 0.4;

function readAs(encoding: Encoding, survey: Survey, font: SurveyFont, inked: readonly InkedGlyph[]): Hypothesis {
  const glyphs = inked.map(({ id }) => survey.glyphs[id]);
  const hypotheses = numberings(font, glyphs).map((codes) => assume(encoding, inked, codes));
  for (const hypothesis of hypotheses) judgeInk(hypothesis, inked);
  return hypotheses.reduce((best, hypothesis) => (hypothesis.score > best.score ? hypothesis : best));
}

export function namedDedris(survey: Survey, font: SurveyFont, inked: readonly InkedGlyph[]): Hypothesis[] | undefined {
  const encoding = DEDRIS.find((each) => isNamed(each, font.name));
  return encoding && [readAs(encoding, survey, font, inked)];
}

/** Dedris hangs its letters from the baseline, and stands its vowel signs on it. */
function hangs(ink: Ink | undefined): boolean {
  return ink !== undefined && ink.y1 < 0.45 && (ink.y0 < -0.3 || ink.advance < 0.15);
}

function pictureOf(outline: Outline | undefined): number[] {
  const { pixels } = rasterise(outline ? [{ outline, x: 0, y: 0 }] : [], PIXELS_PER_EM, 0, HEAD);
  return Array.from(pixels, (pixel) => 255 - pixel);
}

/** From 0 for equal pictures to 1 for those that share no ink. */
function difference(a: readonly number[], b: readonly number[]): number {
  let [apart, all] = [0, 1];
  for (const [at, ink] of a.entries()) {
    apart += Math.abs(ink - b[at]);
    all += ink + b[at];
  }
  return apart / all;
}

/** The sign u curls out beyond the letter's advance; other feet stay within it. */
function hasCurl({ advance, x1 }: Ink): boolean {
  return x1 >= advance - 0.01;
}

function judgeStacks(
  hypothesis: Hypothesis,
  survey: Survey,
  inked: readonly InkedGlyph[],
  heads: Map<string, number[]>,
): void {
  for (const { id, ink } of inked) {
    const text = hypothesis.texts.get(id);
    if (!text || !ink || !/^\p{L}/u.test(text)) continue;
    const head = heads.get(text[0]);
    if (head) hypothesis.score += (difference(head, pictureOf(survey.glyphs[id].outline)) - NEUTRAL) * LOG_ODDS.head;
    if (hasCurl(ink) !== /[ུྱ]$/.test(text)) hypothesis.score -= LOG_ODDS.foot;
  }
}

function isFontOfLetters(survey: Survey, hypothesis: Hypothesis, inked: readonly InkedGlyph[]): boolean {
  const commonest = inked.reduce((a, b) => (survey.glyphs[b.id].count > survey.glyphs[a.id].count ? b : a));
  const enough = hypothesis.texts.size >= Math.max(FEWEST_LETTERS, 0.9 * inked.length);
  return enough && hypothesis.texts.get(commonest.id) === "་" && hypothesis.misfits.size === 0;
}

/** Reads the fonts that make up a nameless Dedris, provided that the font of letters is among them. */
export function unnamedDedris(survey: Survey, fonts: ReadonlyMap<SurveyFont, InkedGlyph[]>): Proposal[] {
  const proposals: Proposal[] = [];
  const others = new Map([...fonts].filter(([, inked]) => inked.every(({ ink }) => hangs(ink))));
  const heads = new Map<string, number[]>();
  for (const [font, inked] of others) {
    const hypothesis = readAs(LETTERS, survey, font, inked);
    if (!isFontOfLetters(survey, hypothesis, inked)) continue;
    others.delete(font);
    proposals.push(...propose([hypothesis], inked));
    for (const [id, text] of hypothesis.texts)
      if (text.length === 1) heads.set(text, pictureOf(survey.glyphs[id].outline));
  }
  for (const [font, inked] of heads.size > 0 ? others : []) {
    const hypotheses = DEDRIS.filter((encoding) => encoding !== LETTERS).map((encoding, rank) => {
      const hypothesis = readAs(encoding, survey, font, inked);
      hypothesis.score += rank * LOG_ODDS.rank + (encoding.sign?.includes("ཱ") ? LOG_ODDS.longVowel : 0);
      judgeStacks(hypothesis, survey, inked, heads);
      return hypothesis;
    });
    proposals.push(...propose(hypotheses, inked, inked.length < FEWEST_STACKS ? GUESS : undefined));
  }
  return proposals;
}
