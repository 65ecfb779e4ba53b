// Writes out/NAME.xml, the source text with layout spans, and out/NAME.xml.html, which shows it beside the PDF.
import type { Coverage } from "./lib/align/coverage.ts";
import { mapDocument } from "./lib/align/outputs.ts";
import { writePieces } from "./lib/commandline/output.ts";
import { readInput } from "./lib/files.ts";
import { readMarkup } from "./lib/markup/read.ts";
import { runAlone } from "./lib/pipeline/alone.ts";
import { INPUT } from "./lib/pipeline/folders.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";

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
    scans: job.scans(),
  });
  await writePieces(job.out(".xml"), output);
  await writePieces(job.out(".xml.html"), view ?? []);
  job.written.push(job.out(".xml"), job.out(".xml.html"));
  return { source, coverage, warnings };
}

runAlone("map-xml");
