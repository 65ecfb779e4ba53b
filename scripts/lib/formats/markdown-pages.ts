// A whole document as Markdown, with its pages shared between threads.
import { Analyser } from "../blocks/analyse.ts";
import { surroundingsOf } from "../blocks/surroundings.ts";
import type { MendedDocument } from "../mend/document.ts";
import { byPage } from "../routing/scans.ts";
import type { Scan } from "../routing/types.ts";
import { scanWarnings } from "../routing/warnings.ts";
import { joinPages, pageMarkdown } from "./markdown.ts";

export interface MarkdownOptions {
  pages: readonly number[];
  keepFurniture: boolean;
  jobs?: number;
}

export async function markdownOf(
  document: MendedDocument,
  scans: readonly Scan[],
  options: MarkdownOptions,
): Promise<string> {
  const analyser = new Analyser(document.pdf, document.reader);
  const surroundings = surroundingsOf(document);
  const scanned = byPage(scans);
  return joinPages(
    options.pages.map((page) => {
      const own = scanned.get(page) ?? [];
      return pageMarkdown(
        analyser.analyse(page, surroundings(page), own).blocks,
        options.keepFurniture,
        scanWarnings(own)[0]?.message,
      );
    }),
  );
}
