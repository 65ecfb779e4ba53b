// What a user should know about a repair.
import { asDict, type PdfDict } from "../../read/pdf/objects.ts";
import type { Survey } from "../../read/survey/types.ts";
import type { GlyphPlan } from "./plan.ts";

const PAGES_LISTED = 10;

/** A signature is the value of a field (ISO 32000-2 §12.7.5.5), or grants permissions (§12.8.6). */
function isSigned(catalog: PdfDict): boolean {
  if (catalog.dict("Perms")?.entries.size) return true;
  const fields = new Set(catalog.dict("AcroForm")?.list("Fields").map(asDict));
  for (const field of fields) {
    if (field?.dict("V")?.entries.has("ByteRange")) return true;
    for (const kid of field?.list("Kids") ?? []) fields.add(asDict(kid));
  }
  return false;
}

export function notesOn(catalog: PdfDict, survey: Survey, plans: readonly GlyphPlan[], unfinished: number[]): string[] {
  const notes: string[] = [];
  if (isSigned(catalog))
    notes.push("The repair voids the PDF's digital signature. Keep the original as the signed copy.");
  for (const font of survey.fonts) {
    if (!font.glyphs.some((id) => plans[id].changed && plans[id].substituted)) continue;
    notes.push(`The font ${font.id} is not embedded, so pdf.js gives its old text beside the new. Use another reader.`);
  }
  const pages = [...new Set(unfinished)].sort((a, b) => a - b).map((index) => index + 1);
  if (pages.length > 0) {
    const more = pages.length > PAGES_LISTED ? ` and ${pages.length - PAGES_LISTED} more` : "";
    const where = `page${pages.length > 1 ? "s" : ""} ${pages.slice(0, PAGES_LISTED).join(", ")}${more}`;
    notes.push(
      `Some words on ${where} may copy with their letters in the order drawn. Take them from the text output.`,
    );
  }
  return notes;
}
