// Weighs a PDF's evidence again, with the manual entries and with what other documents know of the same outlines.
import { inferMaps } from "./lib/mend/infer.ts";
import { runAlone } from "./lib/pipeline/alone.ts";
import { documentFile } from "./lib/pipeline/folders.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";
import { byFont, storedVerdicts } from "./lib/pipeline/verdicts.ts";

export async function run(job: DocumentJob): Promise<void> {
  const verdict = await inferMaps(job.survey(), job.gathered(), job.unit.lessons);
  job.store(documentFile(job.input.id, "weighed-maps"), storedVerdicts(byFont(job.survey(), verdict)));
}

runAlone("weigh-evidence");
