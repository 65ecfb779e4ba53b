import { union } from "../../base/geometry/box.ts";
import type { Block, Heading, Line } from "../../structure/page/types.ts";
import { NONE, type PageRecords, summed, textView } from "./envelope.ts";
import type { Formula } from "./formula-program.ts";
import { MappedText } from "./source-map.ts";
import type { SpanMaker } from "./spans.ts";
import type { BlockRecord, Section, SpanRecord } from "./types.ts";

/** Follows the headings through a document. */
export class Sections {
  private open: { id: string; level: number }[] = [];

  /** The section of the next block. */
  enter(id: string, { kind, heading }: Block): Section {
    if (heading)
      this.open =
        heading.signal === "ambiguous"
          ? []
          : [...this.open.filter(({ level }) => level < heading.level), { id, level: heading.level }];
    const ancestry = kind === "header" || kind === "footer" ? [] : this.open.map((section) => section.id);
    const known: Heading | undefined = heading?.signal === "ambiguous" ? undefined : heading;
    return {
      heading_level: known?.level ?? null,
      signal: heading?.signal ?? null,
      section_id: ancestry.at(-1) ?? null,
      parent_section_id: ancestry.at(-2) ?? null,
      ancestry,
    };
  }
}

export interface RecordedBlock {
  block: Block;
  record: BlockRecord;
  spans: Map<Line, SpanRecord[]>;
}

/** Adds a block's record, and those of its spans. */
export function recordBlock(records: PageRecords, block: Block, maker: SpanMaker, sections: Sections): RecordedBlock {
  const block_id = records.registry.nextId("block");
  const mapped = new MappedText("source_span_id");
  const byLine = new Map<Line, SpanRecord[]>();
  const spans: SpanRecord[] = [];
  for (const [index, line] of block.lines.entries()) {
    const own = maker.spansOf(line.words, block_id, index);
    for (const [at, span] of own.entries()) {
      const isLast = at === own.length - 1;
      mapped.add(isLast && line.mended ? span.text.slice(0, -1) : span.text, span.span_id);
      mapped.add(isLast ? line.joint : " ", null);
      spans.push(span);
      records.artifacts.spans.push(span);
    }
    byLine.set(line, own);
  }
  const bbox = union(spans.map((span) => span.bbox));
  const { kind, confidence } = summed(spans);
  const origin = records.origin(
    bbox,
    confidence,
    spans.map((span) => span.span_id),
    [block_id],
  );
  const record: BlockRecord = records.registry.record("block", block_id, kind, origin, {
    block_id,
    page_index: records.page.index,
    kind: block.kind,
    role: block.role ?? null,
    bbox,
    text: mapped.text,
    confidence,
    text_view: textView(block_id, "reconciled_block", mapped.text),
    source_map: mapped.runs,
    section: sections.enter(block_id, block),
  });
  records.artifacts.blocks.push(record);
  return { block, record, spans: byLine };
}

/** Makes a specialist's reading the text of a block, through a span of its own. The printed spans stay, for comparison. */
export function takeFormula(
  records: PageRecords,
  { record, spans }: RecordedBlock,
  { text, confidence }: Formula,
): SpanRecord {
  const [[first]] = spans.values();
  const span_id = records.registry.nextId("span");
  const { bbox, block_id } = record;
  const provenance = {
    ...first.provenance,
    artifact_id: span_id,
    bbox,
    source_kind: "formula" as const,
    confidence,
    span_ids: [span_id],
  };
  const span: SpanRecord = {
    ...first,
    provenance,
    span_id,
    bbox,
    text,
    source: "formula",
    confidence,
    mcid: null,
    content_scope: null,
    text_view: textView(span_id, "reconciled_span", text),
    glyph_geometry: NONE,
  };
  records.artifacts.spans.push(span);
  const mapped = new MappedText("source_span_id");
  mapped.add(text, span_id);
  Object.assign(record, {
    text,
    confidence,
    text_view: textView(block_id, "reconciled_block", text),
    source_map: mapped.runs,
  });
  Object.assign(record.provenance, {
    source_kind: "formula",
    confidence,
    span_ids: [...record.provenance.span_ids, span_id],
  });
  return span;
}
