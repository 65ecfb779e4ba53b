// Writes out/index.html from the reports.
import { runAlone } from "./lib/pipeline/alone.ts";
import { OUT } from "./lib/pipeline/folders.ts";
import type { CorpusJob } from "./lib/pipeline/job.ts";
import { indexPage } from "./lib/review/index-page.ts";

export function run(job: CorpusJob): void {
  const current = new Set(job.unit.outputs);
  job.write(
    `${OUT}/index.html`,
    indexPage(job.unit, { root: "../" }, (path) => current.has(path)),
  );
}

runAlone("write-index");
