// Writes out/index.html from the reports.
import { runAlone } from "./lib/run/build/alone.ts";
import { OUT } from "./lib/run/build/folders.ts";
import type { CorpusJob } from "./lib/run/build/job.ts";
import { indexPage } from "./lib/run/review/index-page.ts";

export function run(job: CorpusJob): void {
  const current = new Set(job.unit.outputs);
  job.write(
    `${OUT}/index.html`,
    indexPage(job.unit, { root: "../" }, (path) => current.has(path)),
  );
}

if (import.meta.main) runAlone("write-index");
