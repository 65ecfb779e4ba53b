// Writes maps/look/FONT.html, the page on which a person checks a font's map.
import { readText } from "./lib/base/files.ts";
import { readMap } from "./lib/maps/read.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { LOOK } from "./lib/run/build/folders.ts";
import type { FontJob } from "./lib/run/build/job.ts";
import { fontPage } from "./lib/run/review/font-page.ts";

export async function run(job: FontJob): Promise<void> {
  const { survey, font } = await job.surveyed();
  const maps = survey.fonts.map(({ id }) => readMap(readText(`${LOOK}/${id}.toml`)));
  const documents = job.unit.users.map(({ document }) => document);
  const subject = {
    survey,
    maps,
    font: survey.fonts.indexOf(font),
    counts: job.verdict().counts,
    documents,
    faults: await job.manualProblems(),
  };
  job.write(`${LOOK}/${font.id}.html`, fontPage(subject, { root: "../../" }));
}

if (import.meta.main) runAlone("review-pages");
