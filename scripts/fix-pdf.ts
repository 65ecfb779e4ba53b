// Writes out/NAME.fixed.pdf from the PDF and the valid maps.
import { repairPdf } from "./lib/fix/repair.ts";
import { runAlone } from "./lib/pipeline/alone.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";

/** What the report says under `repair`. */
export interface RepairFacts {
  changed: boolean;
  notes: string[];
}

export async function run(job: DocumentJob): Promise<RepairFacts> {
  const { bytes, changed, notes } = await repairPdf(await job.document(), { jobs: job.settings.jobs });
  job.write(job.out(".fixed.pdf"), bytes);
  return { changed, notes };
}

runAlone("fix-pdf");
