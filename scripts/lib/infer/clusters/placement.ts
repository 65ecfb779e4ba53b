// Where the glyphs of a run stand on the page.

import { outlineBounds } from "../../base/geometry/outline.ts";
import { memoize, remember } from "../../base/memo.ts";
import type { Placed } from "../../base/raster/bitmap.ts";
import type { Survey } from "../../read/survey/types.ts";

/** In ems: a glyph that advances this much stands on the baseline, and ink this near to other ink touches it. */
const LETTER_ADVANCE = 0.2;
const TOUCHING = 0.02;

const wordsWith = remember(({ words }: Survey) =>
  memoize((glyph: number) => words.filter(({ glyphs }) => glyphs.includes(glyph))),
);

/** The run as it first occurs, on a baseline at 0; undefined if a glyph of it has no outline. */
export function placeRun(survey: Survey, run: readonly number[]): Placed[] | undefined {
  const outlines = run.flatMap((id) => (survey.glyphs[id].outline?.length ? [survey.glyphs[id].outline] : []));
  for (const { glyphs, offsets } of outlines.length === run.length ? wordsWith(survey)(run[0]) : []) {
    const start = glyphs.findIndex((_, first) => run.every((id, at) => glyphs[first + at] === id));
    if (start < 0) continue;
    const letter = glyphs.findIndex((id) => survey.glyphs[id].width > LETTER_ADVANCE);
    const baseline = offsets[2 * Math.max(0, letter) + 1];
    return outlines.map((outline, at) => ({
      outline,
      x: offsets[2 * (start + at)],
      y: offsets[2 * (start + at) + 1] - baseline,
    }));
  }
  return undefined;
}

/** True if a vertical strip of paper parts the run. The pieces of one letter seldom stand so. */
export function standsApart(run: readonly Placed[]): boolean {
  const spans = run.map(({ outline, x }) => [outlineBounds(outline).x0 + x, outlineBounds(outline).x1 + x]);
  spans.sort((a, b) => a[0] - b[0]);
  return spans.some(([left], at) => at > 0 && spans.slice(0, at).every(([, right]) => right + TOUCHING < left));
}
