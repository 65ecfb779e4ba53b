// Where the glyphs of a run stand on the page.

import { outlineBounds } from "../../base/geometry/outline.ts";
import { remember } from "../../base/memo.ts";
import type { Placed } from "../../base/raster/bitmap.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";

/** In ems: a glyph that advances this much stands on the baseline, and ink this near to other ink touches it. */
const LETTER_ADVANCE = 0.2;
const TOUCHING = 0.02;

/** By glyph id, the words that hold it and its place in each, in turn. */
const placesIn = remember(({ glyphs, words }: Survey) => {
  const places = glyphs.map((): number[] => []);
  for (let word = 0; word < words.length; word++) {
    const ids = words[word].glyphs;
    for (let at = 0; at < ids.length; at++) places[ids[at]].push(word, at);
  }
  return places;
});

function firstOccurrence(survey: Survey, run: readonly number[]): [word: SurveyWord, start: number] | undefined {
  const all = placesIn(survey);
  const rarest = run.reduce((best, id, at) => (all[id].length < all[run[best]].length ? at : best), 0);
  const places = all[run[rarest]];
  for (let place = 0; place < places.length; place += 2) {
    const word = survey.words[places[place]];
    const start = places[place + 1] - rarest;
    if (start >= 0 && run.every((id, at) => word.glyphs[start + at] === id)) return [word, start];
  }
  return undefined;
}

/** The run as it first occurs, on a baseline at 0; undefined if a glyph of it has no outline. */
export function placeRun(survey: Survey, run: readonly number[]): Placed[] | undefined {
  const outlines = run.flatMap((id) => (survey.glyphs[id].outline?.length ? [survey.glyphs[id].outline] : []));
  const found = outlines.length === run.length && firstOccurrence(survey, run);
  if (!found) return undefined;
  const [{ glyphs, offsets }, start] = found;
  const letter = glyphs.findIndex((id) => survey.glyphs[id].width > LETTER_ADVANCE);
  const baseline = offsets[2 * Math.max(0, letter) + 1];
  return outlines.map((outline, at) => ({
    outline,
    x: offsets[2 * (start + at)],
    y: offsets[2 * (start + at) + 1] - baseline,
  }));
}

const boundsOf = remember(outlineBounds);

/** True if a vertical strip of paper parts the run. The pieces of one letter seldom stand so. */
export function standsApart(run: readonly Placed[]): boolean {
  const spans = run.map(({ outline, x }) => [boundsOf(outline).x0 + x, boundsOf(outline).x1 + x]);
  spans.sort((a, b) => a[0] - b[0]);
  return spans.some(([left], at) => at > 0 && spans.slice(0, at).every(([, right]) => right + TOUCHING < left));
}
