import { union } from "../../base/geometry/box.ts";
import { type PageRecords, summed, textView } from "./envelope.ts";
import { MappedText } from "./source-map.ts";
import type { BlockRecord, ChunkRecord } from "./types.ts";

const CHUNK_BYTES = 1600;
const SEPARATOR = "\n\n";

/** Whole blocks, as many as fit. A heading goes with what follows it, and starts a chunk once the last is half full. */
function grouped(blocks: readonly BlockRecord[]): BlockRecord[][] {
  const groups: BlockRecord[][] = [];
  const sizes = blocks.map((block) => Buffer.byteLength(block.text) + SEPARATOR.length);
  let size = Infinity;
  for (const [at, block] of blocks.entries()) {
    const isHeading = block.kind === "heading";
    const needed = sizes[at] + (isHeading && blocks[at - 1]?.kind !== "heading" ? (sizes[at + 1] ?? 0) : 0);
    if (size + needed > CHUNK_BYTES + SEPARATOR.length || (isHeading && size > CHUNK_BYTES / 2)) {
      const last = groups.at(-1);
      const isLoneHeading = last?.length === 1 && last[0].kind === "heading" && sizes[at] > CHUNK_BYTES;
      if (!isLoneHeading) {
        groups.push([]);
        size = 0;
      }
    }
    groups[groups.length - 1].push(block);
    size += sizes[at];
  }
  return groups;
}

export function chunksOf(records: PageRecords): ChunkRecord[] {
  return grouped(records.artifacts.blocks).map((blocks) => {
    const chunk_id = records.registry.nextId("chunk");
    const mapped = new MappedText("source_block_id");
    for (const block of blocks) {
      if (mapped.bytes > 0) mapped.add(SEPARATOR, null);
      mapped.add(block.text, block.block_id);
    }
    const source_block_ids = blocks.map((block) => block.block_id);
    const source_span_ids = blocks.flatMap((block) => block.provenance.span_ids);
    const bbox = union(blocks.map((block) => block.bbox));
    const { kind, confidence } = summed(blocks);
    const origin = { ...records.origin(bbox, confidence, source_span_ids, source_block_ids), chunk_ids: [chunk_id] };
    return records.registry.record("rag_chunk", chunk_id, kind, origin, {
      chunk_id,
      content: mapped.text,
      page_start: records.page.index,
      page_end: records.page.index,
      bbox,
      confidence,
      source_block_ids,
      source_span_ids,
      section_ids: [...new Set(blocks.flatMap((block) => block.section.section_id ?? []))],
      text_view: textView(chunk_id, "rag_chunk", mapped.text),
      source_map: mapped.runs,
    });
  });
}
