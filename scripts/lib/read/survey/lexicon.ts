import type { PageLayout } from "../words/page-layout.ts";
import { sizeOf } from "../words/placement.ts";
import type { Annotation, WordTable } from "./word-table.ts";

/** By word, what sets it apart from another of the same glyphs. Few words have anything. */
function annotationsOf({ starts, spans, joiners, doubts, placement }: PageLayout): Map<number, Annotation> {
  const found = new Map<number, Annotation>();
  const annotationOf = (word: number): Annotation =>
    found.getOrInsert(word, { spans: undefined, joiners: undefined, doubts: undefined });
  for (const [word, own] of spans) annotationOf(word).spans = own;
  // Both kinds of position rise.
  let word = 0;
  for (const [at, blank] of joiners) {
    while (starts[word + 1] <= at) word++;
    const annotation = annotationOf(word);
    annotation.joiners = [
      ...(annotation.joiners ?? []),
      { at: at - starts[word], glyph: placement.content.glyph[blank] },
    ];
  }
  word = 0;
  for (const at of doubts) {
    while (starts[word + 1] <= at) word++;
    const annotation = annotationOf(word);
    annotation.doubts = [...(annotation.doubts ?? []), at - starts[word]];
  }
  return found;
}

/** Notes where a new word first occurs, and how its glyphs lie. */
function describe(table: WordTable, id: number, { placement, order, starts }: PageLayout, word: number): void {
  const { content, u, v } = placement;
  const first = order[starts[word]];
  const scale = 1000 / (sizeOf(placement, first) || 1);
  for (let at = starts[word], to = 2 * table.starts[id]; at < starts[word + 1]; at++) {
    table.offsets[to++] = Math.round((u[order[at]] - u[first]) * scale) / 1000;
    table.offsets[to++] = Math.round((v[first] - v[order[at]]) * scale) / 1000;
  }
  table.pages[id] = content.page.index;
}

/** Counts a page's words in the table of distinct words, and returns their ids. */
export function countWords(table: WordTable, layout: PageLayout): Int32Array {
  const { order, starts, spans, joiners, doubts } = layout;
  const { glyph } = layout.placement.content;
  const ids = new Int32Array(starts.length - 1);
  const annotations = spans.size + joiners.size + doubts.size > 0 ? annotationsOf(layout) : undefined;
  for (let word = 0; word < ids.length; word++) {
    const id = table.intern(glyph, order, starts[word], starts[word + 1], annotations?.get(word));
    if (table.counts[id]++ === 0) describe(table, id, layout, word);
    ids[word] = id;
  }
  return ids;
}
