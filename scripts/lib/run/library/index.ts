// The library. Each function loads what it needs when it is first called.

import type { FontMap } from "../../maps/types.ts";
import type { Repair } from "../../write/pdf/repair.ts";
import type { TextForm } from "../../write/pdf/text-form.ts";
import { reportedText } from "../../write/report/reported-text.ts";
import type { Report } from "../../write/report/types.ts";
import type { Diagnostic } from "../../write/report/warnings.ts";
import { textForm } from "../cli/mend-flags.ts";
import { type PdfOptions, readCalled, withDefaults } from "./call.ts";

export { InputError, LimitError } from "../../base/errors.ts";
export type { Entry, FontMap, Source } from "../../maps/types.ts";
export type { Change, FontReport, Report, Status } from "../../write/report/types.ts";
export * from "./markdown.ts";
export * from "./records.ts";
export * from "./web.ts";
export * from "./xml.ts";
export type { PdfOptions, Repair };

export interface ExtractedText {
  /** As in NAME.txt. */
  text: string;
  /** As in NAME.report.json. */
  report: Report;
  /** The map of each font, by FONT. */
  maps: Map<string, FontMap>;
  /** What was not read, or is in doubt. */
  warnings: Diagnostic[];
}

/** A PDF's repaired text, with what was changed and what is in doubt. */
export async function extractText(bytes: Uint8Array, given: PdfOptions = {}): Promise<ExtractedText> {
  const { document, pages, scans, warnings } = await readCalled(bytes, await withDefaults(given));
  const { bytes: text, report } = await reportedText(document, scans, pages);
  const maps = new Map(document.survey.fonts.map((font, index) => [font.id, document.maps[index]]));
  return { text: new TextDecoder().decode(text), report, maps, warnings };
}

/** A copy of the PDF that looks the same, and copies and searches rightly. */
export async function fixPdf(
  bytes: Uint8Array,
  options: Omit<PdfOptions, "pages"> & { textAs?: TextForm } = {},
): Promise<Repair> {
  const { repairPdf } = await import("../../write/pdf/repair.ts");
  const whole = await withDefaults({ ...options, pages: undefined, scans: { ...options.scans, pictures: false } });
  const textAs = textForm(options.textAs);
  const { document, scans, warnings } = await readCalled(bytes, whole);
  const { notes, ...repair } = await repairPdf(document, { jobs: whole.jobs, textAs, scans });
  return { ...repair, notes: [...warnings.map(({ message }) => message), ...notes] };
}
