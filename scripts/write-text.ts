// Writes out/NAME.txt from the runs and the valid maps.
import { runAlone } from "./lib/pipeline/alone.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";

export function run(job: DocumentJob): void {
  job.write(job.out(".txt"), job.text().bytes);
}

runAlone("write-text");
