// Weighs a PDF's evidence again, with the manual entries and with what other documents know of the same outlines.

import { reweigh } from "./lib/mend/infer.ts";
import type { PackedVerdict } from "./lib/mend/packed.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";

export async function run(job: DocumentJob): Promise<PackedVerdict | undefined> {
  const { outside } = job.unit;
  return outside && reweigh(await job.survey(), await job.gathered(), outside);
}

if (import.meta.main) runAlone("weigh-evidence");
