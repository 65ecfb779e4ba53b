import { parseArgs } from "node:util";
import { evidenceText, explainMaps } from "../../lib/infer/weigh/explain.ts";
import { mendPdf } from "../../lib/mend/mend.ts";
import { INPUT_FLAGS, INPUT_USAGE, type Input, oneOf, onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { writeOutput } from "../../lib/run/cli/output.ts";
import { FORMAT_FLAGS, isJson, report } from "../../lib/run/cli/report.ts";
import { extractionOf, structureOf } from "../../lib/write/inspect/inspection.ts";
import { runsOf, runsTable } from "../../lib/write/inspect/runs.ts";
import { Extraction } from "../../lib/write/records/extraction.ts";
import { routesOf } from "../../lib/write/records/jsonl.ts";
import { supplyPages } from "../../lib/write/records/supply.ts";

export const usage = `Usage: glyphmend inspect runs|evidence|complexity|extraction|structure [OPTIONS] FILE

  runs         Each text-showing operator: page, font, size, position, byte offset, codes and text
  evidence     For each glyph, what every source proposed and why the winner won
  complexity   Where each page and region is routed, and why
  extraction   For each font, how many glyphs have text, and on what evidence
  structure    The file's objects, pages, tags and damage

  -f, --format text|json   runs and evidence are text by default, and the others JSON
${INPUT_USAGE}`;

const VIEWS = {
  /** It tells where pages would go, and sends none to OCR. */
  complexity: (pdf: Input["pdf"], options: Input["options"] & { sourceId?: string }): Promise<object> =>
    routesOf(new Extraction(pdf, supplyPages(pdf, { ...options, ocr: false }, { enabled: false }), options)),
  extraction: extractionOf,
  structure: structureOf,
};

async function* runs({ pdf, options }: Input, json: boolean): AsyncGenerator<string> {
  const document = await mendPdf(pdf, options);
  if (json) return yield `${JSON.stringify(options.pages.flatMap((page) => runsOf(document, page)))}\n`;
  yield* runsTable(document, options.pages);
}

async function evidence({ pdf, options }: Input, json: boolean): Promise<string[]> {
  const document = await mendPdf(pdf, options);
  const records = explainMaps(document.survey, document.evidence, document.maps);
  return json ? [`${JSON.stringify(records)}\n`] : records.map(evidenceText);
}

export async function run(args: string[]): Promise<number> {
  const options = { ...INPUT_FLAGS, ...FORMAT_FLAGS, "source-id": { type: "string" } } as const;
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  const view = oneOf("the view", positionals[0] ?? "", ["runs", "evidence", "complexity", "extraction", "structure"]);
  const json = isJson(flags, view !== "runs" && view !== "evidence");
  const file = onlyFile(positionals.slice(1));
  await withInput(file, flags, async (input) => {
    if (view === "runs") return writeOutput(file, flags, runs(input, json));
    if (view === "evidence") return writeOutput(file, flags, await evidence(input, json));
    const facts = await VIEWS[view](input.pdf, { ...input.options, sourceId: flags["source-id"] });
    return report(file, flags, json, facts);
  });
  return 0;
}
