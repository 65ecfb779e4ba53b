// Fetches each URL of a list and writes its triples to a Turtle file of its own.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../errors.ts";
import { writeAtomic } from "../files.ts";
import { extractParsed } from "../web/extract.ts";
import { serialise } from "../web/formats.ts";
import { parsePage } from "../web/page.ts";
import type { ExtractOptions } from "../web/types.ts";
import { follow, isTransient, type Resource } from "./fetch.ts";
import { linksOf } from "./links.ts";
import type { PoliteClient } from "./polite.ts";
import { save, shortHash } from "./save.ts";
import { httpUrl, requireHttpUrl } from "./urls.ts";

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
  const savedPdfs = new Set<string>();
  const fetchAll = (url: URL): Promise<Resource> =>
    follow(url, (hop) => job.client.get(hop, job.inputFolder ? "page or pdf" : "page"));

  /** A PDF that may yet come fails its page, so that the next run tries again. A dead link does not. */
  const savePdf = async (url: URL, inputFolder: string): Promise<void> => {
    if (savedPdfs.has(url.href)) return;
    try {
      const resource = await fetchAll(url);
      if (resource.kind !== "pdf") throw new InputError("it is no PDF.");
      save(inputFolder, resource);
    } catch (error) {
      if (isTransient(error) || !(error instanceof InputError)) throw new InputError(`${url}: ${messageOf(error)}`);
      job.report(`${url}: not saved: ${error.message}`);
    }
    savedPdfs.add(url.href);
  };

  const turtleOf = async (line: string): Promise<string> => {
    const resource = await fetchAll(requireHttpUrl(line));
    const { url, kind, contentType, body } = resource;
    if (kind !== "page" && !(kind === "pdf" && job.inputFolder)) {
      throw new InputError(`it is ${contentType} and no HTML page. Take it off the list.`);
    }
    if (job.inputFolder) save(job.inputFolder, resource);
    if (kind === "pdf") return "";
    const page = await parsePage(body, { base: url.href, contentType });
    const { quads, problems } = await extractParsed(page, job.extract);
    for (const problem of problems) job.report(`${line}: ${problem}`);
    if (job.inputFolder) for (const pdf of linksOf(page, quads).pdfs) await savePdf(pdf, job.inputFolder);
    return serialise(quads, "turtle", job.prefixes);
  };

  const runLine = async (line: string): Promise<keyof ListCounts> => {
    const file = join(job.output, outputName(line));
    if (!job.overwrite && existsSync(file)) return "skipped";
    try {
      writeAtomic(file, await turtleOf(line));
      appendFileSync(job.log, `${line}\n`);
      return "written";
    } catch (error) {
      job.report(`${line}: ${messageOf(error)}`);
      appendFileSync(job.log, `ERROR : ${line}\n`);
      return "failed";
    }
  };

  const byHost = new Map<string | undefined, string[]>();
  for (const line of lines) {
    const host = httpUrl(line)?.host;
    byHost.get(host)?.push(line) ?? byHost.set(host, [line]);
  }
  await Promise.all(
    [...byHost.values()].map(async (group) => {
      for (const line of group) counts[await runLine(line)]++;
    }),
  );
  return counts;
}
