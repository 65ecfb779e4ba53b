import type { PageLayout } from "../words/page-layout.ts";
import { sizeOf } from "../words/placement.ts";
import type { Annotation, WordTable } from "./word-table.ts";

function annotationOf({ starts, spans, joiners, placement }: PageLayout, word: number): Annotation | undefined {
  let found: Annotation["joiners"];
  for (let at = starts[word] + 1; joiners.size > 0 && at < starts[word + 1]; at++) {
    const blank = joiners.get(at);
    if (blank === undefined) continue;
    found ??= [];
    found.push({ at: at - starts[word], glyph: placement.content.glyph[blank] });
  }
  return found || spans.has(word) ? { spans: spans.get(word), joiners: found } : undefined;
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
  const { order, starts } = layout;
  const { glyph } = layout.placement.content;
  const ids = new Int32Array(starts.length - 1);
  const plain = layout.spans.size === 0 && layout.joiners.size === 0;
  for (let word = 0; word < ids.length; word++) {
    const id = table.intern(
      glyph,
      order,
      starts[word],
      starts[word + 1],
      plain ? undefined : annotationOf(layout, word),
    );
    if (table.counts[id]++ === 0) describe(table, id, layout, word);
    ids[word] = id;
  }
  return ids;
}
