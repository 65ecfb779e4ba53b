// Weighs a PDF's evidence again, with the manual entries and with what other documents know of the same outlines.
import { inferMaps } from "./lib/mend/infer.ts";
import { runAlone } from "./lib/pipeline/alone.ts";
import { type Findings, findingsOf } from "./lib/pipeline/findings.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";

export async function run(job: DocumentJob): Promise<Findings> {
  const survey = await job.survey();
  return findingsOf(survey, await inferMaps(survey, await job.gathered(), job.unit.lessons));
}

runAlone("weigh-evidence");
