import { storedMaps } from "../content/repair-marks.ts";
import type { Pdf } from "../pdf/open.ts";
import { sharePages } from "../threads/share-pages.ts";
import { mergeParts } from "./merge.ts";
import { surveyPart } from "./part.ts";
import type { Survey } from "./types.ts";

export interface SurveyOptions {
  /** Indices of the pages to read, rising; all by default. */
  pages?: readonly number[];
  jobs?: number;
}

export async function surveyPdf(pdf: Pdf, options: SurveyOptions = {}): Promise<Survey> {
  const indices = options.pages ?? [...pdf.pages.keys()];
  const parts = await sharePages("survey", surveyPart, { pdf, indices, input: undefined, jobs: options.jobs });
  const { catalog } = pdf.file;
  return { ...mergeParts(parts, pdf.pages.length), language: catalog.text("Lang"), storedMaps: storedMaps(catalog) };
}
