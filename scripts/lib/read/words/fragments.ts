import type { PageContent } from "../content/types.ts";
import { copiedString } from "./overprints.ts";
import { MARK_ADVANCE, type Placement, sizeOf, stringEnd } from "./placement.ts";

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
  /** See `layersOf`. */
  layer: number;
}

// In ems.
/** A gap this wide may be the gutter between two columns. */
export const WIDE_GAP = 0.75;
/** How far a subscript or superscript strays from its neighbour. */
const SHIFT = 0.6;
/** The same for one that steps back, to lie under or over another. */
const BACK_SHIFT = 0.8;
/** How far from the pen the next letter of a Nastaliq ligature may stand. */
const CLIMB = { along: 0.15, up: 1.2 };
/** No script is smaller than this beside its base. Smaller text follows a drop capital. */
const SCRIPT_SIZE = 0.48;
/** How far a mark strays from the pen. */
const MARK_REACH = 2;
/** Text that steps back is another line if its size differs by this factor. */
const OTHER_SIZE = 2;
const COPY_LOOKBACK = 12;

/** Marks the string that starts at a glyph as overprinted, if it repeats one just before it. */
function dropRecentCopy(placement: Placement, glyph: number, first: number, isMark: boolean): boolean {
  const { overprinted, u, v } = placement;
  const { showStart } = placement.content;
  for (let earlier = glyph - 1; earlier >= first && earlier >= glyph - COPY_LOOKBACK; earlier--) {
    const copy = copiedString(placement, glyph, earlier, earlier + 1, u.length);
    // Other text may start with the same glyph. A copy repeats all since the original, or fills its own operator.
    if (!copy || (copy.end - copy.first < glyph - earlier && showStart[copy.end] === showStart[glyph])) continue;
    // A mark that its author typed twice also lands on itself; a copy is shown apart, and moved or amid other copies.
    const moved = Math.abs(u[glyph] - u[earlier]) + Math.abs(v[glyph] - v[earlier]);
    const isShownApart = moved > 0 && moved < 1 && showStart[glyph] !== showStart[earlier];
    if (isMark && !overprinted[glyph - 1] && !isShownApart) continue;
    overprinted.fill(1, copy.first, copy.end);
    return true;
  }
  return false;
}

/** Right to left, a line's first glyph may be a mark, which then lies by the next letter and not by the line before. */
function opensLine({ u, v, width, content }: Placement, mark: number, baseline: number): boolean {
  const em = content.styles[content.style[mark]].size;
  let next = mark + 1;
  while (next < u.length && next < mark + COPY_LOOKBACK && width[next] <= MARK_ADVANCE * em) next++;
  const onOtherLine = v[next] - baseline > SHIFT * em;
  return onOtherLine && Math.abs(u[next] - u[mark]) < em && Math.abs(v[next] - v[mark]) < Math.abs(baseline - v[mark]);
}

/** In Nastaliq each letter of a ligature stands higher than the one to its left, which it touches. */
function climbs(placement: Placement, at: number, pen: number, level: number): boolean {
  const { left, v, content, table } = placement;
  const em = sizeOf(placement, at);
  const isNear = left[at] < pen + CLIMB.along * em && level - v[at] < CLIMB.up * em;
  return isNear && !changesFont(placement, at) && /^\p{Script=Arabic}*$/u.test(table.claim(content.glyph[at]));
}

/** The last letters of the ligatures stand on the baseline, and the others at every height. */
function commonestLevel({ v, width }: Placement, first: number, end: number): number {
  const levels = Map.groupBy(
    v.subarray(first, end).filter((_, at) => width[first + at] > 0),
    (level) => level,
  );
  return [...levels].reduce((best, each) => (each[1].length > best[1].length ? each : best))[0];
}

function changesFont({ content: { glyph }, table }: Placement, at: number): boolean {
  return table.font[glyph[at]] !== table.font[glyph[at - 1]] && !table.blank[glyph[at - 1]];
}

/** By source: 0 for the page's own content, and a number of its own for each annotation, whose text is no other's. */
function layersOf({ sources }: PageContent): Int32Array {
  let layer = 0;
  return Int32Array.from(sources, ({ kind }) => (kind === "annotation" ? ++layer : layer));
}

/** Cuts a page's glyphs into fragments. Blank glyphs ride along wherever they lie; they only hint at spaces. */
export function findFragments(placement: Placement): Fragment[] {
  const { content, left: u, v, width: advance, angles, sizes, overprinted } = placement;
  const { glyph, style, styles } = content;
  const layers = layersOf(content);
  const { blank } = placement.table;
  const count = glyph.length;
  const fragments: Fragment[] = [];
  for (let first = 0, end = 0; first < count; first = end) {
    end = first + 1;
    if (blank[glyph[first]] || overprinted[first]) continue;
    const angle = angles[first];
    const layer = layers[styles[style[first]].source];
    end = stringEnd(placement, first);
    let u0 = u[first];
    let u1 = u[end - 1] + advance[end - 1];
    let baseline = v[first];
    let size = sizes[style[first]];
    let lastV = baseline;
    /** The lowest level from which a ligature has climbed. */
    let floor = -Infinity;
    // A majority vote settles the baseline and size, so that a drop capital or a footnote mark does not.
    let votes = advance[first] > MARK_ADVANCE * size ? end - first : 0;
    for (; end < count; end++) {
      if (blank[glyph[end]] || overprinted[end]) continue;
      if (angles[end] !== angle || layers[styles[style[end]].source] !== layer) break;
      const own = sizes[style[end]];
      const em = Math.max(own, size);
      const start = u[end];
      const width = advance[end];
      const level = v[end];
      const isMark = width <= MARK_ADVANCE * own;
      const steppedBack = start < u1 - 0.4 * width;
      const isClimbing = level < lastV && votes > 0 && !isMark && own === size && climbs(placement, end, u1, lastV);
      const shift = isClimbing
        ? 0
        : Math.min(Math.abs(level - baseline), Math.abs(level - lastV), Math.abs(level - floor));
      if (!isMark && shift > BACK_SHIFT * em) break;
      if ((isMark || steppedBack) && dropRecentCopy(placement, end, first, isMark)) continue;
      if (start < u1 - MARK_REACH * em) break;
      if (isMark) {
        if (start > u1 + WIDE_GAP * em || start < u0 - WIDE_GAP * em || shift > MARK_REACH * em) break;
        if (shift > SHIFT * em && opensLine(placement, end, Math.max(baseline, floor))) break;
        continue;
      }
      if (start > u1 + WIDE_GAP * em || (!steppedBack && shift > SHIFT * em)) break;
      if (steppedBack && shift > 0 && em > OTHER_SIZE * Math.min(own, size) && start < u1 - 0.5 * em) break;
      // Equation editors draw a line font by font, each filling the holes that the one before left.
      if (steppedBack && level === lastV && start + width / 2 < u[end - 1] && changesFont(placement, end)) break;
      if (votes === 0 && u1 - u0 <= MARK_ADVANCE * em) {
        // Only marks so far, which right-to-left text draws before their base.
        if (start + width < u0 - MARK_ADVANCE * em) break;
        u0 = u1 = start;
      } else if (start + width / 2 < u0) break;
      if (isClimbing) floor = Math.max(floor, lastV);
      lastV = level;
      if (level === baseline && own === size) {
        const last = steppedBack ? end : stringEnd(placement, end) - 1;
        votes += 1 + last - end;
        end = last;
      } else if (votes > 1 || (votes === 1 && own < size && own > SCRIPT_SIZE * size)) votes -= votes > 1 ? 1 : 0;
      else {
        baseline = level;
        size = own;
        votes = 1;
      }
      u1 = Math.max(u1, u[end] + advance[end]);
    }
    if (floor > -Infinity) baseline = commonestLevel(placement, first, end);
    fragments.push({ u0, u1, baseline, size, angle, first, end, layer });
  }
  return fragments;
}
