// Evidence from what is left of a font's own tables in the PDF: cmap, GSUB and glyph names.
import { messageOf } from "../../base/errors.ts";
import { textOfGlyphName } from "../../read/fonts/glyph-names.ts";
import { Face } from "../../read/opentype/face.ts";
import { readTables } from "../../read/opentype/sfnt.ts";
import type { Survey, SurveyFont, SurveyGlyph } from "../../read/survey/types.ts";
import { expandForms } from "../../unicode/atoms.ts";
import { proposeTexts } from "../original-font/choose.ts";
import { discountEightBit, mayBeEightBit } from "../original-font/eight-bit.ts";
import { cheaperFirst, formsOf } from "../original-font/forms.ts";
import type { Evidence, Inquiry, Proposal } from "../types.ts";

/** Latin, Greek, Cyrillic and symbols: text that is drawn as it is typed. */
const SIMPLE_TEXT = /^[ -\u052F\u1E00-\u2BFF\uFB00-\uFB06]+$/;
const NAMED = 0.92;
/** A subset may have lost the rule that tells what a glyph stands for here. */
const SUBSET = 0.993;

/** A cmap that was made for the subset repeats its codes, and one that was copied into it may name the wrong glyphs. */
function cmapTells({ cmap, glyphCount }: Face, glyphs: readonly SurveyGlyph[]): boolean {
  const characters = new Map([...cmap].map(([codePoint, glyph]) => [glyph, codePoint]));
  const named = glyphs.filter(({ glyphIndex }) => characters.has(glyphIndex ?? -1));
  const most = (test: (glyph: SurveyGlyph, codePoint: number) => boolean): boolean =>
    named.filter((glyph) => test(glyph, characters.get(glyph.glyphIndex ?? -1) ?? 0)).length > 0.8 * named.length;
  const inkedSpace = glyphs.some(({ glyphIndex, blank }) => !blank && glyphIndex === cmap.get(0x20));
  const stale =
    inkedSpace || [...characters.keys()].filter((glyph) => glyph >= glyphCount).length > characters.size / 4;
  return !stale && !most(({ code }, codePoint) => code === codePoint && code < 0x100);
}

/** True if each glyph has a claim in a simple script that the cmap does not dispute: most fonts of most documents. */
function isSettled({ cmap }: Face, glyphs: readonly SurveyGlyph[]): boolean {
  const encoded = new Set(cmap.values());
  return glyphs.every(({ claims: [claim], glyphIndex = -1, blank }) => {
    if (blank) return true;
    if (!claim || !SIMPLE_TEXT.test(claim.text)) return false;
    return !encoded.has(glyphIndex) || claim.text.length > 1 || cmap.get(claim.text.charCodeAt(0)) === glyphIndex;
  });
}

function fromTables(survey: Survey, font: SurveyFont): Proposal[] {
  const { program } = font;
  if (program?.format !== "truetype" && program?.format !== "opentype") return [];
  const tables = readTables(program.bytes);
  if (!tables.has("cmap")) return [];
  using face = new Face(tables);
  const glyphs = font.glyphs.map((id) => survey.glyphs[id]);
  if (face.cmap.size === 0 || isSettled(face, glyphs) || !cmapTells(face, glyphs)) return [];

  const drawn = font.glyphs.filter((id) => survey.glyphs[id].glyphIndex && !survey.glyphs[id].blank);
  const matches = new Map(drawn.map((id) => [id, [survey.glyphs[id].glyphIndex ?? 0]]));
  // A subset has emptied the glyphs that it does not use, so only those that the PDF draws are known to be blank.
  const blanks = new Set([
    face.glyphOf(0x20),
    ...glyphs.filter(({ blank }) => blank).map(({ glyphIndex }) => glyphIndex),
  ]);
  const proposals = proposeTexts(survey, {
    face,
    matches,
    language: survey.language,
    isBlank: (glyph) => blanks.has(glyph),
  });
  if (mayBeEightBit(face)) return discountEightBit(survey, proposals);
  return proposals.map((each) => ({ ...each, confidence: each.confidence * SUBSET }));
}

/** A name that the PDF does not claim already. One that says Latin is worth nothing: legacy fonts all have them. */
function fromName(id: number, { glyphName = "", claims }: SurveyGlyph): Proposal[] {
  const text = claims.some(({ source }) => source === "encoding") ? undefined : textOfGlyphName(glyphName);
  if (!text || /^[ -\u02FF\u2000-\u22FF\uFB00-\uFB06]*$|\p{Co}/u.test(text)) return [];
  const [best] = formsOf(expandForms(text), new Set(glyphName.split("."))).sort(cheaperFirst);
  return [{ glyphs: [id], text: best.text, confidence: NAMED }];
}

export async function gather({ survey }: Inquiry): Promise<Evidence> {
  const proposals: Proposal[] = [];
  const notes: string[] = [];
  for (const font of survey.fonts) {
    try {
      const own = fromTables(survey, font);
      const done = new Set(own.map(({ glyphs }) => glyphs[0]));
      const rest = font.glyphs.filter((id) => !done.has(id) && survey.glyphs[id].glyphName && !survey.glyphs[id].blank);
      for (const proposal of [...own, ...rest.flatMap((id) => fromName(id, survey.glyphs[id]))])
        proposals.push(proposal);
    } catch (error) {
      notes.push(`the embedded font ${font.id} is damaged and was passed over (${messageOf(error)}).`);
    }
  }
  return { source: "embedded-font", proposals, readings: [], notes };
}
