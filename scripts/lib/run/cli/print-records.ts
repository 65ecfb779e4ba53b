// `extract-adaptive`, and `extract --adaptive`.
import { UsageError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/files.ts";
import { PageSource } from "../../read/survey/page-source.ts";
import { readOrigin } from "../../web/rdf/origin.ts";
import { Extraction } from "../../write/records/extraction.ts";
import { readSpecialists } from "../../write/records/formula-program.ts";
import { jsonLines } from "../../write/records/json-lines.ts";
import {
  artifactJsonl,
  familyJsonl,
  routesOf,
  type StreamLimits,
  streamJsonl,
  wholeJson,
} from "../../write/records/jsonl.ts";
import { ALTO } from "../../write/records/paged/alto.ts";
import { HOCR } from "../../write/records/paged/hocr.ts";
import type { PagedFormat } from "../../write/records/paged/shown-page.ts";
import { stackedSvg } from "../../write/records/paged/svg.ts";
import { supplyPages } from "../../write/records/supply.ts";
import type { SpecialistRecord } from "../../write/records/types.ts";
import { RECORD_FORMATS } from "../../write/records/version.ts";
import { type InputFlags, oneOf, requireSoundPages, wholeNumber, withInput } from "./input.ts";
import { type OcrFlags, ocrSettings } from "./ocr-flags.ts";
import { guardOutput, type Pieces, warn, writeOutput } from "./output.ts";
import type { RecordFlags } from "./record-flags.ts";

/** For pages that then need not be read again. It is less than elsewhere, since a stream should stay small. */
const KEPT_BYTES = 80 * 2 ** 20;

type Writer = (extraction: Extraction, context: StreamLimits & { pages: readonly number[] }) => Pieces;

async function* paged(extraction: Extraction, format: PagedFormat): AsyncGenerator<string> {
  yield format.start;
  for await (const { page, artifacts } of extraction.parts()) if (page !== undefined) yield format.page(artifacts);
  yield format.end;
}

export const RECORD_WRITERS: Record<(typeof RECORD_FORMATS)[number], Writer> = {
  "artifact-jsonl": artifactJsonl,
  "stream-jsonl": streamJsonl,
  json: wholeJson,
  "rag-jsonl": (extraction) => familyJsonl(extraction, "rag_chunks"),
  jsonl: (extraction) => familyJsonl(extraction, "spans"),
  hocr: (extraction) => paged(extraction, HOCR),
  alto: (extraction) => paged(extraction, ALTO),
  "debug-svg": (extraction, { pages }) =>
    paged(extraction, stackedSvg(pages.map((page) => extraction.pdf.pages[page]))),
  async *"trace-json"(extraction) {
    yield `${JSON.stringify(await routesOf(extraction))}\n`;
  },
};

export async function printRecords(
  file: string,
  flags: InputFlags & OcrFlags & RecordFlags & { format: string },
): Promise<number> {
  const format = flags.trace ? "trace-json" : oneOf("--format", flags.format, RECORD_FORMATS);
  const outputBytes = wholeNumber("max-output-bytes", flags["max-output-bytes"]);
  const pageBytes = wholeNumber("max-page-memory-bytes", flags["max-page-memory-bytes"]);
  if ((outputBytes ?? pageBytes) && format !== "stream-jsonl")
    throw new UsageError("--max-output-bytes and --max-page-memory-bytes limit a stream. Add --format stream-jsonl.");
  const {
    "emit-specialist-requests": requestFile,
    "specialist-config": configFile,
    "debug-assets-dir": debugAssetsDir,
  } = flags;
  const specialists = configFile === undefined ? {} : readSpecialists(configFile);
  if (requestFile) guardOutput(requestFile, file, flags);
  return withInput(file, flags, async (input) => {
    const { pdf, options } = input;
    const ocr = ocrSettings(flags, input);
    ocr.executable ??= specialists.ocr?.executable;
    ocr.seconds = specialists.ocr?.timeout_ms && specialists.ocr.timeout_ms / 1000;
    const keepPages = new PageSource(pdf, { drawings: true, room: KEPT_BYTES });
    const extraction = new Extraction(pdf, supplyPages(pdf, { ...options, keepPages }, ocr), {
      sourceId: flags["source-id"] ?? readOrigin(file)?.url,
      documentId: flags["document-id"],
      includeGlyphGeometry: flags["include-glyph-geometry"] || format === "hocr" || format === "alto",
      debugAssetsDir,
      formula: specialists.formula,
    });
    const requests: SpecialistRecord[] = [];
    extraction.watch = ({ artifacts, warnings }) => {
      if (flags.strict) requireSoundPages(warnings);
      if (requestFile) requests.push(...artifacts.specialist_requests.map((request) => ({ ...request })));
    };
    await writeOutput(
      file,
      flags,
      RECORD_WRITERS[format](extraction, { outputBytes, pageBytes, pages: options.pages }),
    );
    if (requestFile) writeAtomic(requestFile, jsonLines(requests));
    if (!flags["allow-partial"]) extraction.requireWhole("With --allow-partial this is no failure.");
    warn(
      file,
      extraction.totals.warnings.map((warning) => warning.message),
    );
    return 0;
  });
}
