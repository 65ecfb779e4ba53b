import { hasRightToLeft } from "../unicode/bidi.ts";
import { ARABIC_DOTS } from "../unicode/characters.ts";

const MARK = new RegExp(`^[\\p{M}${ARABIC_DOTS}]`, "u");

/** For a font whose marks follow their letter: moves each right-to-left letter behind its marks, as shapers have it. */
export function putMarksFirst<T>(glyphs: T[], textOf: (glyph: T) => string): T[] {
  const isMark = (at: number): boolean => at < glyphs.length && MARK.test(textOf(glyphs[at]));
  for (let at = 1; at < glyphs.length; at++) {
    if (!isMark(at) || isMark(at - 1) || !hasRightToLeft(textOf(glyphs[at - 1]))) continue;
    let end = at + 1;
    while (isMark(end)) end++;
    glyphs.splice(at - 1, end - at + 1, ...glyphs.slice(at - 1, end).reverse());
    at = end;
  }
  return glyphs;
}
