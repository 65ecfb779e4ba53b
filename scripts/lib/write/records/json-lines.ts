// Records as lines of JSON.

import type { SpanRecord, StreamEvent } from "./types.ts";

const json = (value: unknown): string => JSON.stringify(value);

/** One string, where `+` would leave a tree of pieces to be walked at each use. */
const flat = (...pieces: string[]): string => pieces.join("");

/**
 * What `JSON.stringify` gives, in a third of its time: spans are three quarters of all records, and mostly constant.
 * Ids, hashes and the names of kinds need no escapes.
 */
function spanWriter(): (span: SpanRecord & Partial<StreamEvent>) => string {
  // Every span of a page has the same lists of routes and of reasons, and those of one style share their font and paint.
  const [routes, fonts] = [new Map<readonly string[], string>(), new Map<object, string>()];
  const paints = new Map<object, string>();
  let opening: string | undefined;
  return (span) => {
    const { provenance, span_id, source, confidence, bbox, font, paint, reconciled_block_id: block } = span;
    if (!opening) {
      const names = `"document_id":${json(span.document_id)},"source_id":${json(span.source_id)}`;
      opening = flat(
        `{"schema_name":"span","schema_version":"${span.schema_version}","record_type":"span",${names},`,
        `"provenance":{${names},"input_sha256":"${provenance.input_sha256}","artifact_id":"`,
      );
    }
    const route = routes.getOrInsertComputed(provenance.route_trace_ids, (ids) =>
      flat(
        `"],"chunk_ids":[],"route_trace_ids":${json(ids)}`,
        `,"route_reasons":${json(provenance.route_reasons)}},"span_id":"`,
      ),
    );
    const painted = paints.getOrInsertComputed(paint, () =>
      flat(`,"paint":${json(paint)},"content_scope":${json(span.content_scope)}`, `,"text_view":{"text_view_id":"`),
    );
    const box = `","page_index":${span.page_index},"bbox":${json(bbox)}`;
    const kind = `"${source}","confidence":${confidence}`;
    const event = span.event_type
      ? `,"event_type":"span","event_index":${span.event_index},"sequence_scope":"page"}`
      : "}";
    return (
      `${opening}${span_id}${box},"source_kind":${kind},"span_ids":["${span_id}"],"block_ids":["${block}${route}${span_id}${box}` +
      `,"text":${json(span.text)},"source":${kind},"font":${fonts.getOrInsertComputed(font, json)},"mcid":${json(span.mcid)}` +
      `,"reconciled_block_id":"${block}","line_id":${span.line_id}${painted}${span_id}:text","kind":"reconciled_span","offset_unit":"utf8_byte","range_convention":"half_open","normalization":"none","text_sha256":"` +
      `${span.text_view.text_sha256}"},"glyph_geometry":${span.glyph_geometry.length > 0 ? json(span.glyph_geometry) : "[]"}${event}`
    );
  };
}

/** The writer spells a span's box once for both its places. */
function isSpan(record: object): record is SpanRecord & Partial<StreamEvent> {
  const { record_type, bbox, provenance } = record as SpanRecord;
  return record_type === "span" && bbox === provenance.bbox;
}

/** Records of one document, in UTF-8. Each line is encoded by itself, since one wide character would widen the whole text. */
export function jsonLines(records: readonly object[]): Buffer {
  const spanJson = spanWriter();
  const lines = records.map((record) => (isSpan(record) ? spanJson(record) : json(record)));
  // Only the bytes that are written are ever touched.
  const bytes = Buffer.allocUnsafe(lines.reduce((sum, line) => sum + 3 * line.length + 1, 0));
  let length = 0;
  for (const line of lines) {
    length += bytes.write(line, length);
    bytes[length++] = 0x0a;
  }
  return bytes.subarray(0, length);
}
