// Writes a font's program to build/fonts/, with its encoding, widths and ToUnicode as JSON.
import { keyOf } from "./lib/maps/types.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { BUILD } from "./lib/run/build/folders.ts";
import type { FontJob } from "./lib/run/build/job.ts";

const EXTENSIONS = { truetype: "ttf", opentype: "otf", cff: "cff", type1: "pfa" };

export async function run(job: FontJob): Promise<void> {
  const { survey, font } = await job.surveyed();
  const { program, glyphs, keys: _, ...facts } = font;
  const codes = glyphs.map((id) => {
    const { code, width, glyphName, glyphIndex, claims } = survey.glyphs[id];
    return { code: keyOf(code), width, glyphName, glyphIndex, claims };
  });
  if (program) job.write(`${BUILD}/fonts/${font.id}.${EXTENSIONS[program.format]}`, program.bytes);
  job.write(`${BUILD}/fonts/${font.id}.json`, `${JSON.stringify({ ...facts, codes }, undefined, 1)}\n`);
}

if (import.meta.main) runAlone("extract-fonts");
