// Writes out/NAME.xml, the source text with layout spans, and out/NAME.xml.html, which shows it beside the PDF.

import { readInput } from "./lib/base/files.ts";
import { readMarkup } from "./lib/read/markup/read.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { INPUT } from "./lib/run/build/folders.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { writePieces } from "./lib/run/cli/output.ts";
import type { Coverage } from "./lib/write/xml/coverage.ts";
import { mapDocument } from "./lib/write/xml/outputs.ts";

/** What the report says under `xml`. */
export interface XmlFacts {
  source: string;
  coverage: Coverage;
  warnings: string[];
}

export async function run(job: DocumentJob): Promise<XmlFacts> {
  const source = `${INPUT}/${job.input.source}`;
  const markup = await readMarkup(readInput(source), source);
  const { output, view, coverage, warnings } = mapDocument(markup, await job.document(), {
    viewTitle: job.input.file,
    viewHome: `${"../".repeat(job.input.name.split("/").length - 1)}index.html`,
    scans: job.scans(),
  });
  await writePieces(job.out(".xml"), output);
  await writePieces(job.out(".xml.html"), view ?? []);
  job.written.push(job.out(".xml"), job.out(".xml.html"));
  return { source, coverage, warnings };
}

if (import.meta.main) runAlone("map-xml");
