// Where each page and region was sent, and what came back.

import { area, type Box } from "../../base/geometry/box.ts";
import { invert, type Matrix } from "../../base/geometry/matrix.ts";
import type { PdfPage } from "../../read/pdf/pages.ts";
import { type AttemptStatus, isFailure } from "../../scans/types.ts";
import { holds } from "../../structure/page/lines.ts";
import { type PageRecords, rounded, roundedBox } from "./envelope.ts";
import type { Formula } from "./formula-program.ts";
import type { Coverage, PageGeometry, RouteTraceRecord, SpanRecord, SpecialistRecord } from "./types.ts";

export interface Attempt {
  status: AttemptStatus;
  message?: string;
  selected: boolean;
  config: object;
  quality: object;
}

/** A page or region that a specialist could read better. */
export interface Referral {
  kind: "ocr" | "table" | "formula";
  reason: string;
  bbox: Box;
  /** Null for the whole page. */
  region: number | null;
  /** The text that it has already. */
  spans: SpanRecord[];
}

/** What the specialist did. */
export interface Answer {
  attempts: Attempt[];
  spans: SpanRecord[];
  formula?: Formula;
}

const ROUTES = { ocr: "queue_ocr", table: "candidate_table", formula: "candidate_formula" } as const;

function geometryOf({ userUnit, rotation, mediaBox, cropBox, width, height, toDisplay }: PdfPage): PageGeometry {
  const plain = (matrix: Matrix): Matrix => matrix.map((value) => value || 0) as unknown as Matrix;
  return {
    coordinate_space: "pdf_user_space",
    user_unit: userUnit,
    rotation_degrees: rotation,
    media_box: mediaBox,
    crop_box: cropBox,
    display: {
      box: "crop_box",
      origin: "top_left",
      unit: "point",
      width,
      height,
      pdf_to_display: plain(toDisplay),
      display_to_pdf: plain(invert(toDisplay)),
    },
  };
}

function stateOf({ attempts }: Answer): AttemptStatus {
  return (attempts.find((attempt) => attempt.selected) ?? attempts[attempts.length - 1]).status;
}

/** `needed` are the answers without which the text is incomplete. A damaged page is never called empty. */
function coverageOf(spans: readonly SpanRecord[], needed: readonly Answer[], damaged = false): Coverage {
  const states = needed.map(stateOf);
  const open = states.filter((state) => state !== "completed");
  const recognized = spans.filter((span) => span.source === "fresh_ocr" || span.source === "formula").length;
  let status: Coverage["status"] =
    spans.length > 0 ? "text_available" : damaged ? "recovery_required" : "empty_unverified";
  if (open.length > 0)
    status = open.every((state) => state === "not_invoked") ? "recovery_required" : "recovery_failed";
  else if (states.length > 0) status = "recovered";
  return {
    status,
    completeness: "unverified",
    native_span_count: spans.length - recognized,
    recognized_span_count: recognized,
    requested_recovery: states.length > 0,
    recovery_state: open.find(isFailure) ?? open[0] ?? states[0] ?? "not_required",
    unresolved_region_count: open.length,
  };
}

export class Router {
  private readonly records: PageRecords;
  private readonly needed: Answer[] = [];
  private readonly kinds = new Set<Referral["kind"]>();
  private readonly pageRequests: string[] = [];

  constructor(records: PageRecords) {
    this.records = records;
  }

  spansIn(bbox: Box, source: SpanRecord["source"]): SpanRecord[] {
    return this.records.artifacts.spans.filter((span) => span.source === source && holds(bbox, span.bbox));
  }

  request(referral: Referral): SpecialistRecord {
    const { kind, reason, spans } = referral;
    const span_ids = spans.map((span) => span.span_id);
    const request = this.specialistRecord("specialist_request", "request_id", referral, "", {
      input_sha256: this.records.registry.inputSha256,
      bbox: referral.bbox,
      route: ROUTES[kind],
      route_reasons: [reason],
      requested_kind: kind,
      span_ids,
      spans: kind === "formula" ? spans.map(({ span_id, text, bbox }) => ({ span_id, text, bbox })) : [],
      block_ids: [...new Set(spans.map((span) => span.reconciled_block_id))],
      crop_image_path: null,
    });
    this.records.artifacts.specialist_requests.push(request);
    return request;
  }

  /** Records how a request ended. `answer` is left out where no specialist was run. */
  settle(referral: Referral, { request_id }: SpecialistRecord, answer?: Answer): void {
    const { kind, reason, bbox, region } = referral;
    if (answer) this.recordAnswer(referral, answer);
    if (kind !== "ocr" || region === null) this.kinds.add(kind);
    if (!this.records.reasons.includes(reason)) this.records.reasons.push(reason);
    // A picture that turns out to hold no text leaves nothing missing.
    if (answer && (region === null || stateOf(answer) === "completed" || isFailure(stateOf(answer))))
      this.needed.push(answer);
    if (region === null) this.pageRequests.push(request_id);
    else {
      const coverage = coverageOf([...referral.spans, ...(answer?.spans ?? [])], answer ? [answer] : []);
      this.records.artifacts.route_traces.push(
        this.trace(region, bbox, ROUTES[kind], [reason], {}, coverage, [request_id]),
      );
    }
  }

  /** Puts the page's own trace first. */
  finish(images: readonly Box[], damaged: boolean): void {
    const { kinds, records } = this;
    const { page, artifacts, reasons } = records;
    const { spans } = artifacts;
    const doubtful = spans.filter((span) => span.text.includes("\uFFFD"));
    if (doubtful.length > 0) reasons.push("missing_tounicode");
    if (damaged) reasons.push("damaged_content");
    const signals = {
      image_coverage: rounded(
        Math.min(1, images.reduce((sum, box) => sum + area(box), 0) / (page.width * page.height)),
        1000,
      ),
      unknown_text: rounded(doubtful.length / (spans.length || 1), 1000),
    };
    const [kind] = kinds;
    const route = kinds.has("ocr")
      ? "queue_ocr"
      : kinds.size === 2
        ? "candidate_table_formula"
        : kind
          ? ROUTES[kind]
          : "use_native";
    const coverage = coverageOf(spans, this.needed, damaged);
    artifacts.route_traces.unshift(
      this.trace(null, roundedBox(page.mediaBox), route, reasons, signals, coverage, this.pageRequests),
    );
  }

  private scope(region: number | null): string {
    return `page-${this.records.page.index}${region === null ? "" : `-region-${region}`}`;
  }

  private trace(
    region_index: number | null,
    bbox: Box,
    route: RouteTraceRecord["route"],
    reasons: string[],
    signals: Record<string, number>,
    coverage: Coverage,
    specialist_request_ids: string[],
  ): RouteTraceRecord {
    const { records } = this;
    const route_trace_id = `route-${this.scope(region_index)}`;
    const origin = { ...records.origin(bbox, 1), route_trace_ids: [route_trace_id], route_reasons: reasons };
    return records.registry.record("route_trace", route_trace_id, "lifecycle", origin, {
      route_trace_id,
      trace_kind: region_index === null ? "page_route" : "region_route",
      page_index: records.page.index,
      region_index,
      stage: "route_decision",
      route,
      reasons,
      signals,
      bbox,
      confidence: 1,
      page_geometry: region_index === null ? geometryOf(records.page) : null,
      vector_evidence: null,
      coverage,
      specialist_request_ids,
    });
  }

  private specialistRecord(
    type: SpecialistRecord["record_type"],
    key: string,
    { kind, region, bbox }: Referral,
    suffix: string,
    fields: object,
  ): SpecialistRecord {
    const { records } = this;
    const name = `${kind}-${this.scope(region)}`;
    const id = `${type.replace("_", "-")}-${name}${suffix}`;
    const own = {
      request_id: `specialist-request-${name}`,
      [key]: id,
      page_index: records.page.index,
      region_index: region,
    };
    return records.registry.record(type, id, "lifecycle", records.origin(bbox, 1), { ...own, ...fields });
  }

  private recordAnswer(referral: Referral, answer: Answer): void {
    const { artifacts } = this.records;
    const who = { specialist_id: referral.kind === "ocr" ? "tesseract" : "formula", specialist_kind: referral.kind };
    const attempts = answer.attempts.map(({ status, message, ...rest }, attempt_index) => {
      const notes = message ? [{ code: status, message }] : [];
      const diagnostics = isFailure(status) ? { warnings: [], errors: notes } : { warnings: notes, errors: [] };
      return this.specialistRecord("specialist_attempt", "attempt_id", referral, `-${attempt_index}`, {
        ...who,
        attempt_index,
        attempt_status: status,
        ...rest,
        ...diagnostics,
      });
    });
    artifacts.specialist_attempts.push(...attempts);
    const status = stateOf(answer);
    if (status === "not_invoked") return;
    const span_ids = answer.spans.map((span) => span.span_id);
    artifacts.specialist_responses.push(
      this.specialistRecord("specialist_response", "response_id", referral, "", {
        ...who,
        status,
        attempt_count: attempts.length,
        selected_attempt_id: attempts.find((attempt) => attempt.selected)?.attempt_id ?? null,
        formulas: answer.formula ? [answer.formula] : [],
      }),
    );
    if (status === "completed")
      artifacts.specialist_results.push(
        this.specialistRecord("specialist_result", "specialist_result_id", referral, "", {
          ...who,
          status,
          span_ids,
          span_count: span_ids.length,
        }),
      );
  }
}
