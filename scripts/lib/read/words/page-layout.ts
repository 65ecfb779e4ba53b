import type { GlyphTable } from "../content/glyph-table.ts";
import type { PageContent } from "../content/types.ts";
import { findSpans, type TextSpan } from "./actual-text.ts";
import { turnColumns } from "./columns.ts";
import { findFragments } from "./fragments.ts";
import { GapFinder } from "./gaps.ts";
import { findSpacers, fitToInk } from "./ink.ts";
import { packRuns, type WordRun } from "./lines.ts";
import { type Placement, place } from "./placement.ts";
import { joinFragments } from "./segments.ts";
import { learnSpacing } from "./spacing.ts";
import { findStrings } from "./strings.ts";
import { removeTracking } from "./tracking.ts";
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
  /** The positions in `order` that follow a gap which may or may not be a space. */
  doubts: Set<number>;
  /** By word. */
  spans: Map<number, TextSpan[]>;
}

export function layOut(content: PageContent, table: GlyphTable): PageLayout {
  const placement = place(content, table);
  findStrings(placement);
  turnColumns(placement);
  fitToInk(placement);
  const segments = joinFragments(placement, findFragments(placement));
  const finder = new GapFinder(placement, findSpacers(placement));
  const { order } = finder;
  const gapped = segments.map((segment) => finder.add(segment));
  removeTracking(placement, order, gapped);
  const cutter = new WordCutter(placement, order, learnSpacing(placement, finder, gapped), finder.spaces);
  const { starts, joiners, doubts } = cutter;
  const runs: WordRun[] = [];
  segments.forEach(({ u0, u1, baseline, size, angle, first }, index) => {
    if (gapped[index].start === gapped[index].end) return;
    const firstWord = starts.length;
    cutter.add(gapped[index]);
    runs.push({ u0, u1, baseline, size, angle, first, firstWord, endWord: starts.length });
  });
  starts.push(finder.length);
  const spans = findSpans(placement, order, starts);
  return { placement, order, starts, lines: packRuns(runs), joiners, doubts, spans };
}
