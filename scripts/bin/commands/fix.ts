import { parseArgs } from "node:util";
import { mendPdf } from "../../lib/mend/mend.ts";
import { onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { MEND_FLAGS, MEND_USAGE, textForm } from "../../lib/run/cli/mend-flags.ts";
import { OCR_FLAGS, OCR_USAGE, ocrSettings } from "../../lib/run/cli/ocr-flags.ts";
import { guardOutput, warn, writeOutput } from "../../lib/run/cli/output.ts";
import { readScans } from "../../lib/scans/scans.ts";
import { repairPdf } from "../../lib/write/pdf/repair.ts";
import { damageOn, glyphWarnings, scanWarnings } from "../../lib/write/report/warnings.ts";

export const usage = `Usage: glyphmend fix [OPTIONS] FILE

Writes a copy of a PDF that looks the same, and whose text copies and searches rightly. Scans get a text layer.

  -o, --output FILE      Where to write, NAME.fixed.pdf beside FILE by default; - is standard output
  --text-as FORM         invisible, which the most readers get right, or the smaller actual-text (or TEXT_AS)
${MEND_USAGE}
${OCR_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const options = {
    ...MEND_FLAGS,
    ...OCR_FLAGS,
    "text-as": { type: "string" },
    output: { type: "string", short: "o" },
  } as const;
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  const file = onlyFile(positionals);
  const output = flags.output ?? `${file.replace(/\.pdf$/i, "")}.fixed.pdf`;
  const textAs = textForm(flags["text-as"]);
  guardOutput(output, file, flags);
  return withInput(file, flags, async (input) => {
    const ocr = ocrSettings(flags, input);
    const document = await mendPdf(input.pdf, input.options);
    const scans = await readScans(document, { ...ocr, pictures: false });
    const { bytes, changed, notes } = await repairPdf(document, { jobs: input.options.jobs, textAs, scans });
    await writeOutput(file, { ...flags, output }, [bytes]);
    const damage = document.survey.pages.flatMap(({ problems }, index) => damageOn(index, problems));
    const warnings = [...damage, ...scanWarnings(scans), ...glyphWarnings(document)];
    warn(file, [...warnings.map(({ message }) => message), ...notes]);
    if (output !== "-")
      console.log(
        changed
          ? `Wrote ${output}.`
          : `${notes.length > 0 ? "Not repaired" : "Nothing to repair"}: ${output} is a copy.`,
      );
    return 0;
  });
}
