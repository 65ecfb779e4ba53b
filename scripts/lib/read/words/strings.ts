// Most text needs no second look: letters at most kerned, with plain spaces between the words. Each such stretch is
// found in one pass and then handled whole, so that the rest of the layout sees a few strings for each line.
import { KERNING, type Placement } from "./placement.ts";

/** What a glyph is within its string, unless it just follows the one before. */
export const OPENS_WORD = 1;
export const DRAWN_SPACE = 2;

// In ems.
/** Narrower glyphs are taken singly. */
const LEAST_LETTER = 0.125;
/** How far kerning sets a letter back at most: in ems, and as a share of its own advance. */
const MOST_KERN = 0.19;
const MOST_OVERLAP = 0.35;
/** A gap between these is a space in any font, and no gutter. */
const LEAST_SPACE = 0.17;
const MOST_SPACE = 0.7;
/** After a bare gap, a narrower glyph may be a sign that hangs back, and a wider one an ideograph. */
const LEAST_INITIAL = 0.25;
const MOST_INITIAL = 0.96;

function isSpaceWide(gap: number): boolean {
  return gap > LEAST_SPACE && gap < MOST_SPACE;
}

/** Whether a bare gap before a glyph is a space, if it is not letter-spacing. On a page with blanks, none is plain. */
export function isPlainSpace({ advance, blanks }: Placement, next: number, gap: number, em: number): boolean {
  return blanks === 0 && isSpaceWide(gap) && advance[next] >= LEAST_INITIAL * em && advance[next] < MOST_INITIAL * em;
}

/**
 * Finds the strings among the glyphs from `start` up to `end`, which share a style. No gap beside a single
 * letter is a plain space, since it may be letter-spacing.
 */
function findInStyle(placement: Placement, start: number, end: number): void {
  const { content, table, u, v, advance, stringEnds, roles } = placement;
  const hasBlanks = placement.blanks > 0;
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
    if (next === i && gap < kerning && gap > -MOST_KERN * em && gap > -MOST_OVERLAP * advance[i]) continue;
    if (word > head && i - word < 2) {
      stringEnds[head] = previousEnd;
      roles[previousEnd] = roles[word] = 0;
      head = word;
    }
    const isDrawn = next > i && Math.abs(u[i] - u[last] - advance[last]) < kerning;
    const isSpace = i - word > 1 && (isDrawn ? isSpaceWide(gap / em) : isPlainSpace(placement, i, gap / em, em));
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
