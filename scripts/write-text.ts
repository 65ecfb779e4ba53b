// Writes out/NAME.txt from the runs and the valid maps.
import { runAlone } from "./lib/run/build/alone.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";

export async function run(job: DocumentJob): Promise<void> {
  job.write(job.out(".txt"), (await job.text()).bytes);
}

if (import.meta.main) runAlone("write-text");
