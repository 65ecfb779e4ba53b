// Makes a document's records, page after page.

import { intersection, transformBox } from "../../base/geometry/box.ts";
import { encodePng } from "../../base/raster/encode.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { Pdf } from "../../read/pdf/open.ts";
import { Renderer } from "../../scans/render.ts";
import { isFailure, outcomeOf, type Scan } from "../../scans/types.ts";
import { type AnalysedPage, Analyser } from "../../structure/blocks/analyse.ts";
import { type Surroundings, surroundingsOf } from "../../structure/blocks/surroundings.ts";
import { markFinder } from "../../structure/blocks/tags.ts";
import type { Table } from "../../structure/page/types.ts";
import { closingTable, resumeTable } from "../../structure/tables/continuation.ts";
import { type Diagnostic, damageOn, scanWarnings } from "../report/warnings.ts";
import { type RecordedBlock, recordBlock, Sections, takeFormula } from "./blocks.ts";
import { chunksOf } from "./chunks.ts";
import { PageRecords, type Registry, rounded } from "./envelope.ts";
import { type Field, fieldRecord, readFields } from "./forms.ts";
import { askSpecialist, type Specialist } from "./formula-program.ts";
import { type Answer, type Referral, Router } from "./routes.ts";
import { SpanMaker } from "./spans.ts";
import { tableRecord } from "./tables.ts";
import type { Artifacts, SpecialistRecord, TableRecord } from "./types.ts";

export interface RecorderOptions {
  includeGlyphGeometry?: boolean;
  /** The program that reads formulas. */
  formula?: Specialist;
}

/** The records of a page, or with no `page` those that belong to the whole document. */
export interface Part {
  page: number | undefined;
  artifacts: Artifacts;
  analysed?: AnalysedPage & { surroundings: Surroundings };
  warnings: Diagnostic[];
  /** Specialists that were needed and failed. */
  failures: Diagnostic[];
}

/** A page to record, with its mended document. */
export interface PageSupply {
  document: MendedDocument;
  page: number;
  /** By page. It has those of the pages around this one, if they are recorded too. */
  scanned: ReadonlyMap<number, Scan[]>;
}

function ocrAnswer({ attempts }: Scan, spans: Answer["spans"]): Answer {
  return {
    spans,
    attempts: attempts.map(
      ({ status, message, selected, dpi, psm, languages, angle, words, characters, confidence }) => ({
        status,
        message,
        selected,
        config: { dpi, psm, language: languages.join("+"), angle },
        quality: { word_count: words, character_count: characters, mean_confidence: rounded(confidence, 1000) },
      }),
    ),
  };
}

export class Recorder {
  readonly fields = new Map<number | undefined, Field[]>();
  private readonly registry: Registry;
  private readonly options: RecorderOptions;
  private readonly renderer: Renderer;
  private readonly sections = new Sections();
  private current: { analyser: Analyser; surroundings(page: number): Surroundings } | undefined;
  /** The table that the last page ended with. */
  private closing: { page: number; table: Table; record: TableRecord } | undefined;

  constructor(pdf: Pdf, registry: Registry, options: RecorderOptions) {
    this.registry = registry;
    this.options = options;
    this.renderer = new Renderer(pdf);
    for (const field of readFields(pdf))
      if (!this.fields.get(field.page)?.push(field)) this.fields.set(field.page, [field]);
  }

  /** A page that ends with a table is held back until the next has shown whether the table goes on. */
  async *parts(supply: AsyncIterable<PageSupply> | Iterable<PageSupply>): AsyncGenerator<Part> {
    let held: Part | undefined;
    try {
      for await (const page of supply) {
        const part = await this.record(page);
        if (held) yield held;
        held = this.closing ? part : undefined;
        if (!held) yield part;
      }
      if (held) yield held;
    } finally {
      await this.renderer.close();
    }
  }

  private analyse({ document, page, scanned }: PageSupply): Required<Part>["analysed"] {
    this.current ??= {
      analyser: new Analyser(document.pdf, document.reader),
      surroundings: surroundingsOf(document, scanned),
    };
    const surroundings = this.current.surroundings(page);
    return { ...this.current.analyser.analyse(page, surroundings, scanned.get(page) ?? []), surroundings };
  }

  private async record(supply: PageSupply): Promise<Part> {
    const { page } = supply;
    const scans = supply.scanned.get(page) ?? [];
    const analysed = this.analyse(supply);
    const { framed, blocks } = analysed;
    const { content } = framed;
    const records = new PageRecords(this.registry, content.page);
    const { artifacts } = records;
    const maker = new SpanMaker(records, framed, markFinder(content), this.options.includeGlyphGeometry === true);
    const recorded = blocks.map((block) => recordBlock(records, block, maker, this.sections));

    const before = this.closing?.page === page - 1 ? this.closing : undefined;
    const [resumed, last] = [before && resumeTable(before.table, blocks), closingTable(blocks)];
    this.closing = undefined;
    for (const each of recorded) {
      const { table } = each.block;
      if (!table) continue;
      const record = tableRecord(records, framed, table, each, table === resumed ? before?.record : undefined);
      artifacts.tables.push(record);
      if (table === last) this.closing = { page, table, record };
    }

    const router = new Router(records);
    const failures = await this.refer(records, router, recorded, scans);
    router.finish(
      content.images.map((image) => image.box),
      content.problems.length > 0,
    );
    artifacts.form_fields = (this.fields.get(page) ?? []).map((field) => fieldRecord(this.registry, field, framed));
    artifacts.rag_chunks = chunksOf(records);
    const warnings = [...damageOn(page, content.problems), ...scanWarnings(scans)];
    return { page, artifacts, analysed, warnings, failures };
  }

  private async refer(
    records: PageRecords,
    router: Router,
    recorded: RecordedBlock[],
    scans: Scan[],
  ): Promise<Diagnostic[]> {
    const failures: Diagnostic[] = [];
    const page_index = records.page.index;
    const note = ({ status, message }: { status: Answer["attempts"][number]["status"]; message?: string }): void => {
      if (isFailure(status))
        failures.push({ code: `specialist_${status}`, message: `page ${page_index + 1}: ${message}`, page_index });
    };
    let regions = 0;
    for (const scan of scans) {
      const bbox = records.bbox(scan.box);
      const referral: Referral = {
        kind: "ocr",
        reason: scan.reason,
        bbox,
        region: scan.whole ? null : regions++,
        spans: [],
      };
      router.settle(referral, router.request(referral), ocrAnswer(scan, router.spansIn(bbox, "fresh_ocr")));
      note(outcomeOf(scan));
    }
    for (const each of recorded) {
      const { kind, bbox } = each.record;
      if (kind !== "table_candidate" && kind !== "formula_candidate") continue;
      const cause =
        kind === "table_candidate"
          ? ({ kind: "table", reason: "table_alignment" } as const)
          : ({ kind: "formula", reason: "formula_density" } as const);
      const referral = { ...cause, bbox, region: regions++, spans: [...each.spans.values()].flat() };
      const request = router.request(referral);
      const answer =
        cause.kind === "formula" && this.options.formula
          ? await this.readFormula(records, each, request, this.options.formula)
          : undefined;
      router.settle(referral, request, answer);
      if (answer) note(answer.attempts[0]);
    }
    return failures;
  }

  private async readFormula(
    records: PageRecords,
    block: RecordedBlock,
    request: SpecialistRecord,
    specialist: Specialist,
  ): Promise<Answer> {
    const { crop_dpi = 200, crop_padding_points: margin = 4 } = specialist;
    const { index, toDisplay, width, height } = records.page;
    const { x0, y0, x1, y1 } = transformBox(toDisplay, block.record.bbox);
    const box = intersection(
      { x0: x0 - margin, y0: y0 - margin, x1: x1 + margin, y1: y1 + margin },
      { x0: 0, y0: 0, x1: width, y1: height },
    );
    const config = { crop_dpi, crop_image_path: null };
    if (box.x1 <= box.x0 || box.y1 <= box.y0)
      return {
        attempts: [{ status: "not_invoked", message: "it lies off the page", selected: false, config, quality: {} }],
        spans: [],
      };
    const { bitmap } = await this.renderer.crop(index, box, crop_dpi);
    const { status, message, formula } = await askSpecialist(specialist, request, await encodePng(bitmap));
    const attempt = {
      status,
      message,
      selected: formula !== undefined,
      config,
      quality: { formula_count: formula ? 1 : 0 },
    };
    return { attempts: [attempt], spans: formula ? [takeFormula(records, block, formula)] : [], formula };
  }
}
