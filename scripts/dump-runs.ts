// Interprets every page of a PDF, and keeps its glyphs, words and lines.
import { runAlone } from "./lib/pipeline/alone.ts";
import { type Inventory, inventoryOf } from "./lib/pipeline/findings.ts";
import { documentFile } from "./lib/pipeline/folders.ts";
import { isShort } from "./lib/pipeline/intermediates.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";
import { toStored } from "./lib/survey/stored.ts";
import { surveyPdf } from "./lib/survey/survey.ts";

export async function run(job: DocumentJob): Promise<Inventory> {
  const { id } = job.input;
  const pdf = await job.pdf();
  const survey = await job.once(`survey ${id}`, () => surveyPdf(pdf, { jobs: job.settings.jobs }));
  if (isShort(pdf)) job.storeNothing(documentFile(id, "runs"));
  else {
    job.store(documentFile(id, "runs"), toStored(survey));
    job.store(
      documentFile(id, "programs"),
      survey.fonts.map((font) => font.program?.bytes),
    );
  }
  return inventoryOf(survey);
}

runAlone("dump-runs");
