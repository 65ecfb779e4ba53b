// A page's records as blocks, lines and words in display space, which hOCR and ALTO are written from.

import { type Box, transformBox, union } from "../../../base/geometry/box.ts";
import type { Artifacts, BlockRecord, PageGeometry, SpanRecord } from "../types.ts";

/** A format that is written page by page. `page` needs the spans' glyph geometry. */
export interface PagedFormat {
  start: string;
  page(artifacts: Artifacts): string;
  end: string;
}

export interface ShownWord {
  text: string;
  box: Box;
  confidence: number;
}

export interface ShownPage {
  index: number;
  width: number;
  height: number;
  blocks: { record: BlockRecord; box: Box; lines: { box: Box; words: ShownWord[] }[] }[];
}

export function displayOf({ route_traces: [trace] }: Artifacts): PageGeometry["display"] {
  return (trace.page_geometry as PageGeometry).display;
}

/** Where the glyphs' boxes leave out a byte, there is a space. */
function wordsOf({ text, bbox, confidence, glyph_geometry }: SpanRecord): ShownWord[] {
  if (glyph_geometry.length === 0) return [{ text, box: bbox, confidence }];
  const bytes = Buffer.from(text);
  const words: ShownWord[] = [];
  for (let start = 0, end = 1; start < glyph_geometry.length; start = end++) {
    while (glyph_geometry[end]?.text_start_byte === glyph_geometry[end - 1].text_end_byte) end++;
    const own = bytes.toString("utf8", glyph_geometry[start].text_start_byte, glyph_geometry[end - 1].text_end_byte);
    words.push({ text: own, box: union(glyph_geometry.slice(start, end).map((glyph) => glyph.bbox)), confidence });
  }
  return words;
}

export function shownPage(artifacts: Artifacts): ShownPage {
  const { width, height, pdf_to_display } = displayOf(artifacts);
  const lines = new Map(artifacts.blocks.map((block) => [block.block_id, [] as ShownWord[][]]));
  for (const span of artifacts.spans) {
    const own = lines.get(span.reconciled_block_id);
    if (!own || span.source === "formula") continue;
    own[span.line_id] = (own[span.line_id] ?? []).concat(
      wordsOf(span).map((word) => ({ ...word, box: transformBox(pdf_to_display, word.box) })),
    );
  }
  const blocks = artifacts.blocks.map((record) => ({
    record,
    box: transformBox(pdf_to_display, record.bbox),
    lines: (lines.get(record.block_id) ?? []).map((words) => ({ box: union(words.map((word) => word.box)), words })),
  }));
  return { index: artifacts.route_traces[0].page_index, width, height, blocks };
}
