import { parseArgs } from "node:util";
import { UsageError } from "../../lib/base/errors.ts";
import { inDrawnOrder } from "../../lib/decode/drawn-order.ts";
import { plainText } from "../../lib/decode/plain-text.ts";
import { mendPdf } from "../../lib/mend/mend.ts";
import { Team } from "../../lib/read/pdf/share-pages.ts";
import { damaged, INPUT_FLAGS, INPUT_USAGE, type Input, onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { keepsFurniture } from "../../lib/run/cli/mend-flags.ts";
import { OCR_FLAGS, OCR_USAGE, ocrSettings } from "../../lib/run/cli/ocr-flags.ts";
import { warn, writeOutput } from "../../lib/run/cli/output.ts";
import { RECORD_FLAGS, RECORD_USAGE } from "../../lib/run/cli/record-flags.ts";
import { readScans, recognisedLines } from "../../lib/scans/scans.ts";
import { damageOn, glyphWarnings, scanWarnings } from "../../lib/write/report/warnings.ts";

export const usage = `Usage: glyphmend extract [OPTIONS] FILE

Prints a PDF's repaired text in reading order, with a form feed after each page.

  -m, --markdown         Markdown, with headings, lists and tables
  --keep-furniture       Keep running heads and feet in Markdown (or KEEP_FURNITURE=1)
  --fast                 The order of the content stream
  --raw-recall           The same as the default, which drops nothing
${INPUT_USAGE}
${OCR_USAGE}

With --adaptive it prints records, as json unless told otherwise:
${RECORD_USAGE}`;

const FLAGS = {
  ...INPUT_FLAGS,
  ...OCR_FLAGS,
  ...RECORD_FLAGS,
  markdown: { type: "boolean", short: "m" },
  "keep-furniture": { type: "boolean" },
  fast: { type: "boolean" },
  "raw-recall": { type: "boolean" },
  adaptive: { type: "boolean" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

/** Plain text, or with a team to do the work, Markdown. */
async function printText(input: Input, flags: Flags, team: Team | undefined): Promise<number> {
  const { file, pdf, options } = input;
  const { pages } = options;
  const ocr = ocrSettings(flags, input);
  const document = await mendPdf(pdf, { ...options, keepPages: team });
  const { survey, decoder } = document;
  const damage = pages.flatMap((page) => damageOn(page, survey.pages[page].problems));
  if (flags.strict && damage.length > 0) throw damaged(damage[0].message);
  const scans = await readScans(document, ocr, pages);
  if (team) {
    const { markdownOf } = await import("../../lib/write/markdown/pages.ts");
    const keepFurniture = flags["keep-furniture"] ?? keepsFurniture();
    await writeOutput(file, flags, [await markdownOf(document, scans, { ...options, keepFurniture, team })]);
  } else {
    const ordered = flags.fast ? { ...survey, pages: survey.pages.map(inDrawnOrder) } : survey;
    await writeOutput(file, flags, [plainText(ordered, decoder, { pages, recognised: recognisedLines(scans) }).bytes]);
  }
  warn(
    file,
    [...damage, ...scanWarnings(scans), ...glyphWarnings(document, pages)].map((warning) => warning.message),
  );
  return 0;
}

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const file = onlyFile(positionals);
  const format = flags.format?.trim().toLowerCase();
  const markdown = flags.markdown || format === "markdown" || format === "md";
  const adaptive =
    flags.adaptive || flags.trace || (format !== undefined && !["text", "txt", "markdown", "md"].includes(format));
  if ([markdown, flags.fast, flags["raw-recall"], adaptive].filter(Boolean).length > 1)
    throw new UsageError("--markdown, --fast, --raw-recall and --adaptive exclude one another. Give one.");
  if (adaptive)
    return (await import("../../lib/run/cli/print-records.ts")).printRecords(file, { format: "json", ...flags });
  const stray = Object.keys(RECORD_FLAGS).find(
    (flag) => flag in flags && !["format", "source-id", "allow-partial"].includes(flag),
  );
  if (stray) throw new UsageError(`--${stray} is for records. Add --adaptive.`);
  const team = markdown ? new Team() : undefined;
  return withInput(file, flags, (input) => printText(input, flags, team)).finally(() => team?.close());
}
