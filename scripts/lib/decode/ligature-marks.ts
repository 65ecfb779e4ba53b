// Each mark on an Arabic ligature belongs to one of its letters (Unicode §9.2), and only its place tells which.
import { inkBox } from "../base/geometry/outline.ts";
import type { SurveyGlyph, SurveyWord } from "../read/survey/types.ts";
import { expandForms } from "../unicode/atoms.ts";

/** Lam and alef cross, and the decoder has a rule for them. */
const LIGATURE = /^(?!ل[آأإا]$|الله$)(?:(?=\p{L})\p{Script=Arabic}){2,}$/u;
const MARKS = /^[\u064B-\u0655\u0670]+$/;
const VOWEL = /[\u064B-\u0650\u0652]/;

/** Moves the marks that are drawn before each ligature into its text. The letters are taken to be equally wide. */
export function placeLigatureMarks(
  pieces: string[],
  word: Pick<SurveyWord, "glyphs"> & Partial<Pick<SurveyWord, "offsets">>,
  glyphs: readonly SurveyGlyph[],
): void {
  const isMark = (at: number): boolean => at >= 0 && MARKS.test(expandForms(pieces[at]));
  for (let at = 1; at < pieces.length; at++) {
    if (pieces[at - 1] < "\u064B" || !isMark(at - 1) || !LIGATURE.test(expandForms(pieces[at]))) continue;
    const { offsets } = word;
    const { width } = glyphs[word.glyphs[at]];
    if (!offsets || width <= 0) continue;
    const letters = [...expandForms(pieces[at])];
    let letter = 0;
    for (let mark = at - 1; isMark(mark); mark--) {
      const ink = inkBox(glyphs[word.glyphs[mark]].outline);
      const middle = offsets[2 * mark] + (ink ? (ink.x0 + ink.x1) / 2 : 0);
      const text = expandForms(pieces[mark]);
      if (VOWEL.test(text) && VOWEL.test(letters[letter])) letter++;
      const under = Math.floor(((offsets[2 * at] + width - middle) / width) * letters.length);
      letter = Math.min(letters.length - 1, Math.max(letter, under));
      letters[letter] += text;
      pieces[mark] = "";
    }
    pieces[at] = letters.join("");
  }
}
