// Writes maps/look/FONT.toml: the map so far, from every document that draws the font.
import { writeMap } from "./lib/maps/write.ts";
import { mostDrawnFirst } from "./lib/mend/font-verdict.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { LOOK, MANUAL } from "./lib/run/build/folders.ts";
import type { FontJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";

export function run(job: FontJob): string {
  const { font } = job.unit;
  const verdict = job.verdict();
  const heading = `Inferred map of ${font}, the most drawn glyphs first. make overwrites the copy in ${LOOK}/.
To correct a glyph, copy its entry to ${MANUAL}/${font}.toml and change replacement_text.
To confirm a guess, copy it and delete its check.\n`;
  const toml = writeMap(mostDrawnFirst(verdict), heading, verdict.counts);
  job.write(`${LOOK}/${font}.toml`, toml);
  return digest(toml);
}

if (import.meta.main) runAlone("infer-maps");
