// Writes a bitmap of each glyph that a font draws to build/glyphs/FONT.png, and where each lies to FONT.json.

import { encodePng } from "./lib/base/raster/encode.ts";
import { keyOf } from "./lib/maps/types.ts";
import { runAlone } from "./lib/run/build/alone.ts";
import { BUILD } from "./lib/run/build/folders.ts";
import type { FontJob } from "./lib/run/build/job.ts";
import { drawSheet } from "./lib/write/glyph-sheet.ts";

export async function run(job: FontJob): Promise<void> {
  const { survey, font } = await job.surveyed();
  const glyphs = font.glyphs.flatMap((id) => {
    const { code, width, outline } = survey.glyphs[id];
    return outline ? { code, width, outline } : [];
  });
  const { sheet, cells } = drawSheet(glyphs);
  job.write(`${BUILD}/glyphs/${font.id}.png`, await encodePng(sheet));
  job.write(
    `${BUILD}/glyphs/${font.id}.json`,
    `${JSON.stringify(Object.fromEntries(glyphs.map(({ code }, at) => [keyOf(code), cells[at]])))}\n`,
  );
}

if (import.meta.main) runAlone("dump-glyphs");
