// Writes out/NAME.report.json: what was changed, on what evidence, and what is still in doubt.
import { runAlone } from "./lib/run/build/alone.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";
import { unreadPages } from "./lib/scans/scans.ts";
import { prove } from "./lib/write/report/proof.ts";
import { buildReport, headlineOf } from "./lib/write/report/report.ts";
import type { Headline } from "./lib/write/report/types.ts";

export async function run(job: DocumentJob): Promise<Headline> {
  const survey = await job.survey();
  const { evidence } = await job.gathered();
  const decoder = await job.decoder();
  const proof = await prove(survey, evidence, decoder);
  const { input, errors, facts } = job;
  const report = buildReport({
    input: input.file,
    survey,
    maps: await job.maps(),
    entries: decoder.entries,
    evidence,
    text: await job.text(),
    unread: unreadPages(job.scans()),
    proof,
    errors,
  });
  const json = `${JSON.stringify({ ...report, repair: facts["fix-pdf"], xml: facts["map-xml"] }, undefined, 2)}\n`;
  job.write(job.out(".report.json"), json);
  return headlineOf(report, digest(json));
}

if (import.meta.main) runAlone("write-report");
