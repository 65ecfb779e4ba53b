import { outlineBounds } from "../fonts/outline.ts";
import { hasRightToLeft } from "../script/bidi.ts";
import { isLetter } from "../script/scripts.ts";
import type { SurveyGlyph } from "../survey/types.ts";

/** Combining marks, and the dots that some Arabic fonts draw apart from their letter. */
const MARK = /^[\p{M}\uFBB2-\uFBC1]/u;

/**
 * Shapers draw a right-to-left mark before its letter, but some producers draw it after, which the order of the
 * glyphs cannot tell. A mark whose ink lies over the letter drawn before it is given to that letter, in place.
 */
export function giveMarksToTheirLetters(
  pieces: string[],
  glyphs: readonly SurveyGlyph[],
  offsets: readonly number[],
): void {
  const distance = (letter: number, x: number): number =>
    Math.abs(x - offsets[2 * letter] - glyphs[letter].width / 2) - glyphs[letter].width / 2;
  let previous = -1;
  for (const [at, text] of pieces.entries()) {
    const { outline } = glyphs[at];
    if (!MARK.test(text)) {
      if (text !== "") previous = isLetter(text) && hasRightToLeft(text) ? at : -1;
      continue;
    }
    if (previous < 0 || !outline?.length) continue;
    const { x0, x1 } = outlineBounds(outline);
    const middle = offsets[2 * at] + (x0 + x1) / 2;
    const next = pieces.findIndex((other, index) => index > at && other !== "" && !MARK.test(other));
    // Marks do stray over a neighbour, so only one well within the earlier letter counts.
    if (next >= 0 && distance(previous, middle) > distance(next, middle) - 0.12) previous = -1;
    else [pieces[previous], pieces[at]] = [pieces[previous] + text, ""];
  }
}
