import { type Extent, type Fragment, WIDE_GAP } from "./fragments.ts";
import { copiedString } from "./overprints.ts";
import { MARK_ADVANCE, type Placement, sizeOf } from "./placement.ts";

/** The fragments of one row with no wide gap between them. */
export interface Segment extends Extent {
  /** Its glyphs from left to right, as pairs of first and end index. */
  ranges: number[];
  layer: number;
}

/** Baselines closer than this many ems are one row. */
const SAME_ROW = 0.45;
/** Texts printed over one another, beyond which no more are tried for a fit. */
const LAYERS = 4;

/** Sorts into rows from the top, each from left to right. */
export function intoRows<T extends Extent>(extents: T[]): T[][] {
  const rows: T[][] = [];
  let row: T[] = [];
  for (const extent of extents.sort((a, b) => a.angle - b.angle || a.baseline - b.baseline)) {
    const top = row[0];
    const reach = top && SAME_ROW * Math.min(Math.max(top.size, extent.size), 1.6 * Math.min(top.size, extent.size));
    if (top?.angle === extent.angle && extent.baseline - top.baseline <= reach) row.push(extent);
    else {
      row = [extent];
      rows.push(row);
    }
  }
  for (const each of rows) if (each.length > 1) each.sort((a, b) => a.u0 - b.u0 || a.first - b.first);
  return rows;
}

/** The glyphs of the segment from `from` rightwards, last first. */
function glyphsFrom({ left: u, table, content, overprinted }: Placement, { ranges }: Segment, from: number): number[] {
  const found: number[] = [];
  for (let range = ranges.length - 2; range >= 0; range -= 2) {
    for (let glyph = ranges[range + 1] - 1; glyph >= ranges[range]; glyph--) {
      if (table.blank[content.glyph[glyph]] || overprinted[glyph]) continue;
      if (u[glyph] < from) return found;
      found.push(glyph);
    }
  }
  return found;
}

function insertAfter({ ranges }: Segment, previous: number | undefined, first: number, end: number): void {
  let range = ranges.length - 2;
  while (previous !== undefined && !(ranges[range] <= previous && previous < ranges[range + 1])) range -= 2;
  if (previous === undefined) ranges.unshift(first, end);
  else ranges.splice(range + 1, 0, previous + 1, first, end, previous + 1);
}

/**
 * Takes in a fragment that overlaps the segment: its copies are dropped, and marks, accents and glyphs
 * that fill holes go in where they lie. False if it is other text printed on top.
 */
function weaveIn(placement: Placement, segment: Segment, fragment: Fragment): boolean {
  const { content, table, left: u, width: advance, overprinted } = placement;
  const under = glyphsFrom(placement, segment, fragment.u0 - 3 * segment.size).sort((a, b) => u[a] - u[b] || a - b);
  const placed: { glyph: number; previous: number | undefined; collides: boolean }[] = [];
  const copied = overprinted.slice(fragment.first, fragment.end);
  const isCopied = (glyph: number): boolean => copied[glyph - fragment.first] === 1;
  let near = 0;
  for (let glyph = fragment.first; glyph < fragment.end; glyph++) {
    if (isCopied(glyph) || table.blank[content.glyph[glyph]]) continue;
    const reach = 3 * sizeOf(placement, glyph);
    const middle = u[glyph] + advance[glyph] / 2;
    while (near + 1 < under.length && u[under[near + 1]] < u[glyph] - reach) near++;
    let previous: number | undefined;
    let collides = false;
    for (let i = near; i < under.length && i < near + 64 && u[under[i]] < middle + reach; i++) {
      const other = under[i];
      const copy = copiedString(placement, glyph, other, fragment.first, fragment.end);
      if (copy) copied.fill(1, copy.first - fragment.first, copy.end - fragment.first);
      if (u[other] >= middle - MARK_ADVANCE * segment.size) continue;
      previous = other;
      collides ||= advance[glyph] > MARK_ADVANCE * segment.size && middle < u[other] + advance[other];
    }
    placed.push({ glyph, previous, collides });
  }
  const fresh = placed.filter(({ glyph }) => !isCopied(glyph));
  const collisions = fresh.filter(({ collides }) => collides).length;
  if (collisions > 2 || (collisions === 2 && fresh.length === 2)) return false;
  if (fresh.length > 0 && fragment.layer !== segment.layer) return false;
  overprinted.set(copied, fragment.first);
  for (const { glyph, previous } of fresh.reverse()) {
    // A space between two of them comes too.
    const isSpaced = table.blank[content.glyph[glyph + 1]] && glyph + 2 < fragment.end && !isCopied(glyph + 2);
    insertAfter(segment, previous, glyph, glyph + (isSpaced ? 2 : 1));
  }
  return true;
}

function absorb(placement: Placement, segment: Segment, fragment: Fragment): boolean {
  const em = Math.max(segment.size, fragment.size);
  const overlap = segment.u1 - fragment.u0;
  // By the size on the left: a large heading or initial in the next column must not reach over the gutter.
  if (overlap < -WIDE_GAP * segment.size) return false;
  // Kerning overlaps a little of one glyph.
  if (overlap <= Math.min(0.3 * em, Math.max(0.4 * placement.width[fragment.first], MARK_ADVANCE * em))) {
    if (fragment.layer !== segment.layer) return false;
    segment.ranges.push(fragment.first, fragment.end);
  } else if (!weaveIn(placement, segment, fragment)) return false;
  if (fragment.u1 - fragment.u0 > segment.u1 - segment.u0) {
    segment.baseline = fragment.baseline;
    segment.size = fragment.size;
  }
  segment.u1 = Math.max(segment.u1, fragment.u1);
  segment.first = Math.min(segment.first, fragment.first);
  return true;
}

/** Joins fragments by position, in whatever order they were drawn. */
export function joinFragments(placement: Placement, fragments: Fragment[]): Segment[] {
  const segments: Segment[] = [];
  for (const row of intoRows(fragments)) {
    const rowStart = segments.length;
    for (const fragment of row) {
      let taken = false;
      for (let i = segments.length - 1; !taken && i >= Math.max(rowStart, segments.length - LAYERS); i--) {
        taken = absorb(placement, segments[i], fragment);
      }
      const { u0, u1, baseline, size, angle, first, end, layer } = fragment;
      if (!taken) segments.push({ u0, u1, baseline, size, angle, first, ranges: [first, end], layer });
    }
  }
  return segments;
}
