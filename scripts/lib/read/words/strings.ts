// Most text needs no second look: letters at most kerned, with plain spaces between the words. Each such stretch is
// found in one pass and then handled whole, so that the rest of the layout sees a few strings for each line.
import { KERNING, type Placement } from "./placement.ts";

/** What a glyph is within its string, unless it just follows the one before. */
export const OPENS_WORD = 1;
export const DRAWN_SPACE = 2;

// In ems.
/** Narrower glyphs are taken singly, since a copy of one would pass for its neighbour. */
const LEAST_LETTER = 2.5 * KERNING;
/** A gap between these is a space in any font, and no gutter. */
const LEAST_SPACE = 0.17;
const MOST_SPACE = 0.7;
/** After a bare gap, a narrower glyph may be a sign that hangs back, and a wider one an ideograph. */
const LEAST_INITIAL = 0.25;
const MOST_INITIAL = 0.96;

/**
 * Finds the strings among the glyphs from `start` up to `end`, which share a style. On a page with blanks, a bare gap is
 * never a plain space. Nor is any gap beside a single letter, which may be letter-spacing.
 */
function findInStyle(placement: Placement, start: number, end: number): void {
  const { content, table, u, v, advance, stringEnds, roles, hasBlanks } = placement;
  const { glyph } = content;
  const { blank, space } = table;
  const em = placement.sizes[content.style[start]];
  const kerning = KERNING * em;
  const least = LEAST_LETTER * em;
  /** The string that is open, its last word, and where the word before that ends. */
  let head = start;
  let word = start;
  let previousEnd = start;
  let isLetter = advance[start] > least && !blank[glyph[start]];
  for (let i = start + 1; i <= end; i++) {
    const last = i - 1;
    const next = hasBlanks && i + 1 < end && space[glyph[i]] ? i + 1 : i;
    const isNextLetter = next < end && advance[next] > least && !(hasBlanks && blank[glyph[next]]);
    const gap = isLetter && isNextLetter && v[next] === v[last] ? u[next] - u[last] - advance[last] : Infinity;
    if (next === i && Math.abs(gap) < kerning) continue;
    if (word > head && i - word < 2) {
      stringEnds[head] = previousEnd;
      roles[previousEnd] = roles[word] = 0;
      head = word;
    }
    const isSpace =
      gap > LEAST_SPACE * em &&
      gap < MOST_SPACE * em &&
      i - word > 1 &&
      (next > i
        ? Math.abs(u[i] - u[last] - advance[last]) < kerning
        : !hasBlanks && advance[i] >= LEAST_INITIAL * em && advance[i] < MOST_INITIAL * em);
    if (isSpace) {
      roles[i] = DRAWN_SPACE;
      roles[next] = OPENS_WORD;
      previousEnd = i;
      i = word = next;
    } else {
      stringEnds[head] = i;
      head = word = i;
      isLetter = next === i && isNextLetter;
    }
  }
}

export function findStrings(placement: Placement): void {
  const { style } = placement.content;
  for (let start = 0, end = 0; start < style.length; start = end) {
    while (end < style.length && style[end] === style[start]) end++;
    findInStyle(placement, start, end);
  }
}
