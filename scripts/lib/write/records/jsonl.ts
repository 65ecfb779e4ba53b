// The forms of JSON that records are written in.
import { machine } from "#machine";
import { LimitError } from "../../base/errors.ts";
import type { Extraction } from "./extraction.ts";
import { jsonLines } from "./json-lines.ts";
import { Spool } from "./spool.ts";
import type { Family, RouteTraceRecord } from "./types.ts";

export const BATCH_ORDER: readonly Family[] = [
  "spans",
  "blocks",
  "tables",
  "formulas",
  "form_fields",
  "route_traces",
  "specialist_requests",
  "specialist_attempts",
  "specialist_responses",
  "specialist_results",
  "rag_chunks",
  "debug_assets",
];

export interface StreamLimits {
  outputBytes?: number;
  pageBytes?: number;
}

/** The SHA-256 of each family's lines. It is taken page by page: a book's spans are more than one string can hold. */
export class FamilyHashes {
  private readonly hashes = new Map(BATCH_ORDER.map((family) => [family, machine.sha256()]));

  /** Returns the lines. */
  add(family: Family, records: readonly object[]): Buffer {
    const lines = jsonLines(records);
    this.hashes.get(family)?.update(lines);
    return lines;
  }

  digests(): Record<Family, string> {
    const entries = [...this.hashes].map(([family, hash]) => [family, hash.digest("hex")]);
    return Object.fromEntries(entries);
  }
}

/** The manifest comes first and counts the rest, so that is held until the last page is done. */
async function* batch(
  extraction: Extraction,
  write: (manifest: string, family: (name: Family) => Iterable<Buffer>) => Iterable<string | Buffer>,
): AsyncGenerator<string | Buffer> {
  using spool = new Spool<Family>();
  const hashes = new FamilyHashes();
  for await (const { artifacts } of extraction.parts()) {
    for (const family of BATCH_ORDER)
      if (artifacts[family].length > 0) spool.add(family, hashes.add(family, artifacts[family]));
  }
  yield* write(JSON.stringify(extraction.manifest(hashes.digests())), (family) => spool.read(family));
}

export function artifactJsonl(extraction: Extraction): AsyncGenerator<string | Buffer> {
  return batch(extraction, function* (manifest, family) {
    yield `${manifest}\n`;
    for (const name of BATCH_ORDER) yield* family(name);
  });
}

/** The manifest, with an array for each family of records. */
export function wholeJson(extraction: Extraction): AsyncGenerator<string | Buffer> {
  return batch(extraction, function* (manifest, family) {
    yield manifest.slice(0, -1);
    for (const name of BATCH_ORDER) {
      let comma = "";
      yield `,"${name}":[`;
      for (const lines of family(name)) {
        yield comma + lines.toString().trimEnd().replaceAll("\n", ",");
        comma = ",";
      }
      yield "]";
    }
    yield "}\n";
  });
}

/** A page is written whole or not at all, so a limit never leaves half a record. */
export async function* streamJsonl(
  extraction: Extraction,
  { outputBytes = Infinity, pageBytes = Infinity }: StreamLimits,
): AsyncGenerator<Buffer> {
  let written = 0;
  for await (const events of extraction.events()) {
    const lines = jsonLines(events);
    const page = events[0].provenance.page_index;
    const { length } = lines;
    if (events[0].sequence_scope === "page" && length > pageBytes)
      throw new LimitError(
        `page ${(page ?? 0) + 1}: MemoryBudgetExceeded: its records take more than ${pageBytes} bytes. Raise --max-page-memory-bytes.`,
      );
    written += length;
    if (written > outputBytes)
      throw new LimitError(
        `OutputLimitExceeded: the stream is longer than ${outputBytes} bytes. Raise --max-output-bytes.`,
      );
    yield lines;
  }
}

export async function* familyJsonl(extraction: Extraction, family: Family): AsyncGenerator<Buffer> {
  for await (const { artifacts } of extraction.parts()) yield jsonLines(artifacts[family]);
}

/** The route traces of pages and of regions. */
export async function routesOf(extraction: Extraction): Promise<object> {
  const traces: RouteTraceRecord[] = [];
  for await (const { artifacts } of extraction.parts()) traces.push(...artifacts.route_traces);
  const { schema_version, document_id, source_id } = extraction.manifest();
  const [pages, regions] = ["page_route", "region_route"].map((kind) =>
    traces.filter((trace) => trace.trace_kind === kind),
  );
  return { schema_version, document_id, source_id, pages, regions };
}
