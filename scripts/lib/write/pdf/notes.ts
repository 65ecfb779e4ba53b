// What a user should know about a repair.
import type { PdfDict } from "../../read/pdf/objects.ts";
import type { Survey } from "../../read/survey/types.ts";
import { pageList } from "../report/warnings.ts";
import type { RepairPlan } from "./plan.ts";
import { formFields } from "./treatment.ts";

export const UNSAFE_NOTE =
  "The repair would change how the PDF looks or reads in MuPDF, so it is copied as it is. Use the text output.";

export function sparedNote(pages: readonly number[]): string {
  return `The repair would harm ${pageList(pages)}, left as before. Take that text from the text output.`;
}

/** A signature is the value of a field (ISO 32000-2 §12.7.5.5), or grants permissions (§12.8.6). */
function isSigned(catalog: PdfDict): boolean {
  if (catalog.dict("Perms")?.entries.size) return true;
  return [...formFields(catalog)].some((field) => field.dict("V")?.entries.has("ByteRange"));
}

export function notesOn(catalog: PdfDict, survey: Survey, plan: RepairPlan, unfinished: number[]): string[] {
  const notes: string[] = [];
  if (isSigned(catalog))
    notes.push("The repair voids the PDF's digital signature. Keep the original as the signed copy.");
  for (const [index, { id, glyphs }] of survey.fonts.entries()) {
    if (plan.treatments[index] !== "leave" || !glyphs.some((glyph) => plan.plans[glyph].changed)) continue;
    notes.push(
      `Readers draw the font ${id} by its old mapping, so pdf.js still gives its old text. Use another reader.`,
    );
  }
  if (unfinished.length > 0) {
    const where = pageList([...new Set(unfinished)].sort((a, b) => a - b));
    notes.push(`Some words on ${where} may copy wrongly. Take them from the text output.`);
  }
  return notes;
}
