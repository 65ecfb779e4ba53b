// Interprets every page of a PDF, and keeps its glyphs, words and lines.
import { runAlone } from "./lib/pipeline/alone.ts";
import { documentFile } from "./lib/pipeline/folders.ts";
import type { DocumentJob } from "./lib/pipeline/job.ts";
import { type Inventory, inventoryOf } from "./lib/pipeline/pool.ts";
import { toStored } from "./lib/survey/stored.ts";
import { surveyPdf } from "./lib/survey/survey.ts";

export async function run(job: DocumentJob): Promise<Inventory> {
  const survey = await surveyPdf(await job.pdf(), { jobs: job.settings.jobs });
  job.once(`survey ${job.input.id}`, () => survey);
  job.store(documentFile(job.input.id, "runs"), toStored(survey));
  job.store(
    documentFile(job.input.id, "programs"),
    survey.fonts.map((font) => font.program?.bytes),
  );
  return inventoryOf(survey);
}

runAlone("dump-runs");
