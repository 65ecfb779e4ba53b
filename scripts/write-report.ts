// Writes out/NAME.report.json: what was changed, on what evidence, and what is still in doubt.
import { runAlone } from "./lib/pipeline/alone.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";
import { digest } from "./lib/pipeline/signatures.ts";
import { buildReport, headlineOf } from "./lib/report/report.ts";
import type { Headline } from "./lib/report/types.ts";

export async function run(job: DocumentJob): Promise<Headline> {
  const survey = job.survey();
  const { evidence } = job.gathered();
  const proof = { shaped: 0, proved: 0 };
  const { input, errors, facts } = job;
  const report = buildReport({
    input: input.file,
    survey,
    maps: job.maps(),
    evidence,
    text: job.text(),
    unread: [],
    proof,
    errors,
  });
  const json = `${JSON.stringify({ ...report, repair: facts["fix-pdf"], xml: facts["map-xml"] }, undefined, 2)}\n`;
  job.write(job.out(".report.json"), json);
  return headlineOf(report, digest(json));
}

runAlone("write-report");
