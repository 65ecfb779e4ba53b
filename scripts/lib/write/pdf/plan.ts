// What a document needs: which glyphs get a new ToUnicode entry, and which words need more than ToUnicode can say.

import { memoize } from "../../base/memo.ts";
import { type DecodedWord, Decoder } from "../../decode/decoder.ts";
import { wordsOfKey } from "../../decode/word-keys.ts";
import { type FontMap, keyOf, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { Survey, SurveyGlyph } from "../../read/survey/types.ts";
import { TableWord } from "../../read/survey/word-table.ts";
import { withoutMarkers } from "../../unicode/atoms.ts";
import { COMPLEX_SCRIPT } from "../../unicode/characters.ts";
import { supplementaryIn } from "./layer-font.ts";
import type { TextForm } from "./text-form.ts";
import { type Treatment, treatmentsOf } from "./treatment.ts";

export interface GlyphPlan {
  /** The map's text is not what the PDF claims. */
  changed: boolean;
  /** What ToUnicode gives for it after the repair. */
  mapped: string;
  /** It belongs to a shaped script, whose glyphs do not stand in the order of its characters. */
  shaped: boolean;
  /** Its font has the treatment `leave`. */
  substituted: boolean;
}

/** Plain data, which each thread is sent. */
export interface RepairPlan extends Pick<Survey, "fonts" | "glyphs"> {
  /** The document's maps, but that an unknown glyph has the text that the PDF gave it. */
  maps: FontMap[];
  /** By glyph id. */
  plans: GlyphPlan[];
  /** By font. */
  treatments: Treatment[];
  textAs: TextForm;
  /** The pages that stay as they are. */
  spared: Set<number>;
  /** The pages whose old OCR layer is taken out. */
  redone: Set<number>;
  /** The characters beyond U+FFFF that a word may hold. */
  supplementary: string[];
  /** The input has been repaired before, so its pages may hold invisible text that is out of date. */
  again: boolean;
}

/** Ligatures, widths and kinds of space are the producer's to choose. */
function readAlike(a: string, b: string): boolean {
  const plain = (text: string): string => text.normalize("NFKC").replace(/[\s\p{Cf}]+/gu, " ");
  return a === b || plain(a) === plain(b);
}

/** By page, the fonts of its words. */
export function fontsByPage({ pages, glyphs, packedWords }: Survey): Set<number>[] {
  const fontsOf = memoize((word: number) => [
    ...new Set(new TableWord(packedWords, word).glyphs.map((id) => glyphs[id].font)),
  ]);
  return pages.map(({ words }) => {
    const fonts = new Set<number>();
    for (const word of words) for (const font of fontsOf(word)) fonts.add(font);
    return fonts;
  });
}

function withClaims({ fonts, glyphs }: Survey, maps: readonly FontMap[]): FontMap[] {
  return fonts.map((font, index) => {
    const map = new Map(maps[index]);
    for (const { code, claims } of font.glyphs.map((id) => glyphs[id])) {
      const known = (map.get(keyOf(code))?.text ?? UNKNOWN_TEXT) !== UNKNOWN_TEXT;
      if (!known && claims.length > 0) map.set(keyOf(code), { ...claims[0], confidence: 0 });
    }
    return map;
  });
}

function planGlyph(glyph: SurveyGlyph, treatment: Treatment, text: string): GlyphPlan {
  const claimed = glyph.claims[0]?.text ?? UNKNOWN_TEXT;
  const changed = !readAlike(text, claimed);
  const mapped = changed && text !== "" && treatment === "correct" ? text : claimed;
  const substituted = treatment === "leave";
  // An OCR layer is invisible text in logical order already.
  const ocr = glyph.invisible && !glyph.outline;
  return { changed, mapped, shaped: COMPLEX_SCRIPT.test(text) && !ocr && !substituted, substituted };
}

/** The fonts that spared pages use, and those whose corrected ToUnicode would make hidden text readable. */
function fontsToKeep(survey: Survey, spared: readonly number[]): Set<number> {
  const hiding = new Set(
    survey.pages.flatMap(({ hidden }) => hidden?.lines.flat().flatMap(({ fonts }) => fonts) ?? []),
  );
  const revealing = survey.fonts.flatMap(({ keys }, index) => (keys.some((key) => hiding.has(key)) ? index : []));
  const used = spared.length > 0 ? fontsByPage(survey) : [];
  return new Set([...revealing, ...spared.flatMap((page) => [...used[page]])]);
}

export function makePlan(
  { pdf, survey, maps: given }: MendedDocument,
  textAs: TextForm,
  spared: readonly number[],
  scanned: readonly number[],
): RepairPlan {
  const maps = withClaims(survey, given);
  const texts = new Decoder(survey, maps).entries.map(({ text }) => withoutMarkers(text));
  const treatments = treatmentsOf(pdf.file.catalog, survey, fontsToKeep(survey, spared));
  const plans = survey.glyphs.map((glyph, id) => planGlyph(glyph, treatments[glyph.font], texts[id]));
  // Several codes that make one letter, word or phrase have no place in ToUnicode.
  for (const [font, map] of maps.entries()) {
    const long = [...map.keys()].filter((key) => key.includes(" "));
    for (const id of long.flatMap((key) => wordsOfKey(survey, font, key).flat())) plans[id].changed = true;
  }
  const entries = [...maps.flatMap((map) => [...map.values()]), ...survey.words.flatMap((word) => word.spans ?? [])];
  return {
    fonts: survey.fonts.map((font) => ({ ...font, program: undefined })),
    glyphs: survey.glyphs,
    maps,
    plans,
    treatments,
    textAs,
    spared: new Set(spared),
    redone: new Set(scanned.filter((page) => pdf.pages[page].withoutOcrLayer)),
    supplementary: supplementaryIn(entries),
    again: Object.keys(survey.storedMaps).length > 0,
  };
}

/** True for a word that readers would not get right, or not all alike, from its glyphs' ToUnicode entries. */
export function needsLayer(glyphs: readonly GlyphPlan[], text: string): boolean {
  if (glyphs.some((glyph) => glyph.shaped)) return true;
  return glyphs.some((glyph) => glyph.changed) && !readAlike(glyphs.map((glyph) => glyph.mapped).join(""), text);
}

/** Even a right ToUnicode fails where glyphs change places, a mark takes room, or a reader reverses a ligature. */
function misleads(glyphs: readonly GlyphPlan[], { text, rightToLeft }: DecodedWord): boolean {
  if (rightToLeft && glyphs.some(({ mapped }) => mapped.length > 1)) return true;
  return /\p{M}/u.test(text) || glyphs.map((glyph) => glyph.mapped).join("") !== text;
}

/** The pages whose content may have to change, or undefined for a document that needs no repair at all. */
export function pagesToRewrite(survey: Survey, plan: RepairPlan): number[] | undefined {
  const { plans } = plan;
  const decoder = new Decoder(survey, plan.maps);
  let needed = plan.again || plans.some(({ changed }) => changed) || survey.pages.some((page) => page.unsoundText);
  if (!needed && !plans.some(({ shaped }) => shaped)) return undefined;
  const layered = survey.words.map((word) => {
    const shaped = word.glyphs.some((id) => plans[id].shaped);
    if (shaped ? needed : !word.glyphs.some((id) => plans[id].changed)) return shaped;
    const glyphs = word.glyphs.map((id) => plans[id]);
    const decoded = decoder.decode(word);
    needed ||= misleads(glyphs, decoded);
    return decoded.phrases !== undefined || needsLayer(glyphs, decoded.text);
  });
  if (!needed) return undefined;
  return [...survey.pages.keys()].filter((index) => {
    const { words, unsoundText, hidden } = survey.pages[index];
    // A form that one page hides or spares must not be rewritten for another.
    return plan.again || unsoundText || hidden || plan.spared.has(index) || words.some((word) => layered[word]);
  });
}
