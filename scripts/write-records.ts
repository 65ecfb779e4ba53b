// Writes out/NAME.jsonl and out/NAME.md.

import { runAlone } from "./lib/run/build/alone.ts";
import { INPUT } from "./lib/run/build/folders.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { writePieces } from "./lib/run/cli/output.ts";
import { byPage } from "./lib/scans/scans.ts";
import { originOf } from "./lib/web/rdf/origin.ts";
import { joinPages, type MarkdownPage, pageMarkdown } from "./lib/write/markdown/markdown.ts";
import { Extraction } from "./lib/write/records/extraction.ts";
import { artifactJsonl } from "./lib/write/records/jsonl.ts";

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

if (import.meta.main) runAlone("write-records");
