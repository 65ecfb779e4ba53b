// Checks a font's manual maps and, if they are sound, writes maps/valid/FONT.toml, which every output is made from.
import { InputError } from "./lib/base/errors.ts";
import { writeIfChanged } from "./lib/base/files.ts";
import { writeMap } from "./lib/maps/write.ts";
import { mostDrawnFirst } from "./lib/mend/font-verdict.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { MANUAL, VALID } from "./lib/run/build/folders.ts";
import type { FontJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";

export async function run(job: FontJob): Promise<string> {
  const { font, manualFiles } = job.unit;
  const problems = await job.manualProblems();
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  if (manualFiles.length > 0) {
    const { outlinesPath, writeOutlines } = await import("./lib/maps/outlines.ts");
    // It must outlast the font's documents, so it is not one of the stage's outputs.
    writeIfChanged(outlinesPath(MANUAL, font), writeOutlines(job.mappedFont()));
  }
  const heading = `The map of ${font} that every output is made from. make overwrites the copy in ${VALID}/.\n`;
  const toml = writeMap(mostDrawnFirst(job.verdict()), heading);
  job.write(`${VALID}/${font}.toml`, toml);
  return digest(toml);
}

if (import.meta.main) runAlone("validate-maps");
