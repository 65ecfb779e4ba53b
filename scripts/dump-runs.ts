// Writes build/runs/NAME.tsv: each text-showing operator with its page, font, codes and text.

import { runAlone } from "./lib/run/build/alone.ts";
import { runsFile } from "./lib/run/build/folders.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { writePieces } from "./lib/run/cli/output.ts";
import { runsTable } from "./lib/write/inspect/runs.ts";

export async function run(job: DocumentJob): Promise<void> {
  const document = await job.document();
  const path = runsFile(job.input.name);
  await writePieces(path, runsTable(document, [...document.pdf.pages.keys()]));
  job.written.push(path);
}

if (import.meta.main) runAlone("dump-runs");
