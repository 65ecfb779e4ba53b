// TeX's bitmap fonts become Type 3 fonts with TeX's codes and no names. The ink tells which encoding a font has.

import { flatten, type Outline } from "../../base/geometry/outline.ts";
import type { Survey } from "../../read/survey/types.ts";
import type { Proposal } from "../types.ts";
import { TEX } from "./encodings.ts";
import { assume, type Hypothesis, type InkedGlyph, propose } from "./hypothesis.ts";
import { distanceFromRoman, type Ink } from "./ink.ts";

/** A Type 3 font's em is only estimated, so each hypothesis is tried at these sizes. */
const SCALES = Array.from({ length: 19 }, (_, step) => 0.65 * 1.07 ** step);
/** Distances in ems: what a glyph with no profile is charged, what contradicts a text, and what a hypothesis may average. */
const DISTANCE = { unknown: 0.17, misfit: 0.3, mean: 0.16 };
const LOG_ODDS = { perEm: -22, missing: -9, scale: -4, rank: -0.7 };
/** Ink alone names these glyphs, so a font of very few may be in an encoding that is not shipped. */
const FEWEST_GLYPHS = 4;
const TRUST = { few: 0.6, many: 0.98 };

function judge(hypothesis: Hypothesis, inks: readonly (readonly [number, Ink])[]): number {
  const measure = (scale: number): number[] =>
    inks.map(([id, ink]) => distanceFromRoman(hypothesis.texts.get(id) ?? "", ink, scale) ?? DISTANCE.unknown);
  const total = (distances: number[]): number => distances.reduce((sum, each) => sum + Math.min(each, 0.45), 0);
  const fits = SCALES.map((scale) => {
    const distances = measure(scale);
    return { distances, score: total(distances) * LOG_ODDS.perEm + Math.abs(Math.log(scale)) * LOG_ODDS.scale };
  });
  const { distances, score } = fits.reduce((best, fit) => (fit.score > best.score ? fit : best));
  for (const [at, [id]] of inks.entries()) if (distances[at] > DISTANCE.misfit) hypothesis.misfits.add(id);
  hypothesis.score += score + (inks.length - hypothesis.texts.size) * LOG_ODDS.missing;
  return total(distances) / inks.length;
}

/** An outline traced from pixels has only level and upright edges. */
function isTraced(outline: Outline | undefined): boolean {
  const isStraight = (points: number[]): boolean =>
    points.every((x, at) => at % 2 === 1 || at === 0 || x === points[at - 2] || points[at + 1] === points[at - 1]);
  return outline !== undefined && flatten(outline).every(isStraight);
}

/** True for a bitmap font whose ToUnicode says no more than its codes, which is all that dvips, pdfTeX and Ghostscript know. */
export function mayBeTex({ glyphs }: Survey, ids: readonly number[]): boolean {
  return ids.every((id) => {
    const { code, claims, outline } = glyphs[id];
    const stated = claims.find(({ source }) => source === "to-unicode")?.text;
    return (stated === undefined || stated === String.fromCharCode(code)) && isTraced(outline);
  });
}

export function readTex(survey: Survey, inked: readonly InkedGlyph[]): Proposal[] {
  const inks = inked.flatMap(({ id, ink }) => (ink ? [[id, ink] as const] : []));
  const codes = inked.map(({ id }) => survey.glyphs[id].code);
  const hypotheses = TEX.flatMap((encoding, rank) => {
    const hypothesis = assume(encoding, inked, codes);
    hypothesis.score = rank * LOG_ODDS.rank;
    const mean = judge(hypothesis, inks);
    const against = hypothesis.misfits.size + inked.length - hypothesis.texts.size;
    return mean <= DISTANCE.mean && against <= inked.length / 8 ? [hypothesis] : [];
  });
  return propose(hypotheses, inked, inked.length < FEWEST_GLYPHS ? TRUST.few : TRUST.many);
}
