import { parseArgs } from "node:util";
import { INPUT_FLAGS, onlyFile, withInput } from "../../lib/run/cli/input.ts";
import { FORMAT_FLAGS, isJson, REPORT_USAGE, report } from "../../lib/run/cli/report.ts";
import { infoOf } from "../../lib/write/inspect/inspection.ts";

export const usage = `Usage: glyphmend info [OPTIONS] FILE

Prints a PDF's version, pages, metadata and outline.

${REPORT_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({
    args,
    options: { ...INPUT_FLAGS, ...FORMAT_FLAGS },
    allowPositionals: true,
  });
  const [file, json] = [onlyFile(positionals), isJson(flags, false)];
  await withInput(file, flags, ({ pdf }) => report(file, flags, json, infoOf(pdf)));
  return 0;
}
