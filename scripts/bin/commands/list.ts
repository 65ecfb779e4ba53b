// Fetches a list of URLs and writes one Turtle file for each, with structured-data-extractor's flags.
import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { UsageError } from "../../lib/base/errors.ts";
import { readText, refuseOverwrite } from "../../lib/base/files.ts";
import { runList } from "../../lib/web/crawl/list.ts";
import { POLITE_DEFAULTS, PoliteClient } from "../../lib/web/crawl/polite.ts";
import { inputFolderOf } from "../../lib/web/crawl/save.ts";
import { httpUrl, readLines } from "../../lib/web/crawl/urls.ts";
import { readContexts } from "../../lib/web/rdf/contexts.ts";
import { encodeReference, isIri } from "../../lib/web/rdf/iri.ts";
import { parseExtractors, parseInteger } from "../../lib/web/rdf/options.ts";

const LOG = "processed-urls.log";

export const usage = `Usage: glyphmend list -i FILE -o DIR [options]

Fetches each URL in FILE, writes its RDFa to DIR as Turtle, and appends the URL to ./${LOG}.

  -i, --input FILE                One URL a line
  -o, --output DIR
  -e, --exclude FILE              Skip the lines of this file; give ${LOG} to resume
  -no, --no-overwrite             Skip a URL whose output exists
  -ns, --namespaces P,IRI ...     Turtle prefixes
  -kn, --keep-namespaces IRI ...  Keep only rdf:type and the predicates in these namespaces
  --only NAMES                    Some of rdfa, microdata, jsonld and content (default: rdfa)
  --save DIR                      Add the pages and their PDFs to this work directory's input/
  --contexts FILE                 More JSON-LD contexts, as TOML lines of "URL" = "FILE"
  --delay MS                      The pause between requests to a host (default: ${POLITE_DEFAULTS.delayMs})
  -t, --threads N                 Hosts at a time (default: ${POLITE_DEFAULTS.threads})
  --timeout SECONDS               For one request
  --max-bytes N                   For one page or PDF
  --user-agent TEXT
  --allow-private                 Follow links and redirects to private hosts that FILE does not name`;

const LONG_NAMES = new Map([
  ["-no", "--no-overwrite"],
  ["-ns", "--namespaces"],
  ["-kn", "--keep-namespaces"],
]);

/** Spells out the two-letter flags, and repeats a flag before each of its several values. */
function normalise(args: string[]): string[] {
  let repeated: string | undefined;
  return args.flatMap((arg) => {
    if (!arg.startsWith("-")) return repeated ? [repeated, arg] : arg;
    const flag = LONG_NAMES.get(arg) ?? arg;
    repeated = flag.endsWith("namespaces") ? flag : undefined;
    return repeated ? [] : flag;
  });
}

function parsePrefix(text: string): [string, string] {
  const [, prefix, iri = ""] = /^(\p{L}[\p{L}\d_-]*|),(.+)$/u.exec(text) ?? [];
  if (!isIri(iri) || encodeReference(iri) !== iri) throw new UsageError(`"${text}" is not of the form PREFIX,IRI.`);
  return [prefix, iri];
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args: normalise(args),
    options: {
      input: { type: "string", short: "i" },
      output: { type: "string", short: "o" },
      exclude: { type: "string", short: "e" },
      "no-overwrite": { type: "boolean" },
      namespaces: { type: "string", multiple: true, default: [] },
      "keep-namespaces": { type: "string", multiple: true },
      only: { type: "string", multiple: true, default: ["rdfa"] },
      save: { type: "string" },
      contexts: { type: "string" },
      delay: { type: "string", default: String(POLITE_DEFAULTS.delayMs) },
      threads: { type: "string", short: "t", default: String(POLITE_DEFAULTS.threads) },
      timeout: { type: "string" },
      "max-bytes": { type: "string" },
      "user-agent": { type: "string" },
      "allow-private": { type: "boolean" },
      log: { type: "string", short: "l" }, // log4j's settings, which mean nothing here.
    },
  });
  if (!values.input || !values.output) throw new UsageError("give --input and --output.");
  refuseOverwrite(LOG, [values.input]);
  const listed = readLines(values.input);
  const excluded = new Set(values.exclude && existsSync(values.exclude) ? readLines(values.exclude) : []);
  const lines = listed.filter((line) => !excluded.has(line));
  const hosts = new Set(listed.map((line) => httpUrl(line)?.host));
  const client = new PoliteClient({
    policy: {
      allows: (url) => values["allow-private"] || hosts.has(url.host),
      remedy: "Add --allow-private to fetch it.",
    },
    delayMs: parseInteger("--delay", values.delay, 0),
    threads: parseInteger("--threads", values.threads, 1),
    seconds: values.timeout ? parseInteger("--timeout", values.timeout, 1, 86_400) : undefined,
    maxBytes: values["max-bytes"] ? parseInteger("--max-bytes", values["max-bytes"], 1) : undefined,
    userAgent: values["user-agent"],
  });
  const job = {
    client,
    output: values.output,
    log: LOG,
    overwrite: !values["no-overwrite"],
    prefixes: Object.fromEntries(values.namespaces.map(parsePrefix)),
    extract: {
      extractors: parseExtractors(values.only),
      keepNamespaces: values["keep-namespaces"]?.flatMap((value) => value.split(",")),
      contexts: values.contexts ? readContexts(values.contexts) : undefined,
    },
    inputFolder: values.save && inputFolderOf(values.save),
    report: (message: string): void => console.error(`glyphmend: ${message}`),
  };
  mkdirSync(values.output, { recursive: true });
  // An editor may have left the last line open, and the next URL would join it.
  if (existsSync(LOG) && /[^\n]/.test(readText(LOG).slice(-1))) appendFileSync(LOG, "\n");
  const { written, skipped, failed } = await runList(lines, job).finally(() => client.close());
  console.log(`${written} written, ${skipped + listed.length - lines.length} skipped, ${failed} failed`);
  return failed > 0 ? 1 : 0;
}
