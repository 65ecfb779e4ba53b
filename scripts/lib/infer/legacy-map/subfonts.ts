// TeX's CJK package cuts a Chinese font into subfonts of 256 glyphs, and the PDF does not say which part each is.
// Three kinds of evidence decide: most characters of a text are common ones, ink grows with strokes, and neighbours form words.

import { flatten } from "../../base/geometry/outline.ts";
import { once } from "../../base/memo.ts";
import type { Survey, SurveyFont, SurveyGlyph } from "../../read/survey/types.ts";
import type { Proposal } from "../types.ts";

/** A character by its subfont's number and its code there. */
type Numbering = (plane: number, code: number) => string;

const GBK_ROW = 190;
const PLANES = 256;
const FEWEST_SUBFONTS = 4;
const LOG_ODDS = { common: 0, lessCommon: -5, rare: -11, word: 3.5, taken: -8 };
/** The length in ems of an ideograph's outline is about `base + perStroke * strokes`. */
const PERIMETER = { base: 3, perStroke: 0.72, deviation: 0.85 };
const MOST_STROKES = 36;
/** Planes that fall this far behind on their own evidence are not tried with their neighbours. */
const SHORTLIST = 12;
/** A numbering is believed if the glyphs score so well on average, and this share of their pairs are words. */
const LEAST_MEAN_SCORE = -0.7;
const LEAST_WORDS = 0.18;
const ROUNDS = 3;
const TRUST = 0.97;

const gbk = once(() => new TextDecoder("gbk"));
const fromGbk = (lead: number, trail: number): string => gbk().decode(Uint8Array.of(lead, trail));

/** UGBK.sfd numbers GBK's two-byte codes in turn, and Unicode.sfd takes the high byte. */
const NUMBERINGS: Numbering[] = [
  (plane, code) => {
    const index = plane * 256 + code;
    const [lead, trail] = [0x81 + Math.floor(index / GBK_ROW), 0x40 + (index % GBK_ROW)];
    return lead < 0xff ? fromGbk(lead, trail < 0x7f ? trail : trail + 1) : "\uFFFD";
  },
  (plane, code) => String.fromCharCode(plane * 256 + code),
];

/** GB 2312 has punctuation in its rows 1 and 3, the common ideographs in rows 16 to 55, and the others after them. */
const commonness = once(() => {
  const odds = new Map<string, number>();
  for (let row = 1; row <= 87; row++) {
    const isCommon = row === 1 || row === 3 || (row >= 16 && row <= 55);
    for (let cell = 1; cell <= 94; cell++) {
      odds.set(fromGbk(0xa0 + row, 0xa0 + cell), isCommon ? LOG_ODDS.common : LOG_ODDS.lessCommon);
    }
  }
  return odds;
});

const byStrokes = once(() => new Intl.Collator("zh-u-co-stroke"));
const segmenter = once(() => new Intl.Segmenter("zh", { granularity: "word" }));

const isWord = (pair: string): boolean => segmenter().segment(pair).containing(0)?.segment === pair;

/** CLDR's stroke order puts the mark U+FDD0, U+2800 + n before the ideographs of n strokes. */
function strokesOf(ideograph: string): number {
  let strokes = 1;
  while (strokes < MOST_STROKES && byStrokes().compare(ideograph, `\uFDD0${String.fromCharCode(0x2801 + strokes)}`) > 0)
    strokes++;
  return strokes;
}

function perimeterOf({ outline }: SurveyGlyph): number {
  let length = 0;
  for (const points of outline ? flatten(outline) : []) {
    for (let at = 0; at < points.length; at += 2) {
      const next = (at + 2) % points.length;
      length += Math.hypot(points[next] - points[at], points[next + 1] - points[at + 1]);
    }
  }
  return length;
}

function judgeCharacter(character: string, perimeter: number): number {
  const odds = /\p{C}|\s/u.test(character) ? undefined : commonness().get(character);
  if (odds === undefined) return LOG_ODDS.rare;
  const isIdeograph = /\p{Ideographic}/u.test(character);
  const expected = isIdeograph ? PERIMETER.base + PERIMETER.perStroke * strokesOf(character) : 1.8;
  return odds - Math.min(6, ((perimeter - expected) / PERIMETER.deviation) ** 2 / 2) + 1;
}

interface Subfont {
  ids: number[];
  /** The likely planes, each with the evidence of the font's own glyphs. */
  planes: { plane: number; score: number }[];
  /** Pairs of glyph ids drawn side by side, one or both in this font. */
  pairs: [number, number][];
}

function shortlist(survey: Survey, ids: readonly number[], numbering: Numbering): Subfont["planes"] {
  const glyphs = ids.map((id) => ({ code: survey.glyphs[id].code, perimeter: perimeterOf(survey.glyphs[id]) }));
  const planes = Array.from({ length: PLANES }, (_, plane) => ({
    plane,
    score: glyphs.reduce((sum, { code, perimeter }) => sum + judgeCharacter(numbering(plane, code), perimeter), 0),
  })).sort((a, b) => b.score - a.score);
  return planes.filter(({ score }) => score > planes[0].score - SHORTLIST);
}

function pairsOf({ words }: Survey, ids: ReadonlySet<number>): [number, number][] {
  const pairs = new Map<string, [number, number]>();
  for (const { glyphs } of words) {
    for (let at = 1; at < glyphs.length; at++) {
      const pair: [number, number] = [glyphs[at - 1], glyphs[at]];
      if (ids.has(pair[0]) && ids.has(pair[1])) pairs.set(pair.join(), pair);
    }
  }
  return [...pairs.values()];
}

/** Iterated conditional modes: chooses each subfont's plane in turn, given the others', and proposes its characters with the probability of its best plane. */
function settle(survey: Survey, subfonts: readonly Subfont[], numbering: Numbering): Proposal[] {
  const owners = new Map(subfonts.flatMap(({ ids }, index) => ids.map((id) => [id, index])));
  const chosen = subfonts.map(({ planes }) => planes[0].plane);
  const probabilities = subfonts.map(() => 0);
  const textOf = (id: number): string => numbering(chosen[owners.get(id) ?? 0], survey.glyphs[id].code);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { planes, pairs }] of subfonts.entries()) {
      const scores = planes.map(({ plane, score }) => {
        chosen[index] = plane;
        const taken = round > 0 && chosen.indexOf(plane) !== chosen.lastIndexOf(plane) ? LOG_ODDS.taken : 0;
        return score + taken + LOG_ODDS.word * pairs.filter(([a, b]) => isWord(textOf(a) + textOf(b))).length;
      });
      const best = Math.max(...scores);
      chosen[index] = planes[scores.indexOf(best)].plane;
      probabilities[index] = 1 / scores.reduce((sum, score) => sum + Math.exp(score - best), 0);
    }
  }
  return [...owners].map(([id, index]) => ({
    glyphs: [id],
    text: textOf(id),
    confidence: TRUST * probabilities[index],
  }));
}

function isSubfont({ glyphs }: Survey, font: SurveyFont): boolean {
  const isUnclaimedSquare = ({ width, claims, outline }: SurveyGlyph): boolean =>
    Math.abs(width - 1) < 0.03 && outline !== undefined && !/[\u2E80-\uFFEF]/.test(claims[0]?.text ?? "");
  return font.codeBytes === 1 && font.glyphs.length > 0 && font.glyphs.every((id) => isUnclaimedSquare(glyphs[id]));
}

/** The characters of every family of subfonts whose glyphs, on the whole, bear out a numbering. */
export function readSubfonts(survey: Survey): Proposal[] {
  const fonts = survey.fonts.filter((font) => isSubfont(survey, font));
  if (fonts.length < FEWEST_SUBFONTS) return [];
  const all = new Set(fonts.flatMap(({ glyphs }) => glyphs));
  const pairs = pairsOf(survey, all);
  for (const numbering of NUMBERINGS) {
    const subfonts = fonts.map(({ glyphs: ids }) => ({
      ids,
      planes: shortlist(survey, ids, numbering),
      pairs: pairs.filter((pair) => pair.some((id) => ids.includes(id))),
    }));
    const score = subfonts.reduce((sum, { planes }) => sum + planes[0].score, 0);
    if (score < LEAST_MEAN_SCORE * all.size) continue;
    const proposals = settle(survey, subfonts, numbering);
    const texts = new Map(proposals.map(({ glyphs, text }) => [glyphs[0], text]));
    const words = pairs.filter(([a, b]) => isWord(`${texts.get(a)}${texts.get(b)}`)).length;
    if (words >= Math.max(fonts.length / 2, LEAST_WORDS * pairs.length)) return proposals;
  }
  return [];
}
