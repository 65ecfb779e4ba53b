// What a glyph is likely to draw, before any word has been aligned.
import { memoize } from "../../base/memo.ts";
import type { SurveyGlyph } from "../../read/survey/types.ts";
import { PREC } from "../../unicode/atoms.ts";
import { scriptOf } from "../../unicode/scripts.ts";
import { spellingKey } from "../../unicode/spelling.ts";
import type { Expectations, Pair } from "./emissions.ts";
import { glyphText, syllableStarts } from "./pieces.ts";

/** The probability that a glyph draws no piece, one, two and so on. */
const LENGTHS = [2e-3, 0.65, 0.2, 0.12, 0.03, 0.02, 0.005, 0.005];
/** A glyph that draws parts of two syllables is a Latin or Arabic ligature, or else a misalignment. */
const TWO_SYLLABLES = 0.01;
/** In ems. */
export const NO_ADVANCE = 0.04;

/** `beliefs` holds, by glyph id, the probability of each spelling key by earlier evidence. */
export function expectationsOf(
  glyphs: readonly SurveyGlyph[],
  pairs: readonly Pair[],
  beliefs: (glyph: number) => ReadonlyMap<string, number>,
): Expectations {
  const counts = new Map<string, number>();
  let total = 0;
  for (const piece of pairs.flatMap(({ pieces }) => pieces)) {
    counts.set(piece, (counts.get(piece) ?? 0) + 1);
    total++;
  }
  const describe = memoize((joined: string): { text: string; probability: number } => {
    const pieces = joined ? joined.split("\0") : [];
    const syllables = syllableStarts(pieces).filter((starts, at) => starts || at === 0).length;
    if (syllables > (scriptOf(joined)?.order ? 2 : 4)) return { text: "", probability: 0 };
    const shares = pieces.reduce((product, piece) => (product * (counts.get(piece) ?? 1)) / total, 1);
    const probability =
      LENGTHS[pieces.length] * shares * (syllables > 1 && scriptOf(joined)?.order ? TWO_SYLLABLES : 1);
    return { text: glyphText(pieces), probability };
  });
  return {
    describe: (pieces) => describe(pieces.join("\0")),
    fit(glyph, text) {
      const isSign = text === "" || /^[\p{M}\u200D]/u.test(text) || text.includes(PREC);
      if (glyphs[glyph].width < NO_ADVANCE) return isSign ? 2 : 0.03;
      return /^\p{Mn}+$/u.test(text) ? 0.3 : 1;
    },
    belief: (glyph, text) => (beliefs(glyph).size > 0 ? (beliefs(glyph).get(spellingKey(text)) ?? 0) : 0),
  };
}
