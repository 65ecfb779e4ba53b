// One run over one PDF: its parts, its totals and its manifest.
import { InputError } from "../../base/errors.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { type Diagnostic, glyphWarnings } from "../report/warnings.ts";
import { Assets } from "./assets.ts";
import { noArtifacts, Registry, roundedBox } from "./envelope.ts";
import { fieldRecord } from "./forms.ts";
import { type PageSupply, type Part, Recorder, type RecorderOptions } from "./recorder.ts";
import { addUp, FAMILIES, noTotals } from "./totals.ts";
import type { Family, LifecycleRecord, ManifestRecord, PdfRecord, StreamEvent } from "./types.ts";
import { parserVersion, RECORD_FORMATS } from "./version.ts";

export interface ExtractionOptions extends RecorderOptions {
  /** Your name for the document, repeated in every record. */
  sourceId?: string;
  /** By default made from the input's hash. */
  documentId?: string;
  /** A folder for overlays, hOCR and ALTO. */
  debugAssetsDir?: string;
}

const TEXT_CONTRACT = {
  offset_unit: "utf8_byte",
  range_convention: "half_open",
  page_index_base: 0,
  geometry: {
    coordinate_space: "pdf_user_space",
    unit: "point",
    highlight_precision: "span_bbox",
    display_transform: null,
  },
};

export class Extraction {
  readonly totals = noTotals();
  readonly pdf: Pdf;
  /** Called with each part before it is handed on; it may throw. */
  watch: (part: Part) => void = () => {};
  private readonly registry: Registry;
  private readonly options: ExtractionOptions;
  private readonly supply: AsyncIterable<PageSupply> | Iterable<PageSupply>;
  private readonly failures: Diagnostic[] = [];

  constructor(pdf: Pdf, supply: AsyncIterable<PageSupply> | Iterable<PageSupply>, options: ExtractionOptions) {
    this.pdf = pdf;
    this.supply = supply;
    this.options = options;
    this.registry = new Registry(pdf.original, options);
    if (pdf.repaired)
      this.totals.warnings.push({
        code: "rebuilt_xref",
        message: "the cross-reference table was damaged, and was rebuilt.",
        page_index: null,
      });
  }

  /** Each page, and last what belongs to no page. */
  async *parts(): AsyncGenerator<Part> {
    const { registry, supply } = this;
    const recorder = new Recorder(this.pdf, registry, this.options);
    const assets = new Assets(registry, this.options.debugAssetsDir);
    let document: MendedDocument | undefined;
    const pages: number[] = [];
    async function* noting(): AsyncGenerator<PageSupply> {
      for await (const page of supply) {
        document = page.document;
        pages.push(page.page);
        yield page;
      }
    }
    for await (const part of recorder.parts(noting())) {
      part.artifacts.debug_assets = assets.ofPage(part.page ?? 0, part.artifacts);
      yield this.counted(part);
    }
    const form_fields = (recorder.fields.get(undefined) ?? []).map((field) => fieldRecord(registry, field));
    const artifacts = { ...noArtifacts(), form_fields, debug_assets: assets.ofDocument() };
    yield this.counted({
      page: undefined,
      artifacts,
      warnings: document ? glyphWarnings(document, pages) : [],
      failures: [],
    });
  }

  /** With the hash of each family's lines once all parts have been read, or without for the start of a stream. */
  manifest(hashes?: Record<Family, string>): ManifestRecord {
    const { pdf, registry, totals } = this;
    const { encryption } = pdf;
    return registry.record(
      "document_manifest",
      "document_manifest",
      "lifecycle",
      {},
      {
        parser_name: "glyphmend",
        parser_version: parserVersion(),
        input_sha256: registry.inputSha256,
        page_count: pdf.pages.length,
        streaming: !hashes,
        encrypted: encryption !== undefined,
        encryption: {
          encrypted: encryption !== undefined,
          requires_password: Boolean(encryption?.password),
          authenticated: encryption !== undefined,
          method: encryption?.method ?? null,
        },
        corrupt: pdf.repaired || totals.warnings.some((warning) => warning.code === "damaged_page"),
        text_contract: TEXT_CONTRACT,
        ...structuredClone(totals),
        ...(!hashes && { artifact_counts: null, route_counts: null }),
        output_artifacts: FAMILIES.map((family) => ({
          artifact_name: family,
          record_type: family.slice(0, -1),
          count: hashes ? totals.artifact_counts[family] : null,
          sha256: hashes?.[family] ?? null,
        })),
        available_outputs: RECORD_FORMATS,
      },
    );
  }

  /** The events of `stream-jsonl`: the manifest, then each page's, then the last. */
  async *events(): AsyncGenerator<StreamEvent[]> {
    const { registry } = this;
    let event_index = 0;
    const numbered = (
      records: (PdfRecord | LifecycleRecord)[],
      sequence_scope: StreamEvent["sequence_scope"],
    ): StreamEvent[] =>
      records.map((record) => {
        const event = record as StreamEvent;
        event.event_type = record.record_type;
        event.event_index = event_index++;
        event.sequence_scope = sequence_scope;
        return event;
      });
    yield numbered([this.manifest()], "document");
    for await (const part of this.parts()) {
      const records = FAMILIES.flatMap((family): PdfRecord[] => part.artifacts[family]);
      if (part.page === undefined) {
        const finished = registry.record(
          "document_finished",
          "document_finished",
          "lifecycle",
          {},
          { status: "completed", ...this.totals },
        );
        yield numbered([...records, finished], "document");
        continue;
      }
      const place = { page_index: part.page, bbox: roundedBox(this.pdf.pages[part.page].mediaBox) };
      const started = registry.record("page_started", `page-started-${part.page}`, "lifecycle", place, {
        ...place,
        status: "running",
      });
      const finished = registry.record("page_finished", `page-finished-${part.page}`, "lifecycle", place, {
        ...place,
        status: "completed",
        ...addUp(noTotals(), part),
      });
      yield numbered([started, ...records, finished], "page");
    }
  }

  /** Fails if OCR or the formula program did. */
  requireWhole(remedy: string): void {
    const [first, ...more] = this.failures;
    if (first)
      throw new InputError(`${first.message}${more.length > 0 ? ` (${more.length} more failed.)` : ""} ${remedy}`);
  }

  private counted(part: Part): Part {
    this.watch(part);
    addUp(this.totals, part);
    this.failures.push(...part.failures);
    return part;
  }
}
