// Writes maps/valid/FONT.toml: the font's checked manual entries laid over its inferred map.
import { noCorrections, overlay } from "./lib/maps/overlay.ts";
import { writeMap } from "./lib/maps/write.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { VALID } from "./lib/run/build/folders.ts";
import type { FontJob } from "./lib/run/build/job.ts";
import { digest } from "./lib/run/build/signatures.ts";

export function run(job: FontJob): string {
  const { font, corrections = noCorrections() } = job.unit;
  const heading = `The map of ${font} that every output is made from. make overwrites the copy in ${VALID}/.\n`;
  const toml = writeMap(overlay(job.verdict().map, corrections), heading);
  job.write(`${VALID}/${font}.toml`, toml);
  return digest(toml);
}

if (import.meta.main) runAlone("validate-maps");
