// The glyphs of a PDF's font as pictures.
import type { Survey } from "../survey/types.ts";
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

/** Those of one font's glyphs that have ink, with the font's slant taken out. */
export function subjectsOf({ glyphs }: Survey, ids: readonly number[], rises?: Float32Array): Subject[] {
  const inked = ids.flatMap((glyph) => {
    const { outline, count, width } = glyphs[glyph];
    return outline?.length ? [{ glyph, outline, count, width }] : [];
  });
  // A few glyphs cannot tell a slanted font from slanted shapes.
  const slant = inked.length < 6 ? 0 : slantOf(inked.slice(0, 100).map(({ outline }) => outline));
  return inked.map(({ glyph, outline, count, width }) => ({
    ...lookOf([polygonsOf(outline, slant, 0, rises?.[glyph])], width),
    glyph,
    count,
  }));
}
