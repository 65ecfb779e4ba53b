// Claims that producers are known to garble, each with what was meant.

import { flatten, type Outline } from "../../base/geometry/outline.ts";
import type { Claim } from "../../read/fonts/types.ts";
import type { Survey } from "../../read/survey/types.ts";
import { scriptOf } from "../../unicode/scripts.ts";

/** Word claims U+0450 for the Cyrillic yo. The two dots make four contours, where the grave accent would make three. */
export function withYo(claim: Claim | undefined, outline: Outline | undefined): Claim | undefined {
  const isYo = claim?.text === "\u0450" && outline !== undefined && flatten(outline, 1).length === 4;
  return isYo ? { ...claim, text: "ё" } : claim;
}

/** Older fonts for these scripts build a subjoined letter from letter and virama, and producers claim it in that order. */
export function turnedClaim(text: string): string | undefined {
  const [, letter, signs] = text.match(/^(\p{L}\p{M}?)(\p{L}[୍్್])$/u) ?? ["", "", text];
  if (!/^\p{L}[୍్್]$/u.test(signs)) return undefined;
  return letter.slice(0, 1) + signs[1] + signs[0] + letter.slice(1);
}

/**
 * LibreOffice gives a vowel sign that is drawn before its letter the text of the first syllable that it is used in.
 * By glyph id, the sign alone for each such glyph: it is first seen before that very letter, and never ends a word.
 */
export function signsClaimedAsSyllables(
  { words }: Survey,
  byGlyph: readonly (Claim | undefined)[],
): Map<number, string> {
  const signs = new Map<number, string>();
  for (const [id, claim] of byGlyph.entries()) {
    const sign =
      claim &&
      /^\p{L}./u.test(claim.text) &&
      scriptOf(claim.text)?.preBase?.find((each) => claim.text.normalize("NFD").includes(each, 1));
    if (sign) signs.set(id, sign);
  }
  const seen = new Set<number>();
  for (const { glyphs } of signs.size > 0 ? words : []) {
    for (const [at, id] of glyphs.entries()) {
      if (!signs.has(id)) continue;
      const next = byGlyph[glyphs[at + 1]]?.text;
      const isStranger = !seen.has(id) && next !== undefined && !byGlyph[id]?.text.includes(next[0]);
      if (at === glyphs.length - 1 || isStranger) signs.delete(id);
      seen.add(id);
    }
  }
  return signs;
}
