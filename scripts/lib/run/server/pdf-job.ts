// Reads a PDF with the library, in a worker. Neither an upload nor its password is ever written to disk.
import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { messageOf, naming, UsageError } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";
import type { MendOptions } from "../../mend/mend.ts";
import { originOf, readOrigin } from "../../web/rdf/origin.ts";
import type { TextForm } from "../../write/pdf/text-form.ts";
import { jsonLines } from "../../write/records/json-lines.ts";
import type { Diagnostic } from "../../write/report/warnings.ts";
import { BUILD, INPUT } from "../build/folders.ts";
import type { MadeCorpus } from "../build/made-corpus.ts";
import { recordedSettings } from "../build/settings.ts";
import { RECORD_WRITERS } from "../cli/print-records.ts";
import { readFoundSource } from "../cli/source-file.ts";
import { beginExtraction, type RecordOptions } from "../library/extraction.ts";
import {
  type ChunkOptions,
  extractChunks,
  extractMarkdown,
  extractText,
  fixPdf,
  type MarkdownOptions,
} from "../library/index.ts";
import { HttpError } from "./guard.ts";
import type { Emit } from "./jobs.ts";
import type { PDF_FORMATS, PdfOutput } from "./pdf-request.ts";

type Options = RecordOptions &
  MarkdownOptions &
  ChunkOptions &
  Pick<MendOptions, "findInCorpus"> & { textAs?: TextForm };

export interface PdfJob {
  root: string;
  /** An upload, or the path of a file. */
  input: Uint8Array | string;
  /** The path of its source text. */
  source: string | undefined;
  output: PdfOutput;
  format: (typeof PDF_FORMATS)[number];
  options: Options;
}

/** Records are sent ahead, piece by piece, and leave no body. */
export interface PdfAnswer {
  body?: string | Uint8Array;
  problems: string[];
}

let corpus: MadeCorpus | undefined;

/** In a work directory, a PDF that make has read is mended as make did it: with its settings and the other documents. */
async function optionsOfMake(root: string, bytes: Uint8Array, path: string | undefined): Promise<Options> {
  if (!existsSync(join(root, BUILD))) return {};
  process.chdir(root);
  const made = await (await import("../build/made-corpus.ts")).MadeCorpus.current(corpus);
  corpus = made;
  const input = made.inputWith(bytes, path && relative(INPUT, path));
  if (!input) return {};
  const { chunkSize, ...settings } = recordedSettings() ?? {};
  return {
    ...settings,
    chunkSize: chunkSize?.size,
    chunkOverlap: chunkSize?.overlap,
    file: input.file,
    sourceId: originOf(INPUT, input.file),
    findInCorpus: (pdf) => made.mended(pdf, input),
  };
}

async function answer({ output, format }: PdfJob, bytes: Uint8Array, options: Options, emit: Emit): Promise<PdfAnswer> {
  const told = (body: PdfAnswer["body"], warnings: Diagnostic[]): PdfAnswer => ({
    body,
    problems: warnings.map(({ message }) => message),
  });
  switch (output) {
    case "text":
      return extractText(bytes, options).then(({ text, warnings }) => told(text, warnings));
    case "markdown":
      return extractMarkdown(bytes, options).then(({ markdown, warnings }) => told(markdown, warnings));
    case "chunks":
      return extractChunks(bytes, options).then(({ chunks, warnings }) => told(jsonLines(chunks), warnings));
    case "pdf":
      return fixPdf(bytes, options).then((repair) => ({ body: repair.bytes, problems: repair.notes }));
    case "records": {
      const extraction = await beginExtraction(bytes, options);
      for await (const piece of RECORD_WRITERS[format](extraction, { pages: [] })) await emit(piece);
      if (!options.allowPartial) extraction.requireWhole("With allow_partial this is no failure.");
      return { problems: [] };
    }
  }
}

export async function runPdfJob(job: PdfJob, emit: Emit): Promise<PdfAnswer> {
  const { root, input, source } = job;
  const path = typeof input === "string" ? input : undefined;
  return naming(path ?? "upload.pdf", async () => {
    const bytes = typeof input === "string" ? readInput(input) : input;
    const { sourceText, notes } = await readFoundSource(source);
    const ofFile = { sourceText, file: path && basename(path), sourceId: path && readOrigin(path)?.url };
    const options = { ...ofFile, ...(await optionsOfMake(root, bytes, path)), ...job.options };
    const { body, problems } = await answer(job, bytes, options, emit);
    return { body, problems: [...notes, ...problems] };
  }).catch((error) => {
    throw new HttpError(error instanceof UsageError ? 400 : 422, messageOf(error));
  });
}
