// Writes out/NAME.nq and out/NAME.content.txt for a saved web page.
import { existsSync } from "node:fs";
import { runAlone } from "./lib/pipeline/alone.ts";
import { INPUT } from "./lib/pipeline/folders.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";
import { CONTEXTS_FILE, readContexts } from "./lib/web/contexts.ts";
import { extractFile } from "./lib/web/file.ts";
import { serialise } from "./lib/web/formats.ts";

export async function run(job: DocumentJob): Promise<void> {
  const file = `${INPUT}/${job.input.file}`;
  const contexts = existsSync(CONTEXTS_FILE) ? readContexts(CONTEXTS_FILE) : undefined;
  const { quads, content = "", problems } = await extractFile(file, { path: job.input.file, contexts });
  for (const problem of problems) console.error(`${file}: ${problem}`);
  job.write(job.out(".nq"), await serialise(quads));
  job.write(job.out(".content.txt"), content);
}

runAlone("extract-rdf");
