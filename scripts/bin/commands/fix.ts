import { parseArgs } from "node:util";
import { mendPdf } from "../../lib/mend/mend.ts";
import { onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { MEND_FLAGS, MEND_USAGE } from "../../lib/run/cli/mend-flags.ts";
import { guardOutput, warn, writeOutput } from "../../lib/run/cli/output.ts";
import { repairPdf } from "../../lib/write/pdf/repair.ts";
import { damageOn, glyphWarnings } from "../../lib/write/report/warnings.ts";

export const usage = `Usage: glyphmend fix [OPTIONS] FILE

Writes a copy of a PDF that looks the same, and whose text copies and searches rightly.

  -o, --output FILE      Where to write, NAME.fixed.pdf beside FILE by default; - is standard output
${MEND_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const options = { ...MEND_FLAGS, output: { type: "string", short: "o" } } as const;
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  const file = onlyFile(positionals);
  const output = flags.output ?? `${file.replace(/\.pdf$/i, "")}.fixed.pdf`;
  guardOutput(output, file, flags);
  return withInput(file, flags, async (input) => {
    const document = await mendPdf(input.pdf, input.options);
    const { bytes, changed, notes } = await repairPdf(document, input.options);
    await writeOutput(file, { ...flags, output }, [bytes]);
    const { pages } = document.survey;
    const scans = pages.filter((page) => page.scanned).length;
    const damage = pages.flatMap(({ problems }, index) => damageOn(index, problems));
    warn(file, [
      ...[...damage, ...glyphWarnings(document)].map(({ message }) => message),
      ...(scans > 0 ? [`scanned pages, which stay without text: ${scans}. Read them with glyphmend extract.`] : []),
      ...notes,
    ]);
    if (output !== "-") console.log(changed ? `Wrote ${output}.` : `Nothing to repair: ${output} is a copy.`);
    return 0;
  });
}
