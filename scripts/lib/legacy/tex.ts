// TeX's bitmap fonts become Type 3 fonts with TeX's codes and no names. The ink tells which encoding a font has.
import type { Survey } from "../survey/types.ts";
import { TEX } from "./encodings.ts";
import { distanceFromRoman, type Ink } from "./ink.ts";
import { type Reading, read, type Specimen } from "./reading.ts";

/** A Type 3 font's em is only estimated, so each reading is tried at these sizes. */
const SCALES = Array.from({ length: 19 }, (_, step) => 0.65 * 1.07 ** step);
/** Distances in ems: what a glyph with no profile is charged, what contradicts a text, and what a reading may average. */
const DISTANCE = { unknown: 0.17, misfit: 0.3, mean: 0.16 };
const LOG_ODDS = { perEm: -22, missing: -9, scale: -4, rank: -0.7 };
const LETTERS = /^\p{L}+$/u;

function judge(reading: Reading, inks: readonly (readonly [number, Ink])[]): number {
  const measure = (scale: number): number[] =>
    inks.map(([id, ink]) => distanceFromRoman(reading.texts.get(id) ?? "", ink, scale) ?? DISTANCE.unknown);
  const total = (distances: number[]): number => distances.reduce((sum, each) => sum + Math.min(each, 0.45), 0);
  const fits = SCALES.map((scale) => {
    const distances = measure(scale);
    return { distances, score: total(distances) * LOG_ODDS.perEm + Math.abs(Math.log(scale)) * LOG_ODDS.scale };
  });
  const { distances, score } = fits.reduce((best, fit) => (fit.score > best.score ? fit : best));
  for (const [at, [id]] of inks.entries()) if (distances[at] > DISTANCE.misfit) reading.misfits.add(id);
  reading.score += score + (inks.length - reading.texts.size) * LOG_ODDS.missing;
  return total(distances) / inks.length;
}

/** True if no claim says more than the code does, which is all that dvips, pdfTeX and Ghostscript know of a bitmap font. */
export function mayBeTex({ glyphs }: Survey, ids: readonly number[]): boolean {
  return ids.every((id) => {
    const { code, claims } = glyphs[id];
    return claims.length === 0 || claims[0].text === String.fromCharCode(code) || !LETTERS.test(claims[0].text);
  });
}

export function recogniseTex(survey: Survey, specimens: readonly Specimen[]): Reading[] {
  const inks = specimens.flatMap(({ id, ink }) => (ink ? [[id, ink] as const] : []));
  const codes = specimens.map(({ id }) => survey.glyphs[id].code);
  return TEX.flatMap((encoding, rank) => {
    const reading = read(encoding, specimens, codes);
    reading.score = rank * LOG_ODDS.rank;
    const mean = judge(reading, inks);
    const against = reading.misfits.size + specimens.length - reading.texts.size;
    return mean <= DISTANCE.mean && against <= specimens.length / 8 ? [reading] : [];
  });
}
