import { parseArgs } from "node:util";
import { UsageError } from "../../lib/base/errors.ts";
import { inDrawnOrder } from "../../lib/decode/drawn-order.ts";
import { plainText } from "../../lib/decode/plain-text.ts";
import { mendPdf } from "../../lib/mend/mend.ts";
import { Team } from "../../lib/read/pdf/share-pages.ts";
import { damaged, INPUT_FLAGS, INPUT_USAGE, type Input, onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { chunkSettings, MARKDOWN_FLAGS, MARKDOWN_USAGE } from "../../lib/run/cli/markdown-flags.ts";
import { OCR_FLAGS, OCR_USAGE, ocrSettings } from "../../lib/run/cli/ocr-flags.ts";
import { warn, writeOutput } from "../../lib/run/cli/output.ts";
import { RECORD_FLAGS, RECORD_USAGE } from "../../lib/run/cli/record-flags.ts";
import { readScans, recognisedLines } from "../../lib/scans/scans.ts";
import { damageOn, textWarnings } from "../../lib/write/report/warnings.ts";

export const usage = `Usage: glyphmend extract [OPTIONS] FILE

Prints a PDF's repaired text in reading order, with a form feed after each page.

${MARKDOWN_USAGE}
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
  ...MARKDOWN_FLAGS,
  fast: { type: "boolean" },
  "raw-recall": { type: "boolean" },
  adaptive: { type: "boolean" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

/** Plain text, or with a team to do the work, Markdown or chunks. */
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
    const { printMarkdown } = await import("../../lib/run/cli/print-markdown.ts");
    await printMarkdown(input, flags, { document, scans, team });
  } else {
    const ordered = flags.fast ? { ...survey, pages: survey.pages.map(inDrawnOrder) } : survey;
    await writeOutput(file, flags, [plainText(ordered, decoder, { pages, recognised: recognisedLines(scans) }).bytes]);
  }
  warn(
    file,
    textWarnings(document, scans, pages).map((warning) => warning.message),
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
  if ([markdown, flags.chunks, flags.fast, flags["raw-recall"], adaptive].filter(Boolean).length > 1)
    throw new UsageError("--markdown, --chunks, --fast, --raw-recall and --adaptive exclude one another. Give one.");
  if (adaptive)
    return (await import("../../lib/run/cli/print-records.ts")).printRecords(file, { format: "json", ...flags });
  const stray = Object.keys(RECORD_FLAGS).find(
    (flag) => flag in flags && !["format", "source-id", "allow-partial"].includes(flag),
  );
  if (stray) throw new UsageError(`--${stray} is for records. Add --adaptive.`);
  if (flags.images !== undefined && !markdown) throw new UsageError("--images is for Markdown. Add --markdown.");
  if (flags.chunks) chunkSettings(flags);
  else if (flags["chunk-size"] ?? flags["chunk-overlap"])
    throw new UsageError("--chunk-size and --chunk-overlap are for chunks. Add --chunks.");
  const team = markdown || flags.chunks ? new Team() : undefined;
  return withInput(file, flags, (input) => printText(input, flags, team)).finally(() => team?.close());
}
