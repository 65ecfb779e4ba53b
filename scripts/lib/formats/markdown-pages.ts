// A whole document as Markdown, with its pages shared between threads.
import { Analyser } from "../blocks/analyse.ts";
import { type Bookmark, readOutline } from "../blocks/outline.ts";
import { type Surroundings, surroundingsOf } from "../blocks/surroundings.ts";
import type { FontMap } from "../maps/types.ts";
import type { MendedDocument } from "../mend/document.ts";
import { byPage } from "../routing/scans.ts";
import type { Scan } from "../routing/types.ts";
import type { Survey } from "../survey/types.ts";
import { Decoder } from "../text/decoder.ts";
import { PageReader } from "../text/page-reader.ts";
import { type PdfPages, sharePages } from "../threads/share-pages.ts";
import { joinPages, type MarkdownPage, pageMarkdown } from "./markdown.ts";

export interface MarkdownOptions {
  pages: readonly number[];
  keepFurniture: boolean;
  jobs?: number;
}

interface Brief {
  survey: Pick<Survey, "fonts" | "glyphs">;
  maps: FontMap[];
  outline: Bookmark[];
  surroundings: Map<number, Surroundings>;
  scans: Map<number, Scan[]>;
  keepFurniture: boolean;
}

/** One thread's pages. */
export function markdownPart(pdf: PdfPages, indices: Iterable<number>, brief: Brief): [number, MarkdownPage][] {
  const reader = new PageReader(pdf, brief.survey, new Decoder(brief.survey, brief.maps));
  const analyser = new Analyser(pdf, reader, brief.outline);
  return Array.from(indices, (page) => {
    const scans = brief.scans.get(page) ?? [];
    const { blocks } = analyser.analyse(page, brief.surroundings.get(page) as Surroundings, scans);
    return [page, pageMarkdown(blocks, brief.keepFurniture, scans)];
  });
}

export async function markdownOf(
  document: MendedDocument,
  scans: readonly Scan[],
  options: MarkdownOptions,
): Promise<string> {
  const { pdf, survey, maps } = document;
  const { pages, keepFurniture, jobs } = options;
  const surroundings = surroundingsOf(document);
  const input: Brief = {
    survey: { fonts: survey.fonts, glyphs: survey.glyphs },
    maps,
    outline: readOutline(pdf),
    surroundings: new Map(pages.map((page) => [page, surroundings(page)])),
    scans: byPage(scans),
    keepFurniture,
  };
  const parts = await sharePages("markdown", markdownPart, { pdf, indices: pages, input, jobs });
  return joinPages(
    parts
      .flat()
      .sort(([a], [b]) => a - b)
      .map(([, page]) => page),
  );
}
