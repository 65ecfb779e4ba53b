// The passages of a whole document, with its pages shared between threads.

import { Decoder } from "../../decode/decoder.ts";
import { PageReader } from "../../decode/page-reader.ts";
import type { FontMap } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import { type PdfPages, sharePages, type Team } from "../../read/pdf/share-pages.ts";
import { teamSource } from "../../read/survey/page-source.ts";
import type { Survey } from "../../read/survey/types.ts";
import { byPage } from "../../scans/scans.ts";
import type { Scan } from "../../scans/types.ts";
import { Analyser } from "../../structure/blocks/analyse.ts";
import { type Bookmark, readOutline } from "../../structure/blocks/outline.ts";
import { type Surroundings, surroundingsOf } from "../../structure/blocks/surroundings.ts";
import { joinPages } from "./join.ts";
import { type PagePassages, type PassageOptions, passagesOf } from "./passages.ts";
import type { Passage } from "./types.ts";

export interface DocumentOptions extends PassageOptions {
  pages: readonly number[];
  jobs?: number;
  /** The threads that surveyed the PDF, and still have its pages. */
  team?: Team;
}

interface PageJob {
  survey: Pick<Survey, "fonts" | "glyphs">;
  maps: FontMap[];
  outline: Bookmark[];
  surroundings: Map<number, Surroundings>;
  scans: Map<number, Scan[]>;
  options: PassageOptions;
  /** By page, 1 once any thread has taken it. */
  taken: Uint8Array;
}

/** One thread's pages: first those that it has kept, then any that are left. */
export function markdownPart(pdf: PdfPages, indices: Iterable<number>, job: PageJob): PagePassages[] {
  const source = teamSource(pdf);
  const reader = new PageReader(pdf, job.survey, new Decoder(job.survey, job.maps), source);
  const analyser = new Analyser(pdf, reader, job.outline);
  const done: PagePassages[] = [];
  for (const pages of [source.keptPages(), indices]) {
    for (const page of pages) {
      const [surroundings, scans = []] = [job.surroundings.get(page), job.scans.get(page)];
      if (!surroundings || Atomics.exchange(job.taken, page, 1)) continue;
      done.push(passagesOf(analyser.analyse(page, surroundings, scans), surroundings, scans, job.options));
    }
  }
  return done;
}

export async function readPassages(
  document: MendedDocument,
  scans: readonly Scan[],
  options: DocumentOptions,
): Promise<Passage[]> {
  const { pdf, survey, maps } = document;
  const { pages, keepFurniture, withPictures, withPlaces, jobs, team } = options;
  const scanned = byPage(scans);
  const surroundings = surroundingsOf(document, scanned);
  const input: PageJob = {
    survey: { fonts: survey.fonts, glyphs: survey.glyphs },
    maps,
    outline: readOutline(pdf),
    surroundings: new Map(pages.map((page) => [page, surroundings(page)])),
    scans: scanned,
    options: { keepFurniture, withPictures, withPlaces },
    taken: new Uint8Array(new SharedArrayBuffer(pdf.pages.length)),
  };
  const parts = await sharePages("markdown", markdownPart, { pdf, indices: pages, input, jobs, team });
  return joinPages(
    parts.flat().sort((a, b) => a.page - b.page),
    input.surroundings.get(pages[0])?.vocabulary,
  );
}
