// What a document needs: which glyphs get a new ToUnicode entry, and which words need more than ToUnicode can say.

import { type DecodedWord, Decoder } from "../../decode/decoder.ts";
import { type FontMap, keyOf, UNKNOWN_TEXT } from "../../maps/types.ts";
import type { MendedDocument } from "../../mend/document.ts";
import type { Survey, SurveyFont, SurveyGlyph } from "../../read/survey/types.ts";
import { withoutMarkers } from "../../unicode/atoms.ts";
import { COMPLEX_SCRIPT } from "../../unicode/characters.ts";

export interface GlyphPlan {
  /** The map's text is not what the PDF claims. */
  changed: boolean;
  /** What ToUnicode gives for it after the repair. */
  mapped: string;
  /** It belongs to a shaped script, whose glyphs do not stand in the order of its characters. */
  shaped: boolean;
  /** See `drawsByToUnicode`. */
  substituted: boolean;
}

/** Plain data, which each thread is sent. */
export interface RepairPlan extends Pick<Survey, "fonts" | "glyphs"> {
  /** The document's maps, but that an unknown glyph has the text that the PDF gave it. */
  maps: FontMap[];
  /** By glyph id. */
  plans: GlyphPlan[];
  /** The keys of the font dictionaries for which `drawsByToUnicode` holds. */
  substituted: Set<string>;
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

/** Readers pick the glyphs of a composite font that is not embedded by its ToUnicode, so that must stay. */
export function drawsByToUnicode({ subtype, program }: SurveyFont): boolean {
  return subtype.startsWith("CIDFont") && !program;
}

/** The objects whose ToUnicode can be replaced: none unless each of the font's dictionaries is an indirect object. */
export function remappedObjects(font: SurveyFont): number[] {
  const numbers = font.keys.map(Number);
  return drawsByToUnicode(font) || numbers.some(Number.isNaN) ? [] : numbers;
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

function planGlyph(glyph: SurveyGlyph, font: SurveyFont, entry: string): GlyphPlan {
  const text = withoutMarkers(entry);
  const claimed = glyph.claims[0]?.text ?? UNKNOWN_TEXT;
  const changed = !readAlike(text, claimed);
  const mapped = changed && text !== "" && remappedObjects(font).length > 0 ? text : claimed;
  const substituted = drawsByToUnicode(font);
  // An OCR layer is invisible text in logical order already.
  const ocr = glyph.invisible && !glyph.outline;
  return { changed, mapped, shaped: COMPLEX_SCRIPT.test(text) && !ocr && !substituted, substituted };
}

export function makePlan({ survey, maps: given }: MendedDocument): RepairPlan {
  const maps = withClaims(survey, given);
  const { entries } = new Decoder(survey, maps);
  const plans = survey.glyphs.map((glyph, id) => planGlyph(glyph, survey.fonts[glyph.font], entries[id].text));
  // Several codes that make one letter have no place in ToUnicode.
  for (const [index, font] of survey.fonts.entries()) {
    const joined = new Set([...maps[index].keys()].flatMap((key) => (key.includes(" ") ? key.split(" ") : [])));
    for (const id of joined.size > 0 ? font.glyphs : [])
      plans[id].changed ||= joined.has(keyOf(survey.glyphs[id].code));
  }
  const texts = [...maps.flatMap((map) => [...map.values()]), ...survey.words.flatMap((word) => word.spans ?? [])];
  const supplementary = [...new Set(texts.flatMap(({ text }) => text.match(/[\u{10000}-\u{10FFFF}]/gu) ?? []))];
  return {
    fonts: survey.fonts.map((font) => ({ ...font, program: undefined })),
    glyphs: survey.glyphs,
    maps,
    plans,
    substituted: new Set(survey.fonts.filter(drawsByToUnicode).flatMap((font) => font.keys)),
    supplementary,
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
    return needsLayer(glyphs, decoded.text);
  });
  if (!needed) return undefined;
  return [...survey.pages.keys()].filter((index) => {
    const { words, unsoundText } = survey.pages[index];
    return plan.again || unsoundText || words.some((word) => layered[word]);
  });
}
