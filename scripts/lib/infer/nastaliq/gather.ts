// Reads Nastaliq, whose unit is the ligature: a font draws it as one glyph, or builds it from pieces and dots. Each is
// named by its picture among the ligatures of Urdu, and the words that they make choose between the likest.

import { type Entry, isClaim, SURE } from "../../maps/types.ts";
import type { Survey, SurveyWord } from "../../read/survey/types.ts";
import { entriesOf } from "../entries.ts";
import { examine } from "../look-alike/examine.ts";
import type { Evidence, Inquiry } from "../types.ts";
import { proposalsOf } from "./keys.ts";
import { cutLigatures, type Ligature } from "./ligatures.ts";
import { bodyOf, dotArea, marksOf, type Shape } from "./likeness.ts";
import { chooseWords, type Slot } from "./sentence.ts";
import { allTemplates, isNastaliq, Matcher } from "./templates.ts";

/** A font is tried if this share of its glyphs is open, and of its pictures Arabic. */
const OPEN = 0.25;
const ARABIC = 0.25;
/** How many of the commonest ligatures tell the hand and its size. */
const PROBES = 30;
/** Log-odds of a space: they rise with the gap in ems, from even at `even`, within these bounds. */
const SPACE = { even: 0.06, perEm: 60, least: -3, most: 4 };
/** Pictures take an alef for these. */
const UPRIGHT = /^[1lI|!]$/;

/** The fonts that may be in Nastaliq. One with few glyphs goes with the rest, as InPage has some ninety. */
function candidateFonts({ survey, settings, open }: Inquiry): Set<number> {
  const examination = examine(survey, settings);
  const isArabic = (font: number): boolean =>
    examination.scripts(font).some(({ script, share }) => script === "Arabic" && share > ARABIC);
  const byFont = Map.groupBy(open, (id) => survey.glyphs[id].font);
  return new Set(
    byFont
      .keys()
      .filter((font) => (byFont.get(font) ?? []).length > OPEN * survey.fonts[font].glyphs.length && isArabic(font)),
  );
}

/** A digit, a stop or a foreign letter, which is known already. */
function isSign({ text, source, confidence }: Entry): boolean {
  if (confidence < SURE || !/^[^\p{Script=Arabic}\p{M}]+$/u.test(text)) return false;
  return isClaim(source) || (/^[\dA-Z()]$/.test(text) && !UPRIGHT.test(text));
}

/** By glyph ids, the shape of each distinct ligature, the commonest first. */
function shapesOf(words: ReadonlyMap<SurveyWord, Ligature[]>): Map<string, Shape> {
  const drawn = [...words.values()].flat().filter(({ sign }) => sign === undefined);
  const groups = [...Map.groupBy(drawn, ({ glyphs }) => `${glyphs}`)].sort((a, b) => b[1].length - a[1].length);
  const unit = dotArea(groups.flatMap(([, [{ ink }]]) => ink.specks));
  return new Map(groups.map(([key, [{ ink }]]) => [key, { body: bodyOf(ink.body), marks: marksOf(ink, unit) }]));
}

function cutWords(
  survey: Survey,
  signOf: (glyph: number) => string | undefined,
  most = Infinity,
): Map<SurveyWord, Ligature[]> {
  const words = survey.words
    .values()
    .filter(({ glyphs, spans }) => !spans && glyphs.some((id) => signOf(id) === undefined));
  return new Map(words.take(most).map((word) => [word, cutLigatures(survey, word, signOf).reverse()]));
}

export async function gather(inquiry: Inquiry): Promise<Evidence> {
  const { survey, verdict } = inquiry;
  const nothing: Evidence = { source: "look-alike", proposals: [], readings: [], notes: [] };
  const fonts = candidateFonts(inquiry);
  if (fonts.size === 0) return nothing;
  const entries = entriesOf(survey, verdict);
  const signOf = (id: number): string | undefined =>
    !fonts.has(survey.glyphs[id].font) || isSign(entries[id]) ? entries[id].text : undefined;
  const probes = [...shapesOf(cutWords(survey, signOf, 2 * PROBES)).values()].slice(0, PROBES);
  if (!isNastaliq(probes)) return nothing;

  const words = cutWords(survey, signOf);
  const matcher = new Matcher(allTemplates());
  const scale = matcher.scaleOf(probes);
  const matches = new Map(
    shapesOf(words)
      .entries()
      .map(([key, shape]) => [key, matcher.match(shape, scale)]),
  );
  const read = [...words].map(([word, ligatures]) => {
    const slots = ligatures.map(({ glyphs, sign, right }, at): Slot => {
      const gap = at > 0 ? ligatures[at - 1].left - right : 0;
      const space = Math.max(SPACE.least, Math.min(SPACE.most, SPACE.perEm * (gap - SPACE.even)));
      return { matches: sign === undefined ? (matches.get(`${glyphs}`) ?? []) : [{ text: sign, score: 0 }], space };
    });
    return { word, ligatures, slots, words: chooseWords(slots) };
  });
  const closed = [...fonts].flatMap((font) => survey.fonts[font].glyphs);
  return { ...nothing, joint: true, proposals: proposalsOf(survey, read), closed };
}
