// How far each font may be changed without changing what readers draw, or giving hidden text away.
import { textOfGlyphName } from "../../read/fonts/glyph-names.ts";
import { readUnicodeCmap } from "../../read/opentype/cmap.ts";
import { readTables } from "../../read/opentype/sfnt.ts";
import { asDict, type PdfDict } from "../../read/pdf/objects.ts";
import type { Survey, SurveyFont } from "../../read/survey/types.ts";

/**
 * - `correct`: it gets a corrected ToUnicode, and muted copies.
 * - `copy`: it stays as it is, and its words are written beside muted copies.
 * - `leave`: readers choose its glyphs by its ToUnicode, so a copy with another would draw other glyphs too.
 */
export type Treatment = "correct" | "copy" | "leave";

/**
 * Readers go by ToUnicode for a composite font that is not embedded. In a simple font they do for a code with no standard
 * name, where the font is missing or is TrueType with a Unicode cmap (ISO 32000-2 §9.6.5.4 leaves that case to them).
 */
function drawsByToUnicode({ subtype, program, glyphs: ids }: SurveyFont, { glyphs }: Survey): boolean {
  if (subtype.startsWith("CIDFont")) return !program;
  const isNamed = (id: number): boolean => {
    const glyphName = glyphs[id].glyphName ?? "";
    // Poppler looks a name up in the glyph list, and does not take it apart.
    return textOfGlyphName(glyphName) !== undefined && !(program && /^u(ni)?[\dA-F]{4}|[._]/.test(glyphName));
  };
  if (subtype === "Type3" || ids.every(isNamed)) return false;
  if (!program) return true;
  return program.format === "truetype" && readUnicodeCmap(readTables(program.bytes).get("cmap")).size > 0;
}

/** The form's fields, each once (§12.7.4). */
export function formFields(catalog: PdfDict): Set<PdfDict> {
  const fields = new Set(
    catalog
      .dict("AcroForm")
      ?.list("Fields")
      .flatMap((field) => asDict(field) ?? []),
  );
  for (const field of fields)
    for (const kid of field.list("Kids").flatMap((each) => asDict(each) ?? [])) fields.add(kid);
  return fields;
}

/** The keys of the fonts in which readers draw a field's value, which Poppler does by running ToUnicode backwards. */
function fieldFonts(catalog: PdfDict): Set<string> {
  const tables = [catalog.dict("AcroForm"), ...formFields(catalog)].flatMap(
    (each) => each?.dict("DR")?.dict("Font") ?? [],
  );
  return new Set(tables.flatMap((fonts) => [...fonts.entries.keys()].map((name) => `${fonts.dict(name)?.object}`)));
}

/** By font. `kept` are those that must stay as they are for another reason. */
export function treatmentsOf(catalog: PdfDict, survey: Survey, kept: ReadonlySet<number>): Treatment[] {
  const inFields = fieldFonts(catalog);
  return survey.fonts.map((font, index) => {
    if (drawsByToUnicode(font, survey)) return "leave";
    // A direct dictionary has no object to replace.
    const isFixed = font.keys.some((key) => inFields.has(key) || Number.isNaN(Number(key)));
    return isFixed || kept.has(index) ? "copy" : "correct";
  });
}
