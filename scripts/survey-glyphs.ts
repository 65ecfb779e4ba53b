// Interprets every page of a PDF, and keeps its glyphs, words and lines.

import { claimsOf } from "./lib/infer/claims/claims.ts";
import { type Inventory, inventoryOf } from "./lib/mend/packed.ts";
import { toStored } from "./lib/read/survey/stored.ts";
import { surveyPdf } from "./lib/read/survey/survey.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { documentFile } from "./lib/run/build/folders.ts";
import { isShort } from "./lib/run/build/intermediates.ts";
import type { DocumentJob } from "./lib/run/build/job.ts";

export async function run(job: DocumentJob): Promise<Inventory> {
  const { id } = job.input;
  const pdf = await job.pdf();
  const survey = await job.once(`survey ${id}`, () => surveyPdf(pdf, { jobs: job.settings.jobs }));
  if (isShort(pdf)) job.storeNothing(documentFile(id, "surveys"));
  else {
    job.store(documentFile(id, "surveys"), toStored(survey));
    job.store(
      documentFile(id, "programs"),
      survey.fonts.map((font) => font.program?.bytes),
    );
  }
  const { standings, byGlyph } = claimsOf(survey);
  const needsChecking =
    standings.some((standing) => standing !== "simple") ||
    survey.glyphs.some(({ shape }, id) => shape !== 0 && !byGlyph[id]);
  return { ...inventoryOf(survey), mayFollow: isShort(pdf) && needsChecking };
}

if (import.meta.main) runAlone("survey-glyphs");
