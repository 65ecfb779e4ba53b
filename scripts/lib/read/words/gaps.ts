import { SPACING_ACCENT } from "../../unicode/accents.ts";
import { fontOf, KERNING, MARK_ADVANCE, type Placement, sizeOf, stringEnd } from "./placement.ts";
import type { Segment } from "./segments.ts";
import { DRAWN_SPACE, isPlainSpace, OPENS_WORD } from "./strings.ts";

/** A place where a word may end: between two glyphs that advance, with any marks that are drawn between them. */
export interface Gap {
  /** The positions of those two in the page's `order`. */
  before: number;
  after: number;
  /** In thousandths of an em. */
  width: number;
  /** A blank glyph that is drawn in it, or -1, and the position in `order` of the glyph that follows the blank. */
  blank: number;
  blankAt: number;
  /** The glyph after it was not drawn next. */
  isSeam: boolean;
  /** It is a space, unless it turns out to be letter-spacing. */
  isPlain: boolean;
}

/** The glyphs of a segment, as a range of the page's `order`, and its gaps from left to right. */
export interface GappedSegment {
  start: number;
  end: number;
  gaps: Gap[];
  /** Its plain spaces, which need no judging, as a range of `GapFinder.spaces`. */
  firstSpace: number;
  endSpace: number;
}

/** In ems: an accent is set back over its letter by at least this much. */
const SET_BACK = 0.25;

/** Whether a glyph is a spacing accent that was set back over a Latin letter. */
function isAccentOn({ u, advance, content, table }: Placement, accent: number, letter: number): boolean {
  const middle = u[accent] + advance[accent] / 2 - u[letter];
  if (Math.abs(middle - advance[letter] / 2) > advance[letter] / 3) return false;
  return (
    SPACING_ACCENT.test(table.claim(content.glyph[accent])) && /^[a-zı]$/i.test(table.claim(content.glyph[letter]))
  );
}

/** Lists a page's inked glyphs segment by segment, and measures the gaps between them. */
export class GapFinder {
  readonly order: Int32Array;
  length = 0;
  /** The positions of the words that follow a plain space. */
  readonly spaces: number[] = [];
  /** By font, how many of those spaces are drawn. */
  readonly drawnSpaces: Int32Array;
  private readonly placement: Placement;
  private readonly spacers: ReadonlySet<number>;
  private readonly hasCopies: boolean;

  constructor(placement: Placement, spacers: ReadonlySet<number>) {
    this.placement = placement;
    this.spacers = spacers;
    this.order = new Int32Array(placement.u.length);
    this.drawnSpaces = new Int32Array(placement.blanks > 0 ? placement.table.fonts.length : 0);
    this.hasCopies = placement.overprinted.includes(1);
  }

  add({ ranges }: Segment): GappedSegment {
    const { placement, order, spacers, hasCopies, spaces } = this;
    const { content, u, v, left, width, overprinted, roles } = placement;
    const { glyph } = content;
    const isBlank = placement.table.blank;
    const gaps: Gap[] = [];
    const start = this.length;
    const firstSpace = spaces.length;
    let length = start;
    /** The right end of the glyphs so far, and the position of the last that advanced. */
    let edge = 0;
    let before = -1;
    let blank = -1;
    let blankAt = 0;
    let followsString = false;
    for (let range = 0; range < ranges.length; range += 2) {
      for (let i = ranges[range], end = ranges[range + 1]; i < end; i++) {
        if (overprinted[i]) continue;
        if (isBlank[glyph[i]]) {
          if (left[i] === -Infinity) continue;
          if (spacers.size > 0 && spacers.has(glyph[i])) edge = Math.max(edge, left[i] + width[i]);
          else {
            if (blank < 0 || width[blank] === 0 || left[i] < left[blank]) blank = i;
            blankAt = length;
          }
          continue;
        }
        const em = sizeOf(placement, i);
        const after = length++;
        order[after] = i;
        if (width[i] <= MARK_ADVANCE * em) continue;
        const last = hasCopies || stringEnd(placement, i) > end ? i : stringEnd(placement, i) - 1;
        if (before >= 0) {
          const previous = order[before];
          const gap = (left[i] - edge) / em;
          // A blank counts where it lies between the two, or where the next glyph is set from it.
          const isSetFromBlank = blank === i - 1 && Math.abs(u[i] - u[blank] - width[blank]) < KERNING * em;
          if (blank >= 0 && !(isSetFromBlank || (u[blank] >= u[previous] && u[blank] <= u[i] + 0.3 * em))) blank = -1;
          const isPlain = before === after - 1 && v[i] === v[previous] && isPlainSpace(placement, i, gap, em);
          const isLeader = glyph[i] === glyph[previous] && placement.table.claim(glyph[i]) === ".";
          if (isPlain && ((followsString && last > i) || isLeader)) spaces.push(after);
          else if (blank < 0 && gap < -SET_BACK && before === after - 1 && isAccentOn(placement, i, previous)) {
            // The decoder expects an accent before its letter, as TeX draws it.
            order[after] = previous;
            order[before] = i;
          } else if (blank >= 0 || gap >= KERNING || v[i] !== v[previous]) {
            const isSeam = range > 0 && i === ranges[range];
            gaps.push({ before, after, width: Math.round(1000 * gap) | 0, blank, blankAt, isSeam, isPlain });
          }
        }
        followsString = last > i;
        if (followsString) {
          const earlier = spaces.length;
          while (i < last) {
            const role = roles[++i];
            if (role === OPENS_WORD) spaces.push(length);
            if (role !== DRAWN_SPACE) order[length++] = i;
          }
          if (placement.blanks > 0) this.drawnSpaces[fontOf(placement, i)] += spaces.length - earlier;
        }
        const right = left[i] + width[i];
        if (before < 0 || blank >= 0 || right > edge) edge = right;
        before = length - 1;
        blank = -1;
      }
    }
    this.length = length;
    return { start, end: length, gaps, firstSpace, endSpace: spaces.length };
  }
}
