import { storedMaps } from "../content/repair-marks.ts";
import type { Pdf } from "../pdf/open.ts";
import { sharePages, type Team } from "../pdf/share-pages.ts";
import { mergeParts } from "./merge.ts";
import type { PageSource } from "./page-source.ts";
import { surveyPart } from "./part.ts";
import type { Survey } from "./types.ts";
import { withWords } from "./word-table.ts";

export interface SurveyOptions {
  /** Indices of the pages to read, rising; all by default. */
  pages?: readonly number[];
  jobs?: number;
  /** Where this thread leaves the pages that it reads. */
  keepIn?: PageSource;
  /** Threads that stay on, each with the pages that it has read. */
  team?: Team;
}

export async function surveyPdf(pdf: Pdf, options: SurveyOptions = {}): Promise<Survey> {
  const indices = options.pages ?? [...pdf.pages.keys()];
  const parts = await sharePages("survey", (pages, share, keep) => surveyPart(pages, share, options.keepIn ?? keep), {
    pdf,
    indices,
    input: options.team && ("team" as const),
    team: options.team,
    jobs: options.jobs,
  });
  const { catalog } = pdf.file;
  return withWords({
    ...mergeParts(parts, pdf.pages.length),
    language: catalog.text("Lang"),
    storedMaps: storedMaps(catalog),
  });
}
