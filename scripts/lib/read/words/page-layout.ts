import type { GlyphTable } from "../content/glyph-table.ts";
import type { PageContent } from "../content/types.ts";
import type { TextSpan } from "./actual-text.ts";
import { findSpans } from "./actual-text.ts";
import { findFragments } from "./fragments.ts";
import { packRuns, type WordRun } from "./lines.ts";
import { type Placement, place } from "./placement.ts";
import { joinFragments } from "./segments.ts";
import { WordCutter } from "./words.ts";

/** A page's words and lines. They come from geometry alone, so no change of a map moves them. */
export interface PageLayout {
  placement: Placement;
  /** Glyph indices, word after word; word `n` is `order[starts[n]]` up to `order[starts[n + 1]]`. */
  order: Int32Array;
  starts: number[];
  /** See `packRuns`. */
  lines: Float32Array;
  /** By position in `order`, the blank glyph that stands for a joiner before it. */
  joiners: Map<number, number>;
  /** By word. */
  spans: Map<number, TextSpan[]>;
}

export function layOut(content: PageContent, table: GlyphTable): PageLayout {
  const placement = place(content, table);
  const cutter = new WordCutter(placement);
  const { order, starts, joiners } = cutter;
  const runs: WordRun[] = [];
  for (const segment of joinFragments(placement, findFragments(placement))) {
    const firstWord = starts.length;
    cutter.add(segment);
    const { u0, u1, baseline, size, angle, first } = segment;
    if (starts.length > firstWord)
      runs.push({ u0, u1, baseline, size, angle, first, firstWord, endWord: starts.length });
  }
  starts.push(cutter.length);
  return { placement, order, starts, lines: packRuns(runs), joiners, spans: findSpans(content.marks, order, starts) };
}
