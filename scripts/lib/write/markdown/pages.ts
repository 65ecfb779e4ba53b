// A whole document as Markdown, with its pages shared between threads.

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
import { joinPages, type MarkdownPage, pageMarkdown } from "./markdown.ts";

export interface MarkdownOptions {
  pages: readonly number[];
  keepFurniture: boolean;
  jobs?: number;
  /** The threads that surveyed the PDF, and still have its pages. */
  team?: Team;
}

interface Brief {
  survey: Pick<Survey, "fonts" | "glyphs">;
  maps: FontMap[];
  outline: Bookmark[];
  surroundings: Map<number, Surroundings>;
  scans: Map<number, Scan[]>;
  keepFurniture: boolean;
  /** By page, 1 once any thread has taken it. */
  taken: Uint8Array;
}

/** One thread's pages: first those that it has kept, then any that are left. */
export function markdownPart(pdf: PdfPages, indices: Iterable<number>, brief: Brief): [number, MarkdownPage][] {
  const source = teamSource(pdf);
  const reader = new PageReader(pdf, brief.survey, new Decoder(brief.survey, brief.maps), source);
  const analyser = new Analyser(pdf, reader, brief.outline);
  const done: [number, MarkdownPage][] = [];
  for (const pages of [source.keptPages(), indices]) {
    for (const page of pages) {
      const [surroundings, scans = []] = [brief.surroundings.get(page), brief.scans.get(page)];
      if (!surroundings || Atomics.exchange(brief.taken, page, 1)) continue;
      done.push([page, pageMarkdown(analyser.analyse(page, surroundings, scans).blocks, brief.keepFurniture, scans)]);
    }
  }
  return done;
}

export async function markdownOf(
  document: MendedDocument,
  scans: readonly Scan[],
  options: MarkdownOptions,
): Promise<string> {
  const { pdf, survey, maps } = document;
  const { pages, keepFurniture, jobs, team } = options;
  const surroundings = surroundingsOf(document);
  const input: Brief = {
    survey: { fonts: survey.fonts, glyphs: survey.glyphs },
    maps,
    outline: readOutline(pdf),
    surroundings: new Map(pages.map((page) => [page, surroundings(page)])),
    scans: byPage(scans),
    keepFurniture,
    taken: new Uint8Array(new SharedArrayBuffer(pdf.pages.length)),
  };
  const parts = await sharePages("markdown", markdownPart, { pdf, indices: pages, input, jobs, team });
  return joinPages(
    parts
      .flat()
      .sort(([a], [b]) => a - b)
      .map(([, page]) => page),
  );
}
