import { isCopyOf, type Placement } from "./placement.ts";

/** A stretch of one line: where it lies in the line's frame, and its main size. */
export interface Extent {
  u0: number;
  u1: number;
  baseline: number;
  size: number;
  angle: number;
  /** The index of its first glyph, which tells when it was drawn. */
  first: number;
}

/** Glyphs drawn one after another along a line. Their order is the shaper's, which positions alone would lose. */
export interface Fragment extends Extent {
  end: number;
}

// In ems.
/** A gap this wide may be the gutter between two columns. */
export const WIDE_GAP = 0.75;
/** A glyph that advances less is a mark. */
export const MARK_ADVANCE = 0.02;
/** How far a subscript or superscript strays from its neighbour. */
const SHIFT = 0.6;
/** How far a mark strays from the pen. */
const MARK_REACH = 2;
const COPY_LOOKBACK = 12;

function repeatsRecentGlyph(placement: Placement, glyph: number, first: number, isMark: boolean): boolean {
  const { content, overprinted, u, v } = placement;
  for (let earlier = glyph - 1; earlier >= first && earlier >= glyph - COPY_LOOKBACK; earlier--) {
    if (!isCopyOf(placement, glyph, earlier)) continue;
    // A mark that its author typed twice also lands on itself; a copy is shown apart, and moved or amid other copies.
    const moved = u[glyph] !== u[earlier] || v[glyph] !== v[earlier];
    if (
      !isMark ||
      overprinted[glyph - 1] ||
      (moved &&
        content.showStart[glyph] !== content.showStart[earlier] &&
        Math.abs(u[glyph] - u[earlier]) + Math.abs(v[glyph] - v[earlier]) < 1)
    )
      return true;
  }
  return false;
}

/** Right to left, a line's first glyph may be a mark, which then lies by the next letter and not by the line before. */
function opensLine({ u, v, advance, content }: Placement, mark: number, baseline: number): boolean {
  const em = content.styles[content.style[mark]].size;
  let next = mark + 1;
  while (next < u.length && next < mark + COPY_LOOKBACK && advance[next] <= MARK_ADVANCE * em) next++;
  const onOtherLine = Math.abs(v[next] - baseline) > SHIFT * em;
  return onOtherLine && Math.abs(u[next] - u[mark]) < em && Math.abs(v[next] - v[mark]) < Math.abs(baseline - v[mark]);
}

function changesFont({ content: { glyph }, table }: Placement, at: number): boolean {
  return table.font[glyph[at]] !== table.font[glyph[at - 1]] && !table.blank[glyph[at - 1]];
}

/** Cuts a page's glyphs into fragments. Blank glyphs ride along wherever they lie; they only hint at spaces. */
export function findFragments(placement: Placement): Fragment[] {
  const { content, u, v, advance, angles, sizes, overprinted } = placement;
  const { glyph, style } = content;
  const { blank } = placement.table;
  const count = glyph.length;
  const fragments: Fragment[] = [];
  for (let first = 0, end = 0; first < count; first = end) {
    end = first + 1;
    if (blank[glyph[first]]) continue;
    const angle = angles[style[first]];
    let u0 = u[first];
    let u1 = u0 + advance[first];
    let baseline = v[first];
    let size = sizes[style[first]];
    let lastV = baseline;
    // A majority vote settles the baseline and size, so that a drop capital or a footnote mark does not.
    let votes = advance[first] > MARK_ADVANCE * size ? 1 : 0;
    for (; end < count; end++) {
      if (blank[glyph[end]]) continue;
      if (angles[style[end]] !== angle) break;
      const own = sizes[style[end]];
      const em = Math.max(own, size);
      const start = u[end];
      const width = advance[end];
      const level = v[end];
      const isMark = width <= MARK_ADVANCE * own;
      const steppedBack = start < u1 - 0.4 * width;
      if ((isMark || steppedBack) && repeatsRecentGlyph(placement, end, first, isMark)) {
        overprinted[end] = 1;
        continue;
      }
      const shift = Math.min(Math.abs(level - baseline), Math.abs(level - lastV));
      if (start < u1 - MARK_REACH * em) break;
      if (isMark) {
        if (start > u1 + WIDE_GAP * em || start < u0 - WIDE_GAP * em || shift > MARK_REACH * em) break;
        if (shift > SHIFT * em && opensLine(placement, end, baseline)) break;
        continue;
      }
      if (start > u1 + WIDE_GAP * em || shift > (steppedBack ? 0.8 : SHIFT) * em) break;
      // Equation editors draw a line font by font, each filling the holes that the one before left.
      if (steppedBack && level === lastV && start + width / 2 < u[end - 1] && changesFont(placement, end)) break;
      if (votes === 0 && u1 - u0 <= MARK_ADVANCE * em) {
        // Only marks so far, which right-to-left text draws before their base.
        if (start + width < u0 - MARK_ADVANCE * em) break;
        u0 = u1 = start;
      } else if (start + width / 2 < u0) break;
      if (start + width > u1) u1 = start + width;
      lastV = level;
      if (level === baseline && own === size) votes++;
      else if (votes > 1 || (votes === 1 && own < size)) votes -= votes > 1 ? 1 : 0;
      else {
        baseline = level;
        size = own;
        votes = 1;
      }
    }
    fragments.push({ u0, u1, baseline, size, angle, first, end });
  }
  return fragments;
}
