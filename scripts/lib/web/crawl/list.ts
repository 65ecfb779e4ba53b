// Fetches each URL of a list and writes its triples to a Turtle file of its own.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../base/errors.ts";
import { writeAtomic } from "../../base/files.ts";
import { extractParsed } from "../rdf/extract.ts";
import { serialise } from "../rdf/formats.ts";
import { parsePage } from "../rdf/page.ts";
import type { ExtractOptions } from "../rdf/types.ts";
import { follow, type Resource } from "./fetch.ts";
import { isTransient } from "./fetch-error.ts";
import { linksOf } from "./links.ts";
import type { PoliteClient } from "./polite.ts";
import { save, shortHash } from "./save.ts";
import { requireRealPage } from "./stand-in.ts";
import { httpUrl, requireHttpUrl, withoutCredentials } from "./urls.ts";

export interface ListJob {
  client: PoliteClient;
  output: string;
  /** Each finished line is appended here. */
  log: string;
  overwrite: boolean;
  prefixes: Record<string, string>;
  extract: ExtractOptions;
  /** Where to save pages and their PDFs. */
  inputFolder?: string;
  report(message: string): void;
}

export interface ListCounts {
  written: number;
  skipped: number;
  failed: number;
}

const LONGEST_FILE_NAME = 255;

/** The form encoding, as Java's URLEncoder gives it. A name too long for a file system is cut and given a hash. */
export function outputName(line: string): string {
  const stem = new URLSearchParams({ "": line }).toString().slice(1);
  return stem.length + 4 <= LONGEST_FILE_NAME ? `${stem}.ttl` : `${stem.slice(0, 200)}-${shortHash(line)}.ttl`;
}

export async function runList(lines: readonly string[], job: ListJob): Promise<ListCounts> {
  const counts = { written: 0, skipped: 0, failed: 0 };
  const settledPdfs = new Set<string>();
  const fetchAll = (url: URL): Promise<Resource> =>
    follow(url, (hop) => job.client.get(hop, job.inputFolder ? "page or pdf" : "page"));

  const keep = (resource: Resource): void => {
    const note = job.inputFolder && save(job.inputFolder, resource);
    if (note) job.report(`${resource.url}: ${note}`);
  };

  /** False for a PDF that may yet come, so that its page is tried again. A dead link is settled. */
  const settlePdf = async (url: URL): Promise<boolean> => {
    try {
      const resource = await fetchAll(url);
      const { kind, contentType, body } = resource;
      if (kind === "page") requireRealPage(await parsePage(body, { base: resource.url.href, contentType }), []);
      if (kind !== "pdf") throw new InputError("it is no PDF.");
      keep(resource);
      return true;
    } catch (error) {
      job.report(`${url}: not saved: ${messageOf(error)}`);
      return error instanceof InputError && !isTransient(error);
    }
  };

  /** Returns whether nothing is left to do for this line. The Turtle file is written last. */
  const fetchInto = async (line: string, file: string): Promise<boolean> => {
    const { inputFolder } = job;
    const resource = await fetchAll(requireHttpUrl(line));
    const { url, kind, contentType, body } = resource;
    if (kind !== "page" && !(kind === "pdf" && inputFolder)) {
      throw new InputError(`it is ${contentType} and no HTML page. Take it off the list.`);
    }
    // A PDF on the list gives what an empty page does.
    const page = await parsePage(kind === "page" ? body : "", { base: url.href, contentType });
    const { quads, problems } = await extractParsed(page, job.extract);
    if (kind === "page") requireRealPage(page, quads);
    keep(resource);
    for (const problem of problems) job.report(`${line}: ${problem}`);
    let whole = true;
    if (inputFolder) {
      for (const pdf of linksOf(page, quads).pdfs) {
        if (settledPdfs.has(pdf.href) || (await settlePdf(pdf))) settledPdfs.add(pdf.href);
        else whole = false;
      }
    }
    writeAtomic(file, await serialise(quads, "turtle", { prefixes: job.prefixes }));
    return whole;
  };

  const runLine = async (line: string): Promise<keyof ListCounts> => {
    const file = join(job.output, outputName(line));
    if (!job.overwrite && existsSync(file)) return "skipped";
    const shown = withoutCredentials(line);
    const done = await fetchInto(line, file).catch((error) => job.report(`${shown}: ${messageOf(error)}`));
    appendFileSync(job.log, done ? `${line}\n` : `ERROR : ${shown}\n`);
    return done ? "written" : "failed";
  };

  const byHost = Map.groupBy(lines, (line) => httpUrl(line)?.host);
  await Promise.all(
    [...byHost.values()].map(async (group) => {
      for (const line of group) counts[await runLine(line)]++;
    }),
  );
  return counts;
}
