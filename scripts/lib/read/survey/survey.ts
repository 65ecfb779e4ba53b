import { sha256 } from "../../base/hash.ts";
import { once } from "../../base/memo.ts";
import { storedMaps } from "../content/repair-marks.ts";
import type { Pdf } from "../pdf/open.ts";
import { sharePages, type Team } from "../pdf/share-pages.ts";
import { inkIdOf } from "./font-id.ts";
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
  /** Is told of each page that this thread begins. */
  onPage?: (index: number) => void;
}

/** A repair gives a font with no ink other claims, and so another second hash than its map was stored under. */
function underTodaysIds(stored: Survey["storedMaps"], fonts: Survey["fonts"]): Survey["storedMaps"] {
  const byInkId = Map.groupBy(Object.keys(stored), inkIdOf);
  const renamed = { ...stored };
  for (const { id } of fonts) {
    const former = byInkId.get(inkIdOf(id));
    if (former?.length === 1) renamed[id] = stored[former[0]];
  }
  return renamed;
}

export async function surveyPdf(pdf: Pdf, options: SurveyOptions = {}): Promise<Survey> {
  const indices = options.pages ?? [...pdf.pages.keys()];
  function* announced(share: Iterable<number>): Generator<number> {
    for (const index of share) {
      options.onPage?.(index);
      yield index;
    }
  }
  const parts = await sharePages(
    "survey",
    (pages, share, keep) => surveyPart(pages, announced(share), options.keepIn ?? keep),
    {
      pdf,
      indices,
      input: options.team && ("team" as const),
      team: options.team,
      jobs: options.jobs,
    },
  );
  const { catalog } = pdf.file;
  const merged = mergeParts(
    parts,
    pdf.pages.length,
    once(() => sha256(pdf.original)),
  );
  return withWords({
    ...merged,
    encrypted: pdf.encryption !== undefined,
    language: catalog.text("Lang"),
    storedMaps: underTodaysIds(storedMaps(catalog), merged.fonts),
  });
}
