// Writes out/NAME.fixed.pdf from the PDF, the valid maps and what OCR read.

import { runAlone } from "./lib/run/build/alone.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { repairPdf } from "./lib/write/pdf/repair.ts";

/** What the report says under `repair`. */
export interface RepairFacts {
  changed: boolean;
  notes: string[];
}

export async function run(job: DocumentJob): Promise<RepairFacts> {
  const { jobs, textAs } = job.settings;
  const { bytes, changed, notes } = await repairPdf(await job.document(), { jobs, textAs, scans: job.scans() });
  job.write(job.out(".fixed.pdf"), bytes);
  return { changed, notes };
}

if (import.meta.main) runAlone("fix-pdf");
