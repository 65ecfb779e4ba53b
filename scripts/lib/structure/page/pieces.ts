// The pieces of printed lines between their wide gaps, and the order in which they were drawn.
import { gapBetween, lineOf, overlapX } from "./lines.ts";
import type { Line } from "./types.ts";
import type { Word } from "./word.ts";

/** In ems. */
const APART = 1.2;

export function drawnAt({ words }: Line): number {
  return words[0].glyph;
}

export function lastDrawn({ words }: Line): number {
  return Math.max(words[0].glyph, words[words.length - 1].glyph);
}

export function piecesOf(line: Line): Line[] {
  const groups: Word[][] = [];
  for (const [at, word] of line.words.entries()) {
    if (at === 0 || gapBetween(line.words[at - 1], word) > APART * word.size) groups.push([word]);
    else groups[groups.length - 1].push(word);
  }
  return groups.length > 1 ? groups.map(lineOf) : [line];
}

/** The next piece to be drawn is the one just below: a text that wraps. */
export function wrapsTo(piece: Line, next: Line | undefined): boolean {
  const step = next ? (next.baseline - piece.baseline) / piece.look.size : 0;
  return next !== undefined && step > 0.7 && step < 1.7 && overlapX(piece, next) > 0;
}
