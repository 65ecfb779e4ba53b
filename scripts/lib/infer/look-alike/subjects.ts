// The glyphs of a PDF's font as pictures.
import type { Outline } from "../../base/geometry/outline.ts";
import { memoize, recentResults, remember } from "../../base/memo.ts";
import type { Survey, SurveyGlyph } from "../../read/survey/types.ts";
import { polygonsOf, slantOf } from "./features.ts";
import { median } from "./statistics.ts";
import { type Look, lookOf } from "./templates.ts";

export interface Subject extends Look {
  glyph: number;
  /** Times drawn. */
  count: number;
}

/** By glyph id, how far above the baseline it is usually put. Shaping moves marks, and some fonts rely on it. */
export function usualRises({ glyphs, words }: Survey): Float32Array {
  const seen = glyphs.map((): number[] => []);
  for (const { glyphs: ids, offsets } of words) {
    if (ids.every((id) => seen[id].length >= 15)) continue;
    const heights = ids.map((_, at) => offsets[2 * at + 1]);
    const baseline = median(
      heights,
      ids.map((id) => 0.01 + Math.abs(glyphs[id].width)),
    );
    for (const [at, id] of ids.entries()) seen[id].push(heights[at] - baseline);
  }
  return Float32Array.from(seen, (rises) => median(rises) || 0);
}

/** By outline and slant. A document may hold a subset of one font for every page. */
const looksIn = remember((_: Survey) => new Map<string, Look>());
export const slantsIn: (survey: Survey) => (font: number) => number = remember(({ fonts, glyphs }: Survey) =>
  memoize((font: number) => fontSlant(fonts[font].glyphs.map((id) => glyphs[id]))),
);

const recentLooks = recentResults<Look>(4096);
const LONGEST_KEPT = 2000;

/**
 * The documents of a corpus share fonts, and what is found for a look stays with it. The key is the very outline, not
 * its hash, so that no result depends on which document came first.
 */
function lookAt(outline: Outline, slant: number): Look {
  const look = (): Look => lookOf([polygonsOf(outline, slant)], 0);
  if (outline.length > LONGEST_KEPT) return look();
  return recentLooks(
    `${slant} ${Buffer.from(outline.buffer, outline.byteOffset, outline.byteLength).toString("latin1")}`,
    look,
  );
}

function fontSlant(glyphs: readonly SurveyGlyph[]): number {
  const sample = glyphs.slice(0, 100).flatMap(({ outline }) => (outline?.length ? [outline] : []));
  // A few glyphs cannot tell a slanted font from slanted shapes.
  return sample.length < 6 ? 0 : slantOf(sample);
}

/** Those of the glyphs that have ink, with their font's slant taken out. */
export function subjectsOf(survey: Survey, ids: readonly number[], rises?: Float32Array): Subject[] {
  const looks = looksIn(survey);
  return ids.flatMap((glyph) => {
    const { font, outline, shape, count, width } = survey.glyphs[glyph];
    if (!outline?.length) return [];
    const slant = slantsIn(survey)(font);
    const look = looks.getOrInsertComputed(`${shape} ${slant}`, () => lookAt(outline, slant));
    const rise = rises?.[glyph] ?? 0;
    return { ...look, bottom: look.bottom + rise, top: look.top + rise, advance: width, glyph, count };
  });
}
