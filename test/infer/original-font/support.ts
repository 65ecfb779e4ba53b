import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Decoder } from "../../../scripts/lib/decode/decoder.ts";
import { plainText } from "../../../scripts/lib/decode/plain-text.ts";
import { keyOf } from "../../../scripts/lib/maps/types.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../../scripts/lib/read/survey/survey.ts";
import { scratch } from "../../support/programs.ts";

process.env.XDG_CACHE_HOME = scratch();

export function folderOf(files: Record<string, Uint8Array | string>) {
  const folder = scratch();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}

/** Asks one source about every glyph, and reads the PDF by its likeliest proposals alone. */
export async function ask(gather, pdf: Uint8Array, settings = {}, open = undefined) {
  const survey = await surveyPdf(await openPdf(pdf));
  const inquiry = {
    survey,
    settings: { helperFonts: [], fontPath: [], ...settings },
    open: open ?? [...survey.glyphs.keys()],
  };
  const evidence = await gather(inquiry);
  const maps = survey.fonts.map(() => new Map());
  for (const { glyphs, text, confidence } of evidence.proposals.toSorted((a, b) => a.confidence - b.confidence)) {
    const key = keyOf(...glyphs.map((id) => survey.glyphs[id].code));
    maps[survey.glyphs[glyphs[0]].font].set(key, { text, confidence, source: evidence.source });
  }
  const decoder = new Decoder(survey, maps);
  const { bytes, doubtfulWords } = plainText(survey, decoder);
  return { survey, evidence, decoder, text: Buffer.from(bytes).toString().trim(), doubtful: [...doubtfulWords.keys()] };
}
