// What the server's child processes do. Each loads only the packages that its jobs need.

import type { Term } from "@rdfjs/types";
import { FORMATS, serialise } from "../../web/rdf/formats.ts";
import type { QueryResult } from "../../web/sparql/query.ts";
import type { KeepOptions, Kept } from "../../web/store/keep.ts";
import type { PageStore } from "../../web/store/store.ts";
import { negotiate, negotiateRdf, type Preference } from "./negotiate.ts";
import type { PageJob } from "./page-job.ts";
import type { PdfJob } from "./pdf-job.ts";

/** Sends a piece of a job's output ahead, and waits until the client has taken it. */
export type Emit = (piece: string | Uint8Array) => Promise<void>;

export interface Table {
  variables: string[];
  rows: string[][];
}

function textOf(term: Term | undefined): string {
  return term?.termType === "BlankNode" ? `_:${term.value}` : (term?.value ?? "");
}

let opened: PageStore | undefined;

async function storeAt(folder: string): Promise<PageStore> {
  opened ??= await (await import("../../web/store/store.ts")).PageStore.open(folder);
  return opened;
}

async function query(folder: string, text: string): Promise<QueryResult> {
  return (await import("../../web/sparql/query.ts")).runQuery(await storeAt(folder), text);
}

export const JOBS = {
  async extract(input: PageJob) {
    return (await import("./page-job.ts")).extractJob(input);
  },

  async pdf(job: PdfJob, emit: Emit) {
    return (await import("./pdf-job.ts")).runPdfJob(job, emit);
  },

  async store({
    folder,
    url,
    nquads,
    ...options
  }: { folder: string; url: string; nquads: string } & KeepOptions): Promise<Kept> {
    const [{ Parser }, { metadataOf }, { keepGraph }] = await Promise.all([
      import("n3"),
      import("../../web/store/page-graph.ts"),
      import("../../web/store/keep.ts"),
    ]);
    const quads = new Parser({ format: "N-Quads", blankNodePrefix: "" }).parse(nquads);
    return keepGraph(await storeAt(folder), { url, quads, metadata: metadataOf(url, new Date()) }, options);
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
      return { variables: result.variables, rows: result.rows.map((row) => row.map(textOf)) };
    }
    const parts = ["subject", "predicate", "object"] as const;
    return { variables: [...parts], rows: result.quads.map((quad) => parts.map((part) => textOf(quad[part]))) };
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobReply = { result: unknown } | { status: number; message: string };
export type WorkerMessage = JobReply | { piece: string | Uint8Array };
