// Records as lines of JSON.

import { remember } from "../../base/memo.ts";
import type { SpanRecord, StreamEvent } from "./types.ts";

const json = JSON.stringify;

/**
 * What `JSON.stringify` gives, in a third of its time: spans are three quarters of all records, and mostly constant.
 * Ids, hashes and the names of kinds need no escapes.
 */
function spanWriter(): (span: SpanRecord & Partial<StreamEvent>) => string {
  // Every span of a page has the same lists of routes and of reasons.
  const routes = remember((list: readonly string[]) => json(list));
  let names: string | undefined;
  return (span) => {
    const { provenance, span_id, page_index, source, confidence, bbox, font, paint, content_scope: scope } = span;
    names ??= `"document_id":${json(span.document_id)},"source_id":${json(span.source_id)}`;
    const box = `"page_index":${page_index},"bbox":{"x0":${bbox.x0},"y0":${bbox.y0},"x1":${bbox.x1},"y1":${bbox.y1}}`;
    const scopeJson =
      scope &&
      `{"page_index":${page_index},"stream_object_num":${scope.stream_object_num},"stream_generation":${scope.stream_generation},"invocation_index":${scope.invocation_index}}`;
    const event = span.event_type
      ? `,"event_type":"span","event_index":${span.event_index},"sequence_scope":"page"`
      : "";
    return (
      `{"schema_name":"span","schema_version":"${span.schema_version}","record_type":"span",${names},` +
      `"provenance":{${names},"input_sha256":"${provenance.input_sha256}","artifact_id":"${span_id}",${box},` +
      `"source_kind":"${source}","confidence":${confidence},"span_ids":["${span_id}"],"block_ids":["${span.reconciled_block_id}"],` +
      `"chunk_ids":[],"route_trace_ids":${routes(provenance.route_trace_ids)},"route_reasons":${routes(provenance.route_reasons)}},` +
      `"span_id":"${span_id}",${box},"text":${json(span.text)},"source":"${source}","confidence":${confidence},` +
      `"font":{"name":${json(font.name)},"size":${font.size},"bold":${font.bold},"italic":${font.italic}},` +
      `"mcid":${span.mcid},"reconciled_block_id":"${span.reconciled_block_id}","line_id":${span.line_id},` +
      `"paint":{"rendering_mode":${paint.rendering_mode},"paint_state":"${paint.paint_state}","clip_state":"unknown","clip_bbox":null},` +
      `"content_scope":${scopeJson},"text_view":{"text_view_id":"${span_id}:text","kind":"reconciled_span","offset_unit":"utf8_byte",` +
      `"range_convention":"half_open","normalization":"none","text_sha256":"${span.text_view.text_sha256}"},` +
      `"glyph_geometry":${span.glyph_geometry.length > 0 ? json(span.glyph_geometry) : "[]"}${event}}`
    );
  };
}

/** NaN and Infinity, which a degenerate matrix gives, are null in JSON. */
function isFiniteSpan(record: object): record is SpanRecord & Partial<StreamEvent> {
  const { record_type, bbox, font, mcid, paint } = record as SpanRecord;
  return (
    record_type === "span" &&
    Number.isFinite(bbox.x0 + bbox.y0 + bbox.x1 + bbox.y1 + font.size + (mcid ?? 0) + (paint.rendering_mode ?? 0))
  );
}

/** Records of one document, in UTF-8. Each line is encoded by itself, since one wide character would widen the whole text. */
export function jsonLines(records: readonly object[]): Buffer {
  const spanJson = spanWriter();
  const lines = records.map((record) => (isFiniteSpan(record) ? spanJson(record) : json(record)));
  // Only the bytes that are written are ever touched.
  const bytes = Buffer.allocUnsafe(lines.reduce((sum, line) => sum + 3 * line.length + 1, 0));
  let length = 0;
  for (const line of lines) {
    length += bytes.write(line, length);
    bytes[length++] = 0x0a;
  }
  return bytes.subarray(0, length);
}
