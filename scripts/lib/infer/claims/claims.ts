// What the PDF says of its own glyphs, and whether its words give reason to doubt it.

import { remember } from "../../base/memo.ts";
import type { Claim } from "../../read/fonts/types.ts";
import type { Survey, SurveyGlyph } from "../../read/survey/types.ts";
import { COMPLEX_SCRIPT } from "../../unicode/characters.ts";
import { readWord } from "../../unicode/decode.ts";
import { faults } from "../../unicode/grammar.ts";
import { misjoinedFonts } from "./joining.ts";
import { screenClaims } from "./screen.ts";
import { signsClaimedAsSyllables, withYo } from "./slips.ts";

const NO_TEXT = /[\p{Cc}\p{Co}\p{Cs}\uFFFD-\uFFFF]/u;

export type Standing = "simple" | "complex" | "suspect";

export interface Claims {
  /** By glyph id, its first well-formed claim. */
  byGlyph: (Claim | undefined)[];
  /** By font. */
  standings: Standing[];
  /** The glyphs of unsuspected fonts that are drawn unusually for their claims. */
  unusual: number[];
  /** See `signsClaimedAsSyllables`. */
  signs: Map<number, string>;
}

function isPrintableAscii(text: string): boolean {
  return text.length === 1 && text.charCodeAt(0) > 0x20 && text.charCodeAt(0) < 0x7f;
}

function isComplex(text = ""): boolean {
  return !isPrintableAscii(text) && COMPLEX_SCRIPT.test(text);
}

/** Private and control characters say nothing, and a glyph with ink is no space. */
function isWellFormed(text: string, { outline }: SurveyGlyph): boolean {
  return isPrintableAscii(text) || (!NO_TEXT.test(text) && !(outline?.length && text.trim() === ""));
}

const WORDS_PER_FONT = 300;
/** Sound text has a few faults too: slips of the keyboard, and words cut at the end of a line. */
const TOLERATED_FAULTS = 0.015;

/** The complex fonts whose claims make too many impossible words. */
function ungrammaticalFonts({ words, glyphs }: Survey, { byGlyph, standings }: Claims): number[] {
  const tried = standings.map(() => 0);
  const faulty = standings.map(() => 0);
  for (const word of words) {
    const { font } = glyphs[word.glyphs[word.glyphs.length >> 1]];
    if (standings[font] !== "complex" || tried[font] >= WORDS_PER_FONT || word.spans) continue;
    if (word.glyphs.some((id) => !byGlyph[id] || (glyphs[id].invisible && !glyphs[id].outline))) continue;
    tried[font]++;
    if (faults(readWord(word.glyphs.map((id) => byGlyph[id]?.text ?? ""))) > 0) faulty[font]++;
  }
  return [...standings.keys()].filter((font) => faulty[font] > 1 + TOLERATED_FAULTS * tried[font]);
}

function examineClaims(survey: Survey): Claims {
  const byGlyph = survey.glyphs.map((glyph) =>
    glyph.blank
      ? undefined
      : withYo(
          glyph.claims.find(({ text }) => isWellFormed(text, glyph)),
          glyph.outline,
        ),
  );
  const textOf = (id: number): string | undefined => byGlyph[id]?.text;
  const standings = survey.fonts.map(
    ({ glyphs }): Standing => (glyphs.some((id) => isComplex(textOf(id))) ? "complex" : "simple"),
  );
  const { fonts: suspects, unusual } = screenClaims(survey, textOf);
  const claims = {
    byGlyph,
    unusual,
    standings,
    signs: standings.includes("complex") ? signsClaimedAsSyllables(survey, byGlyph) : new Map(),
  };
  if (standings.includes("complex"))
    suspects.push(...ungrammaticalFonts(survey, claims), ...misjoinedFonts(survey, textOf));
  for (const font of suspects) standings[font] = "suspect";
  return claims;
}

/** It depends on the survey alone, so each weighing of one survey shares it. */
export const claimsOf = remember(examineClaims);
