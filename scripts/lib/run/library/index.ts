// The library. Each function loads what it needs when it is first called.

import { plainText } from "../../decode/plain-text.ts";
import type { FontMap } from "../../maps/types.ts";
import { mendPdf } from "../../mend/mend.ts";
import { readScans, recognisedLines, unreadPages } from "../../scans/scans.ts";
import { scanSettings } from "../../scans/types.ts";
import type { Repair } from "../../write/pdf/repair.ts";
import type { TextForm } from "../../write/pdf/text-form.ts";
import { prove } from "../../write/report/proof.ts";
import { buildReport } from "../../write/report/report.ts";
import type { Report } from "../../write/report/types.ts";
import { hiddenWarnings, scanWarnings } from "../../write/report/warnings.ts";
import { textForm } from "../cli/mend-flags.ts";
import { openCalled, type PdfOptions, withDefaults } from "./call.ts";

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
}

/** A PDF's repaired text, with what was changed and what is in doubt. */
export async function extractText(bytes: Uint8Array, given: PdfOptions = {}): Promise<ExtractedText> {
  const options = await withDefaults(given);
  const { pdf, pages } = await openCalled(bytes, options);
  const document = await mendPdf(pdf, options);
  const { survey, decoder, maps, evidence } = document;
  const scans = await readScans(document, scanSettings(options), pages);
  const text = plainText(survey, decoder, { pages, recognised: recognisedLines(scans) });
  const proof = await prove(survey, evidence, decoder);
  return {
    text: new TextDecoder().decode(text.bytes),
    report: buildReport({
      input: "",
      survey,
      maps,
      entries: decoder.entries,
      evidence,
      text,
      unread: unreadPages(scans),
      proof,
      errors: [],
    }),
    maps: new Map(survey.fonts.map((font, index) => [font.id, maps[index]])),
  };
}

/** A copy of the PDF that looks the same, and copies and searches rightly. */
export async function fixPdf(
  bytes: Uint8Array,
  options: Omit<PdfOptions, "pages"> & { textAs?: TextForm } = {},
): Promise<Repair> {
  const { repairPdf } = await import("../../write/pdf/repair.ts");
  const whole = await withDefaults({ ...options, pages: undefined });
  const textAs = textForm(options.textAs);
  const document = await mendPdf((await openCalled(bytes, whole)).pdf, whole);
  const scans = await readScans(document, { ...scanSettings(whole), pictures: false });
  const { notes, ...repair } = await repairPdf(document, { jobs: whole.jobs, textAs, scans });
  const warnings = [...scanWarnings(scans), ...hiddenWarnings(document.survey)];
  return { ...repair, notes: [...warnings.map(({ message }) => message), ...notes] };
}
