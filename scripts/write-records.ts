// Writes out/NAME.jsonl and out/NAME.md.
import { writePieces } from "./lib/commandline/output.ts";
import { artifactJsonl } from "./lib/formats/jsonl.ts";
import { joinPages, type MarkdownPage, pageMarkdown } from "./lib/formats/markdown.ts";
import { runAlone } from "./lib/pipeline/alone.ts";
import { INPUT } from "./lib/pipeline/folders.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";
import { Extraction } from "./lib/records/extraction.ts";
import { byPage } from "./lib/routing/scans.ts";

import { originOf } from "./lib/web/origin.ts";

export async function run(job: DocumentJob): Promise<void> {
  const document = await job.document();
  const scanned = byPage(job.scans());
  const supply = document.pdf.pages.map((_, page) => ({ document, page, scans: scanned.get(page) ?? [] }));
  const extraction = new Extraction(document.pdf, supply, { sourceId: originOf(INPUT, job.input.file) });
  const pages: MarkdownPage[] = [];
  extraction.watch = ({ page, blocks }) => {
    if (page !== undefined) pages.push(pageMarkdown(blocks, job.settings.keepFurniture, supply[page].scans));
  };
  await writePieces(job.out(".jsonl"), artifactJsonl(extraction));
  job.written.push(job.out(".jsonl"));
  job.write(job.out(".md"), joinPages(pages));
}

runAlone("write-records");
