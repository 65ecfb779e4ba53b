// Forces a repair on any PDFs, by giving every glyph a Devanagari text, and compares their first page in four readers.
// node bench/forced-repairs.ts FILE...
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { InputError, messageOf } from "../scripts/lib/base/errors.ts";
import { type FontMap, keyOf } from "../scripts/lib/maps/types.ts";
import { MendedDocument } from "../scripts/lib/mend/document.ts";
import { openPdf } from "../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../scripts/lib/read/survey/survey.ts";
import { repairPdf } from "../scripts/lib/write/pdf/repair.ts";
import { TEXT_FORMS } from "../scripts/lib/write/pdf/text-form.ts";
import { RENDERERS } from "../test/support/readers.ts";

const VIEW = { scale: 0.75, pages: 1 };
const LETTERS = [..."कखगघचछजझटठडढतथदधनपफबभमयरलवशसह"];

/** Undefined for a PDF that cannot be opened, or has no text on its first page. */
async function garbled(bytes: Uint8Array): Promise<MendedDocument | undefined> {
  try {
    const pdf = await openPdf(bytes);
    const survey = await surveyPdf(pdf, { jobs: 1 });
    const maps = survey.fonts.map(({ glyphs }): FontMap => {
      const drawn = glyphs.map((id) => survey.glyphs[id]);
      const textOf = (code: number, blank: boolean): string => (blank ? " " : LETTERS[code % LETTERS.length]);
      return new Map(
        drawn.map(({ code, blank }) => [keyOf(code), { text: textOf(code, blank), source: "manual", confidence: 1 }]),
      );
    });
    const isRepairable = survey.pages[0].words.length > 0 && !pdf.file.trailer.entries.has("Encrypt");
    return isRepairable ? new MendedDocument(pdf, survey, maps, []) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const counts = { repaired: 0, heldBack: 0, invisible: 0, "actual-text": 0 };
for (const path of process.argv.slice(2)) {
  const input = readFileSync(path);
  const document = await garbled(input);
  if (!document) continue;
  const repairs = [];
  for (const textAs of TEXT_FORMS) repairs.push({ textAs, ...(await repairPdf(document, { textAs, jobs: 1 })) });
  const differing: string[] = [];
  for (const [reader, render] of Object.entries(RENDERERS)) {
    const before = await render(input, "", VIEW).catch(() => undefined);
    for (const { textAs, bytes, changed } of repairs) {
      const after = before && changed ? await render(bytes, "", VIEW).catch(messageOf) : before;
      // PDFium draws a missing font otherwise the first time than ever after, so the input is drawn again.
      if (after !== before && after !== (await render(input, "", VIEW))) differing.push(`${reader}:${textAs}`);
    }
  }
  const heldBack = repairs.filter(({ notes }) => notes.some((note) => note.startsWith("The repair would")));
  counts.repaired++;
  counts.heldBack += Math.min(1, heldBack.length);
  for (const form of TEXT_FORMS) counts[form] += Number(differing.some((each) => each.endsWith(form)));
  console.log(basename(path), ...differing, ...heldBack.map(({ textAs }) => `held-back:${textAs}`));
}
const changed = TEXT_FORMS.map((form) => `${counts[form]} changed as ${form}`).join(", ");
console.log(`${counts.repaired} PDFs: ${changed}; the check held back pages of ${counts.heldBack}`);
