import type { Extent } from "./fragments.ts";
import { intoRows } from "./segments.ts";

// In ems.
const GUTTER = 0.6;
/** Columns narrower than this are a table's, unless they were drawn one after the other. */
const PROSE_WIDTH = 12;
/** The least width of text that has notes in its margin. */
const TEXT_WIDTH = 20;
const LEAST_WIDTH = 4;
const CELL_WIDTH = 6;
const WIDE_GUTTER = 4;
/** White space that sets a running head or foot apart from the columns. */
const APART = 1.1;
const MAX_DEPTH = 24;
/** Runs that the search for columns may visit on one page. A map with more labels than that allows is read in rows. */
const EFFORT = 2_000_000;

/** A level strip of the page that no text crosses into or out of. */
interface Band<T> {
  top: number;
  bottom: number;
  runs: T[];
}

interface Gap {
  from: number;
  to: number;
}

function intoBands<T extends Extent>(runs: T[]): Band<T>[] {
  const bands: Band<T>[] = [];
  runs.sort((a, b) => a.baseline - 0.7 * a.size - (b.baseline - 0.7 * b.size));
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at];
    const top = run.baseline - 0.7 * run.size;
    const bottom = run.baseline + 0.1 * run.size;
    const band = bands.at(-1);
    if (band && top < band.bottom) {
      band.bottom = Math.max(band.bottom, bottom);
      band.runs.push(run);
    } else bands.push({ top, bottom, runs: [run] });
  }
  return bands;
}

function gapsBetween(runs: Extent[], least: number): Gap[] {
  const gaps: Gap[] = [];
  let edge = runs.sort((a, b) => a.u0 - b.u0)[0].u1;
  for (let at = 1; at < runs.length; at++) {
    if (runs[at].u0 - edge >= least) gaps.push({ from: edge, to: runs[at].u0 });
    edge = Math.max(edge, runs[at].u1);
  }
  return gaps;
}

/** Narrows a gutter to what a band leaves of it. False, with no change, if that is too little. */
function narrow(gutter: Gap, { runs }: Band<Extent>, least: number): boolean {
  let { from, to } = gutter;
  for (let at = 0; at < runs.length; at++) {
    const { u0, u1 } = runs[at];
    if (u1 <= from || u0 >= to) continue;
    if (u0 - from > to - u1) to = u0;
    else from = u1;
  }
  if (!(to - from >= least)) return false;
  gutter.from = from;
  gutter.to = to;
  return true;
}

/** The least and the greatest of what some runs have. */
class Range {
  u0 = Infinity;
  u1 = -Infinity;
  top = Infinity;
  bottom = -Infinity;
  size = Infinity;
  /** In the order drawn. */
  first = Infinity;
  last = -Infinity;

  constructor(runs: readonly Extent[]) {
    for (let at = 0; at < runs.length; at++) {
      const { u0, u1, baseline, size, first } = runs[at];
      if (u0 < this.u0) this.u0 = u0;
      if (u1 > this.u1) this.u1 = u1;
      if (baseline < this.top) this.top = baseline;
      if (baseline > this.bottom) this.bottom = baseline;
      if (size < this.size) this.size = size;
      if (first < this.first) this.first = first;
      if (first > this.last) this.last = first;
    }
  }
}

function longLines(runs: Extent[], em: number): number {
  return runs.filter((run) => run.u1 - run.u0 > 0.6 * PROSE_WIDTH * em).length;
}

/** Lines that are long: prose, as against the cells of a table. */
function isProse(runs: Extent[], em: number): boolean {
  const long = longLines(runs, em);
  return long >= 3 && long > 0.4 * runs.length;
}

/** Short cells, several to a row, whose rows all go on across the gutter: a table, even if drawn by columns. */
function shareRows(left: Extent[], right: Extent[], em: number): boolean {
  const rows = intoRows([...left, ...right]);
  const gutter = new Range(right).u0;
  const across = rows.filter((row) => row[0].u0 < gutter && row[row.length - 1].u0 >= gutter);
  const cells = across.flat();
  const short = cells.filter((run) => run.u1 - run.u0 < CELL_WIDTH * em);
  return (
    across.length >= Math.max(3, 0.9 * rows.length) &&
    cells.length >= 2.8 * across.length &&
    short.length > 0.6 * cells.length
  );
}

function rowCount(runs: Extent[]): number {
  return new Set(runs.map((run) => Math.round(run.baseline))).size;
}

/**
 * Notes or line numbers in the margin of some prose. Terms beside their definitions are in the same size, and markers
 * that hang before a few of the lines are narrow.
 */
function isMarginOf(notes: Extent[], text: Extent[]): boolean {
  const long = text.filter((run) => run.u1 - run.u0 > TEXT_WIDTH * run.size);
  if (notes.length === 0 || long.length < Math.max(5, 0.4 * text.length)) return false;
  const [margin, { u0, u1, size }] = [new Range(notes), new Range(long)];
  const width = margin.u1 - margin.u0;
  const small = notes.filter((run) => run.size < 0.93 * size).length;
  const areNumbers = notes.length >= Math.max(10, 0.9 * long.length);
  return small >= 0.8 * notes.length && width < 0.45 * (u1 - u0) && (width > 2 * size || areNumbers);
}

function areColumns(left: Extent[], right: Extent[], em: number): boolean {
  if (left.length + right.length < 3) return false;
  if (isMarginOf(left, right) || isMarginOf(right, left)) return true;
  const before = new Range(left);
  const after = new Range(right);
  if (Math.min(before.u1 - before.u0, after.u1 - after.u0) < LEAST_WIDTH * em) return false;
  // A line set to the right, above one set to the left, is not beside it.
  if (Math.max(before.top, after.top) > Math.min(before.bottom, after.bottom) + 0.5 * em) return false;
  const aligned = Math.max(
    right.filter((run) => run.u0 < after.u0 + 0.2 * em).length,
    left.filter((run) => run.u1 > before.u1 - 0.2 * em).length,
  );
  // Justified prose has wide spaces too, but they have no straight side.
  if (after.u0 - before.u1 < WIDE_GUTTER * em && (aligned < 2 || Math.min(left.length, right.length) < 2)) return false;
  const drawn = new Int32Array(left.map((run) => 2 * run.first).concat(right.map((run) => 2 * run.first + 1))).sort();
  const turns = drawn.filter((key, i) => i > 0 && key % 2 !== drawn[i - 1] % 2).length;
  if (turns <= 1 || turns <= 1 + Math.min(rowCount(left), rowCount(right)) / 4) return !shareRows(left, right, em);
  return aligned >= 3 && isProse(left, em) && isProse(right, em);
}

interface Columns<T> {
  first: number;
  end: number;
  left: T[];
  right: T[];
}

function isApart(bands: Band<Extent>[], below: number, em: number): boolean {
  return bands[below].top - bands[below - 1].bottom > APART * em;
}

/** The parts of a running head are drawn together; the first lines of two columns have a column between them. */
function isOwnRow(band: Band<Extent>, next: Band<Extent>, em: number): boolean {
  const { first, last } = new Range(band.runs);
  return band.bottom - band.top < 1.2 * em && !next.runs.some((run) => first < run.first && run.first < last);
}

function split<T extends Extent>(bands: Band<T>[], first: number, end: number, gutter: number): Columns<T> {
  const columns: Columns<T> = { first, end, left: [], right: [] };
  for (let band = first; band < end; band++) {
    const { runs } = bands[band];
    for (let at = 0; at < runs.length; at++) (runs[at].u1 <= gutter ? columns.left : columns.right).push(runs[at]);
  }
  return columns;
}

/** What lies apart below the shorter column, and was drawn after both, starts the next part of the page. */
function endOfColumns(bands: Band<Extent>[], first: number, end: number, gutter: number, em: number): number {
  const isLeft = (run: Extent): boolean => run.u1 <= gutter;
  let shared = end;
  while (shared > first && (bands[shared - 1].runs.every(isLeft) || !bands[shared - 1].runs.some(isLeft))) shared--;
  if (shared === end) return end;
  const { left, right } = split(bands, first, shared, gutter);
  const lastLeft = new Range(left).last;
  const lastDrawn = Math.max(lastLeft, new Range(right).last);
  const isLeftLonger = bands.slice(shared, end).some(({ runs }) => runs.some(isLeft));
  if (isLeftLonger === (lastLeft === lastDrawn)) return end;
  for (let below = Math.max(shared, first + 1); below < end; below++) {
    if (isApart(bands, below, em) && new Range(bands[below].runs).first > lastDrawn) return below;
  }
  return end;
}

/** Follows a gap down and up through those of the bands `floor` to `ceiling` that leave it open. */
function follow<T extends Extent>(
  bands: Band<T>[],
  start: number,
  floor: number,
  ceiling: number,
  gap: Gap,
  em: number,
): Columns<T> {
  const gutter = { from: gap.from, to: gap.to };
  let first = start;
  let end = start + 1;
  while (end < ceiling && narrow(gutter, bands[end], GUTTER * em)) end++;
  while (first > floor && narrow(gutter, bands[first - 1], GUTTER * em)) first--;
  if (first === 0 && end > 3 && isApart(bands, 1, em) && isOwnRow(bands[0], bands[1], em)) first++;
  if (
    end === bands.length &&
    end - first > 3 &&
    isApart(bands, end - 1, em) &&
    isOwnRow(bands[end - 1], bands[end - 2], em)
  )
    end--;
  return split(bands, first, endOfColumns(bands, first, end, gutter.from, em), gutter.from);
}

/** Gives the columns on either side of a gap, or else the band up to which there are none. */
function columnsAt<T extends Extent>(
  bands: Band<T>[],
  start: number,
  floor: number,
  gap: Gap,
  em: number,
  search: ColumnSearch<T>,
): Columns<T> | number {
  const attempt = (from: number, to: number): Columns<T> => {
    const columns = follow(bands, start, from, to, gap, em);
    search.effort -= columns.left.length + columns.right.length + bands[start].runs.length;
    return columns;
  };
  const whole = attempt(floor, bands.length);
  if (areColumns(whole.left, whole.right, em)) return whole;
  if (longLines(whole.left, em) < 3 || longLines(whole.right, em) < 3) return whole.end;
  // The gutter of two columns of prose may run on through a table above or below them.
  let [top, bottom] = [start, start + 1];
  while (top > whole.first && !isApart(bands, top, em)) top--;
  while (bottom < whole.end && !isApart(bands, bottom, em)) bottom++;
  for (const ceiling of [whole.end, bottom]) {
    const part = attempt(top, ceiling);
    const isFull = (side: Extent[]): boolean => longLines(side, em) >= Math.max(3, 0.6 * side.length);
    if (isFull(part.left) && isFull(part.right) && areColumns(part.left, part.right, em)) return part;
  }
  return bottom;
}

interface ColumnSearch<T> {
  rightToLeft: boolean;
  rows: T[][];
  /** What is left of EFFORT. */
  effort: number;
}

function readBlock<T extends Extent>(runs: T[], search: ColumnSearch<T>, depth: number): void {
  const { rows, rightToLeft } = search;
  const bands = intoBands(runs);
  let done = 0;
  const emitUpTo = (end: number): void => {
    for (; done < end; done++) {
      const { runs: own } = bands[done];
      if (own.length === 1) rows.push(own);
      else for (const row of intoRows(own)) rows.push(row);
    }
  };
  let refuted: { gap: Gap; end: number }[] = [];
  for (
    let start = 0;
    start < bands.length && depth < MAX_DEPTH && search.effort > 0;
    start = Math.max(start + 1, done)
  ) {
    if (
      bands[start].runs.length === 1 &&
      (start + 1 === bands.length || overlap(bands[start].runs[0], bands[start + 1].runs[0]))
    )
      continue;
    const near = bands[start].runs.concat(bands[start + 1]?.runs ?? []);
    const em = new Range(near).size;
    refuted = refuted.filter(({ end }) => end > start);
    let best: Columns<T> | undefined;
    for (const gap of gapsBetween(near, GUTTER * em)) {
      search.effort -= refuted.length;
      if (search.effort <= 0) break;
      if (refuted.some((tried) => tried.gap.from < gap.to && gap.from < tried.gap.to)) continue;
      const columns = columnsAt(bands, start, done, gap, em, search);
      if (typeof columns === "number") refuted.push({ gap, end: columns });
      else if (!best || columns.end - columns.first > best.end - best.first) best = columns;
    }
    if (!best) continue;
    emitUpTo(best.first);
    for (const side of rightToLeft ? [best.right, best.left] : [best.left, best.right]) {
      readBlock(side, search, depth + 1);
    }
    done = best.end;
  }
  emitUpTo(bands.length);
}

function overlap(a: Extent, b: Extent): boolean {
  return a.u0 < b.u1 && b.u0 < a.u1;
}

/** The runs of each direction, the longest in all first. */
function byDirection<T extends Extent>(runs: readonly T[]): T[][] {
  if (runs.every((run) => run.angle === runs[0].angle)) return [runs.slice()];
  const byAngle = Map.groupBy(runs, (run) => run.angle);
  const length = (group: T[]): number => group.reduce((sum, run) => sum + run.u1 - run.u0, 0);
  return [...byAngle.values()].sort((a, b) => length(b) - length(a));
}

/** Puts a page's runs into printed lines in reading order, each from left to right. The main direction comes first. */
export function readingOrder<T extends Extent>(runs: readonly T[], rightToLeft: boolean): T[][] {
  const search: ColumnSearch<T> = { rightToLeft, rows: [], effort: EFFORT };
  for (const group of byDirection(runs)) readBlock(group, search, 0);
  return search.rows;
}
