import { parseArgs } from "node:util";
import { INPUT_FLAGS, INPUT_USAGE, onlyFile } from "../../lib/run/cli/input.ts";
import { OCR_FLAGS, OCR_USAGE } from "../../lib/run/cli/ocr-flags.ts";
import { printRecords } from "../../lib/run/cli/print-records.ts";
import { RECORD_FLAGS, RECORD_USAGE } from "../../lib/run/cli/record-flags.ts";

export const usage = `Usage: glyphmend extract-adaptive --input FILE [OPTIONS]

Prints a PDF's spans, blocks, tables, form fields, chunks and routes, as artifact-jsonl unless told otherwise.

${RECORD_USAGE}
${INPUT_USAGE}
${OCR_USAGE}`;

export function run(args: string[]): Promise<number> {
  const options = { ...INPUT_FLAGS, ...OCR_FLAGS, ...RECORD_FLAGS, input: { type: "string", short: "i" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const file = onlyFile(values.input === undefined ? positionals : [values.input, ...positionals]);
  return printRecords(file, { format: "artifact-jsonl", ...values });
}
