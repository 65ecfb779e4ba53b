import { parseArgs } from "node:util";
import { INPUT_FLAGS, INPUT_USAGE, type Input, oneOf, onlyFile, withInput } from "../lib/commandline/input.ts";
import { writeOutput } from "../lib/commandline/output.ts";
import { RUNS_HEADER, runLine, runsOf } from "../lib/formats/runs.ts";
import { mendPdf } from "../lib/mend/mend.ts";

export const usage = `Usage: glyphmend inspect runs|complexity|extraction|structure [OPTIONS] FILE

  runs         Each text-showing operator: page, font, size, position, byte offset, codes and text
  complexity   Where each page and region is routed, and why
  extraction   For each font, how many glyphs have text, and on what evidence
  structure    The file's objects, pages, tags and damage

  -f, --format text|json   runs are text by default, and the others JSON
${INPUT_USAGE}`;

async function* runs({ pdf, options }: Input, json: boolean): AsyncGenerator<string> {
  const document = await mendPdf(pdf, options);
  if (json) return yield `${JSON.stringify(options.pages.flatMap((page) => runsOf(document, page)))}\n`;
  yield RUNS_HEADER;
  for (const page of options.pages) yield runsOf(document, page).map(runLine).join("");
}

export async function run(args: string[]): Promise<number> {
  const options = { ...INPUT_FLAGS, format: { type: "string", short: "f" }, "source-id": { type: "string" } } as const;
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  const view = oneOf("the view", positionals[0] ?? "", ["runs", "complexity", "extraction", "structure"]);
  const json = oneOf("--format", flags.format ?? (view === "runs" ? "text" : "json"), ["text", "json"]) === "json";
  const file = onlyFile(positionals.slice(1));
  await withInput(file, flags, async (input) => {
    if (view === "runs") return writeOutput(file, flags, runs(input, json));
    const { VIEWS, asText } = await import("../lib/formats/inspection.ts");
    const facts = await VIEWS[view](input.pdf, { ...input.options, sourceId: flags["source-id"] });
    return writeOutput(file, flags, [json ? `${JSON.stringify(facts, null, 2)}\n` : asText(facts)]);
  });
  return 0;
}
