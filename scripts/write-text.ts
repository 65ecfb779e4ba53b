// Writes out/NAME.txt from the runs and the valid maps.
import { runAlone } from "./lib/pipeline/alone.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";

export async function run(job: DocumentJob): Promise<void> {
  job.write(job.out(".txt"), (await job.text()).bytes);
}

runAlone("write-text");
