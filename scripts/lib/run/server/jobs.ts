// What the server's child processes do. Each loads only the packages that its jobs need.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { messageOf, UsageError } from "../../base/errors.ts";
import type { MendOptions } from "../../mend/mend.ts";
import { FORMATS, type Format, serialise } from "../../web/rdf/formats.ts";
import type { QueryResult } from "../../web/sparql/query.ts";
import type { PageStore } from "../../web/store/store.ts";
import { BUILD, INPUT } from "../build/folders.ts";
import type { MadeCorpus } from "../build/made-corpus.ts";
import { extractPage, type PageOptions } from "../library/web.ts";
import { HttpError } from "./guard.ts";
import { negotiate, negotiateRdf, type Preference } from "./negotiate.ts";
import { END_OF_RECORDS, type PdfFlags } from "./pdf-request.ts";

export interface Table {
  variables: string[];
  rows: string[][];
}

let opened: PageStore | undefined;

async function storeAt(folder: string): Promise<PageStore> {
  opened ??= await (await import("../../web/store/store.ts")).PageStore.open(folder);
  return opened;
}

async function query(folder: string, text: string): Promise<QueryResult> {
  return (await import("../../web/sparql/query.ts")).runQuery(await storeAt(folder), text);
}

let corpus: MadeCorpus | undefined;

/** In a work directory, a PDF that make has read is mended as make does it: with its settings and the other documents. */
async function corpusAt(root: string, file: string): Promise<MendOptions["findInCorpus"]> {
  if (!existsSync(join(root, BUILD))) return undefined;
  process.chdir(root);
  const made = await (await import("../build/made-corpus.ts")).MadeCorpus.current(corpus);
  corpus = made;
  return (pdf) => made.find(pdf, relative(INPUT, file));
}

export const JOBS = {
  async extract(input: { html: Uint8Array | string; options: PageOptions; format: Format; toStore: boolean }) {
    const { url, quads, problems } = await extractPage(input.html, input.options);
    const nquads = input.toStore ? await serialise(quads) : "";
    const body = await serialise(quads, input.format, { report: (problem) => problems.push(problem) });
    return { url, problems, nquads, body };
  },

  /** Prints a PDF's records as `glyphmend extract-adaptive` does. */
  async records({ root, file, flags }: { root: string; file: string; flags: PdfFlags }): Promise<void> {
    try {
      const findInCorpus = await corpusAt(root, file);
      await (await import("../cli/print-records.ts")).printRecords(file, { ...flags, findInCorpus });
    } catch (error) {
      throw new HttpError(error instanceof UsageError ? 400 : 422, messageOf(error));
    } finally {
      process.stdout.write(Uint8Array.of(END_OF_RECORDS));
    }
  },

  async store(input: { folder: string; remote?: string; url: string; nquads: string }): Promise<string[]> {
    const [{ Parser }, { metadataOf }, { putRemote }] = await Promise.all([
      import("n3"),
      import("../../web/store/page-graph.ts"),
      import("../../web/store/remote.ts"),
    ]);
    const quads = new Parser({ format: "N-Quads", blankNodePrefix: "" }).parse(input.nquads);
    const page = { url: input.url, quads, metadata: metadataOf(input.url, new Date()) };
    const store = await storeAt(input.folder);
    if (input.remote) await putRemote(input.remote, page);
    return store.replace(page);
  },

  async query(input: {
    folder: string;
    text: string;
    preference: Preference;
  }): Promise<{ type: string; body: string }> {
    const result = await query(input.folder, input.text);
    if (result.kind === "quads") {
      const format = negotiateRdf(input.preference);
      return { type: FORMATS[format].mediaType, body: await serialise(result.quads, format) };
    }
    const { RESULT_WRITERS } = await import("../../web/sparql/results.ts");
    const type = negotiate(Object.keys(RESULT_WRITERS), input.preference);
    return { type, body: RESULT_WRITERS[type](result) };
  },

  /** A result of any kind, as text for a page. */
  async table(input: { folder: string; text: string }): Promise<Table> {
    const result = await query(input.folder, input.text);
    if (result.kind === "boolean") return { variables: ["answer"], rows: [[String(result.value)]] };
    if (result.kind === "bindings") {
      return { variables: result.variables, rows: result.rows.map((row) => row.map((term) => term?.value ?? "")) };
    }
    const parts = ["subject", "predicate", "object"] as const;
    return { variables: [...parts], rows: result.quads.map((quad) => parts.map((part) => quad[part].value)) };
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobReply = { result: unknown } | { status: number; message: string };
