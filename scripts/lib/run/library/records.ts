// The library's way to a PDF's records.

import { noArtifacts } from "../../write/records/envelope.ts";
import { BATCH_ORDER, FamilyHashes } from "../../write/records/jsonl.ts";
import { type Projection, project } from "../../write/records/locate.ts";
import type * as Records from "../../write/records/types.ts";
import { beginExtraction, type RecordOptions } from "./extraction.ts";

export {
  locateSourceRange,
  type Projection,
  projectPromptText,
  type SourceSegment,
} from "../../write/records/locate.ts";
export type {
  BlockRecord,
  ChunkRecord,
  FormFieldRecord,
  FormulaRecord,
  ManifestRecord,
  PdfRecord,
  RouteTraceRecord,
  SpanRecord,
  StreamEvent,
  TableCellRecord,
  TableRecord,
} from "../../write/records/types.ts";

export type { RecordOptions };

export interface PdfDocument extends Projection {
  manifest: Records.ManifestRecord;
  inputSha256: string;
  /** The lines of `artifact-jsonl`, as values. */
  records: Records.PdfRecord[];
  spans: Records.SpanRecord[];
  blocks: Records.BlockRecord[];
  tables: Records.TableRecord[];
  formulas: Records.FormulaRecord[];
  formFields: Records.FormFieldRecord[];
  chunks: Records.ChunkRecord[];
  pageOutcomes: (Records.Coverage & { pageIndex: number })[];
}

const REMEDY = "With allowPartial you get the rest.";

/** All of a PDF's records, and its text with the way back from any range of it to boxes on pages. */
export async function extractPdfDocument(bytes: Uint8Array, options: RecordOptions = {}): Promise<PdfDocument> {
  const extraction = await beginExtraction(bytes, options);
  const all = noArtifacts();
  const hashes = new FamilyHashes();
  for await (const { artifacts } of extraction.parts()) {
    for (const family of BATCH_ORDER) {
      hashes.add(family, artifacts[family]);
      for (const record of artifacts[family]) (all[family] as Records.PdfRecord[]).push(record);
    }
  }
  if (!options.allowPartial) extraction.requireWhole(REMEDY);
  const manifest = extraction.manifest(hashes.digests());
  const pages = all.route_traces.filter((trace) => trace.trace_kind === "page_route");
  return {
    manifest,
    inputSha256: manifest.input_sha256,
    records: [manifest, ...BATCH_ORDER.flatMap((family): Records.PdfRecord[] => all[family])],
    spans: all.spans,
    blocks: all.blocks,
    tables: all.tables,
    formulas: all.formulas,
    formFields: all.form_fields,
    chunks: all.rag_chunks,
    pageOutcomes: pages.map((trace) => ({ pageIndex: trace.page_index, ...trace.coverage })),
    ...project(all.blocks, all.spans),
  };
}

/** The events of `stream-jsonl`. Leave the loop, or abort `signal`, to stop the work. */
export async function* streamPdfDocument(
  bytes: Uint8Array,
  options: RecordOptions = {},
): AsyncGenerator<Records.StreamEvent> {
  const extraction = await beginExtraction(bytes, options);
  for await (const events of extraction.events()) {
    for (const event of events) {
      options.signal?.throwIfAborted();
      if (event.record_type === "document_finished" && !options.allowPartial) extraction.requireWhole(REMEDY);
      yield event;
    }
  }
}
