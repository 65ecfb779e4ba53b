// What every record has, and the ids that tie them together.

import { type Box, transformBox } from "../../base/geometry/box.ts";
import { invert, type Matrix } from "../../base/geometry/matrix.ts";
import { sha256 } from "../../base/hash.ts";
import type { PdfPage } from "../../read/pdf/pages.ts";
import type { Artifacts, Envelope, Provenance, SourceKind, TextView } from "./types.ts";
import { SCHEMA_VERSION } from "./version.ts";

export const NONE: readonly never[] = [];

export type Origin = Partial<
  Omit<Provenance, "document_id" | "source_id" | "input_sha256" | "artifact_id" | "source_kind">
>;

export function rounded(value: number, scale = 100): number {
  return Math.round(value * scale) / scale || 0;
}

export function roundedBox({ x0, y0, x1, y1 }: Box): Box {
  return { x0: rounded(x0), y0: rounded(y0), x1: rounded(x1), y1: rounded(y1) };
}

export function textView(id: string, kind: TextView["kind"], text: string): TextView {
  return {
    text_view_id: `${id}:text`,
    kind,
    offset_unit: "utf8_byte",
    range_convention: "half_open",
    normalization: "none",
    text_sha256: sha256(text),
  };
}

export function noArtifacts(): Artifacts {
  return {
    route_traces: [],
    specialist_requests: [],
    specialist_attempts: [],
    specialist_responses: [],
    specialist_results: [],
    spans: [],
    blocks: [],
    tables: [],
    formulas: [],
    form_fields: [],
    rag_chunks: [],
    debug_assets: [],
  };
}

/** Gives one document's records their ids and their common fields. */
export class Registry {
  readonly inputSha256: string;
  readonly documentId: string;
  readonly sourceId: string | null;
  private readonly counts = new Map<string, number>();

  constructor(input: Uint8Array, names: { documentId?: string; sourceId?: string }) {
    this.inputSha256 = sha256(input);
    this.documentId = names.documentId || `document-${this.inputSha256.slice(0, 16)}`;
    this.sourceId = names.sourceId ?? null;
  }

  nextId(prefix: string): string {
    const count = this.counts.get(prefix) ?? 0;
    this.counts.set(prefix, count + 1);
    return `${prefix}-${count}`;
  }

  provenance(id: string, kind: SourceKind, origin: Origin): Provenance {
    return {
      document_id: this.documentId,
      source_id: this.sourceId,
      input_sha256: this.inputSha256,
      artifact_id: id,
      page_index: origin.page_index ?? null,
      bbox: origin.bbox ?? null,
      source_kind: kind,
      confidence: origin.confidence ?? 1,
      span_ids: origin.span_ids ?? NONE,
      block_ids: origin.block_ids ?? NONE,
      chunk_ids: origin.chunk_ids ?? NONE,
      route_trace_ids: origin.route_trace_ids ?? NONE,
      route_reasons: origin.route_reasons ?? NONE,
    };
  }

  record<Type extends string, const Fields extends object>(
    type: Type,
    id: string,
    kind: SourceKind,
    origin: Origin,
    fields: Fields,
  ): Envelope<Type> & { -readonly [Key in keyof Fields]: Fields[Key] } {
    const { documentId: document_id, sourceId: source_id } = this;
    const provenance = this.provenance(id, kind, origin);
    return Object.assign(
      { schema_name: type, schema_version: SCHEMA_VERSION, record_type: type, document_id, source_id, provenance },
      fields,
    );
  }
}

/** The records of one page, as they are made. */
export class PageRecords {
  readonly registry: Registry;
  readonly page: PdfPage;
  readonly artifacts = noArtifacts();
  readonly toUser: Matrix;
  /** The id of the page's route trace, and its reasons. */
  readonly routeIds: string[];
  readonly reasons: string[] = [];

  constructor(registry: Registry, page: PdfPage) {
    this.registry = registry;
    this.page = page;
    this.toUser = invert(page.toDisplay);
    this.routeIds = [`route-page-${page.index}`];
  }

  /** From display space to user space. */
  bbox(box: Box): Box {
    return roundedBox(transformBox(this.toUser, box));
  }

  origin(
    bbox: Box,
    confidence: number,
    span_ids: readonly string[] = NONE,
    block_ids: readonly string[] = NONE,
  ): Origin {
    return {
      page_index: this.page.index,
      bbox,
      confidence,
      span_ids,
      block_ids,
      route_trace_ids: this.routeIds,
      route_reasons: this.reasons,
    };
  }
}

/** The source that several records share, or `mixed`, and the lowest of their confidences. */
export function summed(parts: readonly { provenance: Provenance }[]): { kind: SourceKind; confidence: number } {
  const kind = parts[0]?.provenance.source_kind ?? "native";
  return {
    kind: parts.every((part) => part.provenance.source_kind === kind) ? kind : "mixed",
    confidence: parts.reduce((lowest, part) => Math.min(lowest, part.provenance.confidence), 1),
  };
}
