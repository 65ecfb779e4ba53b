// Writes out/NAME.nq and out/NAME.content.txt for a saved web page.
import { existsSync } from "node:fs";
import { runAlone } from "./lib/run/build/alone.ts";
import { INPUT } from "./lib/run/build/folders.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { CONTEXTS_FILE, readContexts } from "./lib/web/rdf/contexts.ts";
import { titledText } from "./lib/web/rdf/extract.ts";
import { extractFile } from "./lib/web/rdf/file.ts";
import { serialise } from "./lib/web/rdf/formats.ts";

export async function run(job: DocumentJob): Promise<string[]> {
  const file = `${INPUT}/${job.input.file}`;
  const contexts = existsSync(CONTEXTS_FILE) ? readContexts(CONTEXTS_FILE) : undefined;
  const extraction = await extractFile(file, { path: job.input.file, contexts });
  const { quads, problems } = extraction;
  for (const problem of problems) console.error(`${file}: ${problem}`);
  job.write(job.out(".nq"), await serialise(quads));
  job.write(job.out(".content.txt"), titledText(extraction));
  return problems;
}

if (import.meta.main) runAlone("extract-rdf");
