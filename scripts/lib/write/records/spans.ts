// A span is a stretch of one printed line in one style.

import { emptyBox, union } from "../../base/geometry/box.ts";
import { transformPoint } from "../../base/geometry/matrix.ts";
import type { Mark } from "../../read/content/types.ts";
import type { FramedPage } from "../../structure/page/framed-page.ts";
import type { Formula, Look, Word } from "../../structure/page/word.ts";
import { NONE, type PageRecords, rounded, summed, textView } from "./envelope.ts";
import type { GlyphGeometry, SpanRecord } from "./types.ts";
import { SCHEMA_VERSION } from "./version.ts";

/** In ems. */
const WIDE_GAP = 1.5;
const UNPAINTED = [3, 7];

/** What the spans of one look and graphics state share. */
type SpanStyle = Pick<SpanRecord, "source" | "font" | "paint" | "content_scope"> & { look: Look };

export class SpanMaker {
  private readonly records: PageRecords;
  private readonly framed: FramedPage;
  private readonly markOf: (glyph: number) => Mark | undefined;
  private readonly withGeometry: boolean;
  private readonly styles = new Map<number, SpanStyle>();

  constructor(
    records: PageRecords,
    framed: FramedPage,
    markOf: (glyph: number) => Mark | undefined,
    withGeometry: boolean,
  ) {
    this.records = records;
    this.framed = framed;
    this.markOf = markOf;
    this.withGeometry = withGeometry;
  }

  /** One space stands between each span and the next in the line's text. */
  spansOf(words: readonly Word[], blockId: string, lineId: number): SpanRecord[] {
    const spans: SpanRecord[] = [];
    for (let start = 0, end = 1; start < words.length; start = end++) {
      const { formula } = words[start];
      if (formula) {
        const own = this.spansOf(formula.words, blockId, lineId);
        this.recordFormula(formula, own, blockId);
        spans.push(...own);
        continue;
      }
      while (end < words.length && !words[end].formula && this.goesOn(words[end - 1], words[end])) end++;
      spans.push(this.span(words.slice(start, end), blockId, lineId));
    }
    return spans;
  }

  private recordFormula({ latex, display, number }: Formula, spans: readonly SpanRecord[], blockId: string): void {
    const { records } = this;
    const formula_id = records.registry.nextId("formula");
    const bbox = union(spans.map((span) => span.bbox));
    const { kind, confidence } = summed(spans);
    const source_span_ids = spans.map((span) => span.span_id);
    const origin = records.origin(bbox, confidence, source_span_ids, [blockId]);
    records.artifacts.formulas.push(
      records.registry.record("formula", formula_id, kind, origin, {
        formula_id,
        page_index: records.page.index,
        bbox,
        latex,
        display,
        equation_number: number ?? null,
        confidence,
        source_span_ids,
        reconciled_block_ids: Array.of(blockId),
      }),
    );
  }

  private goesOn(before: Word, word: Word): boolean {
    const gap = Math.max(word.x0 - before.x1, before.x0 - word.x1);
    return (
      before.look === word.look && gap < WIDE_GAP * word.size && this.markOf(before.glyph) === this.markOf(word.glyph)
    );
  }

  private span(words: Word[], blockId: string, line_id: number): SpanRecord {
    const { records, framed } = this;
    const { look, glyph } = words[0];
    const { registry, page } = records;
    const box = emptyBox();
    let lowest = 1;
    for (const word of words) {
      framed.shownBox(word, box);
      lowest = Math.min(lowest, word.reading.confidence);
    }
    const text = words.length === 1 ? words[0].text : words.map((word) => word.text).join(" ");
    const { source, font, paint, content_scope } = this.styleOf(look, glyph < 0 ? -1 : framed.content.style[glyph]);
    const span_id = registry.nextId("span");
    const bbox = records.bbox(box);
    const confidence = rounded(lowest, 1000);
    // Spelt out, since three quarters of all records are spans, and `registry.record` copies each field.
    return {
      schema_name: "span",
      schema_version: SCHEMA_VERSION,
      record_type: "span",
      document_id: registry.documentId,
      source_id: registry.sourceId,
      provenance: registry.provenance(span_id, source, records.origin(bbox, confidence, [span_id], [blockId])),
      span_id,
      page_index: page.index,
      bbox,
      text,
      source,
      confidence,
      font,
      mcid: this.markOf(glyph)?.mcid ?? null,
      reconciled_block_id: blockId,
      line_id,
      paint,
      content_scope,
      text_view: textView(span_id, "reconciled_span", text),
      glyph_geometry: this.withGeometry ? this.geometry(words) : NONE,
    };
  }

  /** `index` is that of the graphics state among the page's styles, or -1 for text from OCR. */
  private styleOf(look: Look, index: number): SpanStyle {
    const known = this.styles.get(index);
    if (known?.look === look) return known;
    const { content, reader } = this.framed;
    const drawn = index < 0 ? undefined : content.styles[index];
    const painted = drawn && !UNPAINTED.includes(drawn.renderMode);
    const style: SpanStyle = {
      look,
      source: drawn ? (drawn.renderMode === 3 ? "embedded_ocr" : "native") : "fresh_ocr",
      font: {
        name: reader.glyphs.fonts[look.font]?.baseFont || null,
        size: rounded(drawn?.size ?? look.size),
        bold: look.bold,
        italic: look.italic,
      },
      paint: {
        rendering_mode: drawn?.renderMode ?? null,
        paint_state: drawn ? (painted ? "painting" : "non_painting") : "unknown",
        clip_state: "unknown",
        clip_bbox: null,
      },
      content_scope: drawn
        ? {
            page_index: content.page.index,
            stream_object_num: drawn.source === 0 ? null : content.sources[drawn.source].streams[0].object,
            stream_generation: 0,
            invocation_index: drawn.source,
          }
        : null,
    };
    this.styles.set(index, style);
    return style;
  }

  /** A syllable whose glyphs are drawn out of order is one group, like ActualText: no glyph of it has bytes of its own. */
  private geometry(words: Word[]): GlyphGeometry[] {
    const entries: GlyphGeometry[] = [];
    let at = 0;
    for (const word of words) {
      for (const { text, glyphs, box, replaced } of this.framed.clusters(word)) {
        if (text === "") continue;
        const single = glyphs.length === 1 && !replaced;
        const range = { text_start_byte: at, text_end_byte: at + Buffer.byteLength(text) };
        entries.push({
          ...range,
          bbox: this.records.bbox(box),
          quad: single ? this.quad(glyphs[0]) : null,
          precision: single ? "glyph" : "replacement_group",
        });
        at = range.text_end_byte;
      }
      at++;
    }
    return entries;
  }

  /** From the glyph's lower left corner, anticlockwise as it stands. */
  private quad(index: number): [number, number][] {
    const { content, reader } = this.framed;
    const { font, a, b, c, d } = content.styles[content.style[index]];
    const { ascent, descent, em } = reader.glyphs.fonts[font];
    const width = reader.glyphs.width[content.glyph[index]] / em;
    return [
      [0, descent],
      [width, descent],
      [width, ascent],
      [0, ascent],
    ].map((corner) => {
      const [x, y] = transformPoint(
        this.records.toUser,
        ...transformPoint([a, b, c, d, content.x[index], content.y[index]], corner[0], corner[1]),
      );
      return [rounded(x), rounded(y)];
    });
  }
}
