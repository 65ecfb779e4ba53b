// What the commands that read one PDF have in common.

import { resolve } from "node:path";
import type { parseArgs } from "node:util";
import { InputError, naming, UsageError } from "../../base/errors.ts";
import { readInput } from "../../base/files.ts";
import type { MendOptions } from "../../mend/mend.ts";
import { openPdf, type Pdf } from "../../read/pdf/open.ts";
import { withoutOcrLayers } from "../../read/pdf/pages.ts";
import type { ScanOptions } from "../../scans/types.ts";
import { requireStreamsWithin } from "../../write/records/stream-limit.ts";
import type { Diagnostic } from "../../write/report/warnings.ts";
import { MEND_FLAGS, MEND_USAGE, mendOptions } from "./mend-flags.ts";
import { warn } from "./output.ts";
import { readFoundSource, sourceBeside } from "./source-file.ts";

export const INPUT_FLAGS = {
  ...MEND_FLAGS,
  pages: { type: "string", short: "p" },
  output: { type: "string", short: "o" },
  strict: { type: "boolean" },
  permissive: { type: "boolean" },
  "max-decoded-stream-bytes": { type: "string" },
} as const;

export const INPUT_USAGE = `  -p, --pages LIST       Pages from 1, such as 1-10 or 1,3,5
  -o, --output FILE      Write there instead of to standard output
  --strict               Fail on a damaged PDF; --permissive, the default, reads what it can
  --max-decoded-stream-bytes N   Refuse a stream that decodes to more
${MEND_USAGE}`;

export type InputFlags = ReturnType<typeof parseArgs<{ options: typeof INPUT_FLAGS }>>["values"];

export interface Input {
  file: string;
  pdf: Pdf;
  /** With the pages asked for, or all. */
  options: MendOptions & ScanOptions & { pages: readonly number[] };
}

export function wholeNumber(
  flag: string,
  text: string | undefined,
  least = 1,
  most = Number.MAX_SAFE_INTEGER,
): number | undefined {
  if (text === undefined) return undefined;
  if (/^\s*\d+\s*$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  const range = most === Number.MAX_SAFE_INTEGER ? `from ${least}` : `from ${least} to ${most}`;
  throw new UsageError(`--${flag} is "${text}". Give a whole number ${range}.`);
}

export function oneOf<T extends string>(what: string, text: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === text.trim().toLowerCase());
  if (choice) return choice;
  throw new UsageError(`${what} is "${text}". Choose from ${choices.join(", ")}.`);
}

/** The rising indices that a list such as `1-3,7,10-` names. A range may run past the last page. */
export function parsePages(list: string, count: number): number[] {
  const chosen = new Uint8Array(count);
  for (const part of list.split(",").filter((each, at) => at === 0 || each.trim())) {
    const match = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part);
    const first = Number(match?.[1]);
    const last = match?.[2] ? Number(match[3] || Infinity) : first;
    if (!(first >= 1 && last >= first))
      throw new UsageError(`the pages are "${list}". Give them from 1, as in 1-10 or 1,3,5.`);
    if (first > count) throw new InputError(`there is no page ${first}. Choose pages from 1 to ${count}.`);
    chosen.fill(1, first - 1, last);
  }
  return [...chosen.keys()].filter((index) => chosen[index]);
}

export function onlyFile(positionals: string[]): string {
  if (positionals.length !== 1) throw new UsageError(`name one PDF, not ${positionals.length}.`);
  return positionals[0];
}

/** Opens the PDF and runs `job` on it; errors name the file. */
export async function withInput<T>(file: string, flags: InputFlags, job: (input: Input) => Promise<T>): Promise<T> {
  if (flags.strict && flags.permissive) throw new UsageError("--strict and --permissive disagree. Give one.");
  const limit = wholeNumber("max-decoded-stream-bytes", flags["max-decoded-stream-bytes"]);
  const options = await mendOptions(flags);
  const beside = flags.source || flags["no-source"] ? undefined : sourceBeside(file);
  // The hOCR or ALTO of an earlier run is no source.
  if (beside && resolve(beside) !== resolve(flags.output ?? "")) {
    const { sourceText, notes } = await readFoundSource(beside);
    options.sourceText = sourceText;
    warn(file, notes);
  }
  return naming(file, async () => {
    const pdf = withoutOcrLayers(await openPdf(readInput(file), options.passwords), options.redoOcr);
    if (limit) requireStreamsWithin(pdf, limit);
    if (flags.strict) requireSoundFile(pdf);
    const pages = flags.pages === undefined ? [...pdf.pages.keys()] : parsePages(flags.pages, pdf.pages.length);
    return job({ file, pdf, options: { ...options, pages } });
  });
}

export function damaged(how: string): InputError {
  return new InputError(`the PDF is damaged: ${how}. Leave out --strict to read what is there.`);
}

export function requireSoundFile(pdf: Pdf): void {
  if (pdf.repaired) throw damaged("its cross-reference table had to be rebuilt");
}

export function requireSoundPages(warnings: readonly Diagnostic[]): void {
  const damage = warnings.find(({ code }) => code === "damaged_page");
  if (damage) throw damaged(damage.message);
}
