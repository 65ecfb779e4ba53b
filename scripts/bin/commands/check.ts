import { parseArgs } from "node:util";
import { INPUT_FLAGS, onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { FORMAT_FLAGS, isJson, REPORT_USAGE, report } from "../../lib/run/cli/report.ts";
import { structureOf } from "../../lib/write/inspect/inspection.ts";

export const usage = `Usage: glyphmend check [OPTIONS] FILE

Reads every object, stream, page and font of a PDF and lists the damage. It exits with 1 if there is any.

${REPORT_USAGE}
  --permissive           Exit with 0 if the PDF can be read at all`;

export function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({
    args,
    options: { ...INPUT_FLAGS, ...FORMAT_FLAGS },
    allowPositionals: true,
  });
  const [file, json] = [onlyFile(positionals), isJson(flags, false)];
  return withInput(file, { ...flags, strict: false }, async ({ pdf, options }) => {
    const { damage } = await structureOf(pdf, options);
    await report(file, flags, json, {
      status: damage.length > 0 ? "damaged" : "ok",
      page_count: pdf.pages.length,
      damage,
    });
    return damage.length > 0 && !flags.permissive ? 1 : 0;
  });
}
