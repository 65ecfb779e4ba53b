import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { InputError, messageOf, naming, UsageError } from "../../lib/base/errors.ts";
import { readInput } from "../../lib/base/files.ts";
import { MEND_FLAGS, MEND_USAGE, mendOptions } from "../../lib/run/cli/mend-flags.ts";
import { writePieces } from "../../lib/run/cli/output.ts";
import { describeCoverage } from "../../lib/write/xml/coverage.ts";
import { type MapXmlOptions, mapFiles } from "../../lib/write/xml/files.ts";
import { findPairs, type Pair } from "../../lib/write/xml/pairs.ts";

export const usage = `Usage: glyphmend map-xml [options] XML_PATH PDF_PATH OUTPUT_DIR
       mapPdfToXml [options] XML_PATH PDF_PATH OUTPUT_DIR

Wraps the text of XML or HTML in spans that give its page, box and font in the PDF. Paths are files or folders.

  -q                     No progress lines
  --xml, --json          The output's format, XML by default
  --xml-extention=EXT    In a folder, read only *.EXT as XML
  --map-file=FILE        Pairs, one a line: XML path, tab, PDF path
  --skip-conditions=LIST Elements to leave out, as name or name:class; head by default, except in TEI
  --empty-spans          Write text that only the PDF has as empty spans
  --split-cdata          Cut CDATA sections into one for each printed line
  --view                 Also write NAME.xml.html, which shows the two side by side
  --ignore-restrictions  Read a PDF that forbids copying its text
${MEND_USAGE.replace(/.*--source .*\n/, "")}`;

const { source: _, ...PDF_FLAGS } = MEND_FLAGS;
const FLAGS = {
  ...PDF_FLAGS,
  quiet: { type: "boolean", short: "q" },
  xml: { type: "boolean" },
  json: { type: "boolean" },
  "xml-extention": { type: "string" },
  "xml-extension": { type: "string" },
  "map-file": { type: "string" },
  "skip-conditions": { type: "string" },
  "empty-spans": { type: "boolean" },
  "split-cdata": { type: "boolean" },
  view: { type: "boolean" },
  "ignore-restrictions": { type: "boolean" },
} as const;

interface Job extends Pair {
  /** The mapped document, and then the side-by-side page if it is wanted. */
  outputs: string[];
}

/** The same for all the names and links of one file. */
function identity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Returns a check that refuses a job whose output is an input, or another job's output too. */
function outputCheck(jobs: readonly Job[], otherInputs: string[]): (job: Job) => void {
  const paths = [...jobs.flatMap(({ source, pdf }) => [source, pdf]), ...otherInputs];
  const inputs = new Map(paths.map((path) => [identity(path), path]));
  inputs.delete(undefined);
  const writers = new Map<string, Job[]>(jobs.map((job) => [job.name, []]));
  for (const job of jobs) writers.get(job.name)?.push(job);
  return (job) => {
    const rival = writers.get(job.name)?.find((other) => other !== job);
    if (rival) {
      const both = [job, rival].map(({ source, pdf }) => `${source} with ${pdf}`).join(" and ");
      throw new InputError(`${job.outputs[0]}: two pairs share this output, ${both}. Rename a PDF or map them apart.`);
    }
    for (const output of job.outputs) {
      const input = inputs.get(identity(output));
      if (input)
        throw new InputError(`${output}: the output would overwrite the input ${input}. Choose another folder.`);
    }
  };
}

async function mapPair({ source, pdf, outputs }: Job, options: MapXmlOptions, quiet: boolean): Promise<void> {
  const [sourceFile, pdfFile] = [source, pdf].map((name) => ({ name, bytes: readInput(name) }));
  const mapped = await mapFiles(sourceFile, pdfFile, { ...options, viewTitle: outputs[1] && basename(pdf) });
  await naming(outputs[0], () => writePieces(outputs[0], mapped.output));
  if (mapped.view) await writePieces(outputs[1], mapped.view);
  if (!quiet) console.error(`[INFO] ${outputs[0]}: ${describeCoverage(mapped.coverage)}`);
  for (const warning of mapped.warnings) console.error(`[WARN] ${source} with ${pdf}: ${warning}`);
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (positionals.length < 3) {
    // mapPdfToXml's scripts expect this on standard output, with status 1.
    console.log(usage);
    return 1;
  }
  if (positionals.length > 3) throw new UsageError("there are more than three paths. Name folders to map many pairs.");
  const [sourcePath, pdfPath, folder] = positionals;
  const { quiet = false, "map-file": mapFile } = values;
  const format = values.json && !values.xml ? "json" : "xml";
  const options: MapXmlOptions = {
    ...(await mendOptions(values)),
    format,
    skipConditions: values["skip-conditions"]?.split(",").map((condition) => condition.trim()),
    emptySpans: values["empty-spans"],
    splitCdata: values["split-cdata"],
    ignoreRestrictions: values["ignore-restrictions"],
  };
  const extension = values["xml-extention"] ?? values["xml-extension"];
  const { pairs, unpaired } = findPairs(sourcePath, pdfPath, { extension, mapFile });
  if (!quiet) for (const pdf of unpaired) console.error(`[INFO] ${pdf}: no source text has its name; passed over`);
  if (pairs.length === 0)
    throw new InputError("no pairs were found. Give each XML file its PDF's name, or use --map-file.");

  const suffixes = values.view ? [format, "xml.html"] : [format];
  const jobs = pairs.map((pair) => ({ ...pair, outputs: suffixes.map((end) => join(folder, `${pair.name}.${end}`)) }));
  const check = outputCheck(jobs, mapFile ? [mapFile] : []);
  let status = 0;
  for (const job of jobs) {
    try {
      check(job);
      await mapPair(job, options, quiet);
    } catch (error) {
      console.error(`[ERROR] ${messageOf(error)}`);
      status = 1;
    }
  }
  return status;
}
