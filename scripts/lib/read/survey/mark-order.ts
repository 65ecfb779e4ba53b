import { outlineBounds } from "../../base/geometry/outline.ts";
import { wordsWith } from "./packed-words.ts";
import type { SurveyGlyph } from "./types.ts";
import { type PackedWords, TableWord } from "./word-table.ts";

/** The first words of a document are enough to tell. */
const WORDS_ASKED = 2000;

/**
 * The fonts whose marks are drawn after their letter. Shapers draw a right-to-left mark before its letter, but some
 * producers do not, and only the ink tells: each mark between two letters votes for the one that it lies over.
 */
export function fontsWhoseMarksFollow(glyphs: readonly SurveyGlyph[], words: PackedWords): Set<number> {
  const middles = glyphs.map(({ width, outline }) => {
    const ink = Math.abs(width) < 0.02 && outline?.length ? outlineBounds(outline) : undefined;
    return ink && (ink.x0 + ink.x1) / 2;
  });
  const votes = new Map<number, number>();
  const isMark = Uint8Array.from(middles, (middle) => Number(middle !== undefined));
  for (const [id] of isMark.includes(1) ? wordsWith(words, isMark) : []) {
    if (id >= WORDS_ASKED) break;
    const word = new TableWord(words, id);
    const distance = (letter: number, x: number): number => {
      const half = glyphs[word.glyphs[letter]].width / 2;
      return Math.abs(x - word.offsets[2 * letter] - half) - half;
    };
    for (let at = 1; at + 1 < word.glyphs.length; at++) {
      const middle = middles[word.glyphs[at]];
      if (middle === undefined || isMark[word.glyphs[at - 1]] || isMark[word.glyphs[at + 1]]) continue;
      const x = word.offsets[2 * at] + middle;
      const { font } = glyphs[word.glyphs[at]];
      votes.set(font, (votes.get(font) ?? 0) + Math.sign(distance(at + 1, x) - distance(at - 1, x)));
    }
  }
  return new Set([...votes].flatMap(([font, lead]) => (lead > 0 ? font : [])));
}
