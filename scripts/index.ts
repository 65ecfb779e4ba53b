// The library. Each function loads what it needs when it is first called.

import type { Repair } from "./lib/fix/repair.ts";
import type { FontMap } from "./lib/maps/types.ts";
import { openCalled } from "./lib/mend/call.ts";
import { type MendOptions, mendPdf } from "./lib/mend/mend.ts";
import { prove } from "./lib/report/proof.ts";
import { buildReport } from "./lib/report/report.ts";
import type { Report } from "./lib/report/types.ts";
import { readScans, recognisedLines, unreadPages } from "./lib/routing/scans.ts";
import { plainText } from "./lib/text/plain-text.ts";

export * from "./lib/align/api.ts";
export { InputError, LimitError } from "./lib/errors.ts";
export * from "./lib/formats/api.ts";
export type { Entry, FontMap, Source } from "./lib/maps/types.ts";
export type { Change, FontReport, Report, Status } from "./lib/report/types.ts";
export * from "./lib/web/api.ts";
export type { Repair };

export type PdfOptions = Omit<MendOptions, "keepPages">;

export interface ExtractedText {
  /** As in NAME.txt. */
  text: string;
  /** As in NAME.report.json. */
  report: Report;
  /** The map of each font, by FONT. */
  maps: Map<string, FontMap>;
}

/** A PDF's repaired text, with what was changed and what is in doubt. */
export async function extractText(bytes: Uint8Array, options: PdfOptions = {}): Promise<ExtractedText> {
  const { pdf, pages } = await openCalled(bytes, options);
  const document = await mendPdf(pdf, { ...options, pages });
  const { survey, decoder, maps, evidence } = document;
  const scans = await readScans(document, { enabled: options.ocr ?? true }, pages);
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
export async function fixPdf(bytes: Uint8Array, options: Omit<PdfOptions, "pages"> = {}): Promise<Repair> {
  const { repairPdf } = await import("./lib/fix/repair.ts");
  const whole = { ...options, pages: undefined };
  return repairPdf(await mendPdf((await openCalled(bytes, whole)).pdf, whole), options);
}
