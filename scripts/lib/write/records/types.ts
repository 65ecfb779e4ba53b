// The records. data/records.schema.json states them in full, and docs/records.md explains them.

import type { Box } from "../../base/geometry/box.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import type { AttemptStatus } from "../../scans/types.ts";
import type { BlockKind, CellRole, Heading } from "../../structure/page/types.ts";
import type { Numeric } from "../../structure/tables/numeric.ts";
import type { Diagnostic } from "../report/warnings.ts";

export type SourceKind =
  "native" | "embedded_ocr" | "fresh_ocr" | "table_model" | "form" | "formula" | "mixed" | "lifecycle" | "debug";

export interface Provenance {
  document_id: string;
  source_id: string | null;
  input_sha256: string;
  artifact_id: string;
  page_index: number | null;
  /** In PDF user space, as every `bbox` is. */
  bbox: Box | null;
  source_kind: SourceKind;
  confidence: number;
  span_ids: readonly string[];
  block_ids: readonly string[];
  chunk_ids: readonly string[];
  route_trace_ids: readonly string[];
  route_reasons: readonly string[];
}

export interface Envelope<Type extends string> {
  schema_name: Type;
  schema_version: string;
  record_type: Type;
  document_id: string;
  source_id: string | null;
  provenance: Provenance;
}

interface Placed {
  page_index: number;
  bbox: Box;
  confidence: number;
}

export interface TextView {
  text_view_id: string;
  kind: "reconciled_span" | "reconciled_block" | "rag_chunk";
  offset_unit: "utf8_byte";
  range_convention: "half_open";
  normalization: "none";
  text_sha256: string;
}

export interface ByteRange {
  text_start_byte: number;
  text_end_byte: number;
}

/** The source is null for white space that was put in. */
export type SourceRun<Key extends string> = ByteRange &
  Record<Key, string | null> & { source_start_byte: number | null; source_end_byte: number | null };

export interface GlyphGeometry extends ByteRange {
  bbox: Box;
  quad: [number, number][] | null;
  precision: "glyph" | "replacement_group";
}

export interface SpanRecord extends Envelope<"span">, Placed {
  span_id: string;
  text: string;
  source: SourceKind;
  font: { name: string | null; size: number; bold: boolean; italic: boolean };
  mcid: number | null;
  reconciled_block_id: string;
  /** Counts the printed lines of its block. */
  line_id: number;
  paint: {
    rendering_mode: number | null;
    paint_state: "painting" | "non_painting" | "unknown";
    clip_state: "unknown";
    clip_bbox: null;
  };
  content_scope: {
    page_index: number;
    stream_object_num: number | null;
    stream_generation: number;
    invocation_index: number;
  } | null;
  text_view: TextView;
  glyph_geometry: readonly GlyphGeometry[];
}

export interface Section {
  heading_level: number | null;
  signal: Heading["signal"] | null;
  section_id: string | null;
  parent_section_id: string | null;
  ancestry: string[];
}

export interface BlockRecord extends Envelope<"block">, Placed {
  block_id: string;
  kind: BlockKind;
  role: "footnote" | "code" | "verse" | "aside" | null;
  text: string;
  text_view: TextView;
  source_map: SourceRun<"source_span_id">[];
  section: Section;
}

interface Sourced {
  source_span_ids: string[];
  reconciled_block_ids: string[];
}

export interface TableCellRecord extends Envelope<"table_cell">, Placed, Sourced {
  cell_id: string;
  row: number;
  column: number;
  rowspan: number;
  colspan: number;
  role: CellRole;
  text: string;
  raw_text: string;
  normalized_text: string;
  numeric: Numeric;
}

export interface TableRecord extends Envelope<"table">, Placed, Sourced {
  table_id: string;
  logical_table_id: string;
  table_part_index: number;
  continued_from_table_id: string | null;
  continued_to_table_id: string | null;
  column_count: number;
  rows: { row_index: number; bbox: Box; cells: TableCellRecord[] }[];
}

export interface FormulaRecord extends Envelope<"formula">, Placed, Sourced {
  formula_id: string;
  latex: string;
  display: boolean;
  equation_number: string | null;
}

export interface FormFieldRecord extends Envelope<"form_field"> {
  form_field_id: string;
  name: string;
  type: "text" | "button" | "choice" | "signature" | "unknown";
  value: string | null;
  /** Each of the values, where a list has several chosen. */
  values: string[];
  page_index: number | null;
  bbox: Box | null;
  visible_value_mismatch: boolean;
  missing_appearance: boolean;
}

export interface ChunkRecord extends Envelope<"rag_chunk"> {
  chunk_id: string;
  content: string;
  page_start: number;
  page_end: number;
  bbox: Box;
  confidence: number;
  source_block_ids: string[];
  source_span_ids: string[];
  section_ids: string[];
  text_view: TextView;
  source_map: SourceRun<"source_block_id">[];
}

export interface PageGeometry {
  coordinate_space: "pdf_user_space";
  user_unit: number;
  rotation_degrees: number;
  media_box: Box;
  crop_box: Box;
  display: {
    box: "crop_box";
    origin: "top_left";
    unit: "point";
    width: number;
    height: number;
    pdf_to_display: Matrix;
    display_to_pdf: Matrix;
  };
}

export interface Coverage {
  status: "text_available" | "empty_unverified" | "recovery_required" | "recovery_failed" | "recovered";
  completeness: "unverified";
  native_span_count: number;
  recognized_span_count: number;
  requested_recovery: boolean;
  recovery_state: AttemptStatus | "not_required";
  unresolved_region_count: number;
}

export interface RouteTraceRecord extends Envelope<"route_trace">, Placed {
  route_trace_id: string;
  trace_kind: "page_route" | "region_route";
  region_index: number | null;
  stage: "route_decision";
  route: "use_native" | "queue_ocr" | "candidate_table" | "candidate_formula" | "candidate_table_formula";
  reasons: string[];
  signals: Record<string, number>;
  page_geometry: PageGeometry | null;
  vector_evidence: null;
  coverage: Coverage;
  specialist_request_ids: string[];
}

/** The four kinds of record of the specialist protocol, which `request_id` joins. */
export interface SpecialistRecord
  extends Envelope<"specialist_request" | "specialist_attempt" | "specialist_response" | "specialist_result"> {
  request_id: string;
  page_index: number;
  region_index: number | null;
  attempt_status?: AttemptStatus;
  [field: string]: unknown;
}

export interface DebugAssetRecord extends Envelope<"debug_asset"> {
  debug_asset_id: string;
  asset_kind: string;
  media_type: string;
  page_index: number | null;
  path: string | null;
  sha256: string | null;
  byte_length: number | null;
}

/** Records by family, in the order in which a stream gives a page's. */
export interface Artifacts {
  route_traces: RouteTraceRecord[];
  specialist_requests: SpecialistRecord[];
  specialist_attempts: SpecialistRecord[];
  specialist_responses: SpecialistRecord[];
  specialist_results: SpecialistRecord[];
  spans: SpanRecord[];
  blocks: BlockRecord[];
  tables: TableRecord[];
  formulas: FormulaRecord[];
  form_fields: FormFieldRecord[];
  rag_chunks: ChunkRecord[];
  debug_assets: DebugAssetRecord[];
}

export type Family = keyof Artifacts;

export interface Totals {
  artifact_counts: Record<Family, number>;
  route_counts: Record<
    "native_pages" | "page_routes" | "region_routes" | "ocr_regions" | "table_regions" | "formula_regions",
    number
  >;
  has_specialist_failures: boolean;
  warnings: Diagnostic[];
  errors: Diagnostic[];
}

/** A stream's manifest comes before the counts are known, and has null for them. */
export interface ManifestRecord
  extends Envelope<"document_manifest">,
    Omit<Totals, "artifact_counts" | "route_counts"> {
  parser_name: string;
  parser_version: string;
  input_sha256: string;
  page_count: number;
  streaming: boolean;
  encrypted: boolean;
  corrupt: boolean;
  artifact_counts: Totals["artifact_counts"] | null;
  route_counts: Totals["route_counts"] | null;
  encryption: { encrypted: boolean; requires_password: boolean; authenticated: boolean; method: string | null };
  text_contract: object;
  output_artifacts: { artifact_name: Family; record_type: string; count: number | null; sha256: string | null }[];
  available_outputs: readonly string[];
}

export interface LifecycleRecord
  extends Envelope<"page_started" | "page_finished" | "document_finished">,
    Partial<Totals> {
  status: "running" | "completed";
  page_index?: number;
  bbox?: Box;
}

export type PdfRecord = ManifestRecord | Artifacts[Family][number];
export type StreamEvent = (PdfRecord | LifecycleRecord) & {
  event_type: string;
  event_index: number;
  sequence_scope: "document" | "page";
};
