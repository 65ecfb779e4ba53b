// Weighs a PDF's evidence again, with the manual entries and with what other documents know of the same outlines.

import { type Findings, findingsOf } from "./lib/mend/findings.ts";
import { inferMaps } from "./lib/mend/infer.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";

export async function run(job: DocumentJob): Promise<Findings> {
  const survey = await job.survey();
  return findingsOf(survey, await inferMaps(survey, await job.gathered(), job.unit.lessons));
}

if (import.meta.main) runAlone("weigh-evidence");
