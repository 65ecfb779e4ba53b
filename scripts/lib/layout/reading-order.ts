import type { Extent } from "./fragments.ts";
import { intoRows } from "./segments.ts";

// In ems.
const GUTTER = 0.6;
/** Columns narrower than this are a table's, unless they were drawn one after the other. */
const PROSE_WIDTH = 12;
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

type Interval = [from: number, to: number];

function intoBands<T extends Extent>(runs: T[]): Band<T>[] {
  const bands: Band<T>[] = [];
  for (const run of runs.sort((a, b) => a.baseline - 0.7 * a.size - (b.baseline - 0.7 * b.size))) {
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

function gapsBetween(runs: Extent[], least: number): Interval[] {
  const gaps: Interval[] = [];
  let edge = Infinity;
  for (const run of runs.sort((a, b) => a.u0 - b.u0)) {
    if (run.u0 - edge >= least) gaps.push([edge, run.u0]);
    edge = edge === Infinity ? run.u1 : Math.max(edge, run.u1);
  }
  return gaps;
}

/** What a band leaves of a gutter, if that is still one. */
function narrow([from, to]: Interval, band: Band<Extent>, least: number): Interval | undefined {
  for (const { u0, u1 } of band.runs) {
    if (u1 <= from || u0 >= to) continue;
    if (u0 - from > to - u1) to = u0;
    else from = u1;
  }
  return to - from >= least ? [from, to] : undefined;
}

function least(runs: Extent[], measure: (run: Extent) => number): number {
  return runs.reduce((lowest, run) => Math.min(lowest, measure(run)), Infinity);
}

function width(runs: Extent[]): number {
  return -least(runs, (run) => -run.u1) - least(runs, (run) => run.u0);
}

function longLines(runs: Extent[], em: number): number {
  return runs.filter((run) => run.u1 - run.u0 > 0.6 * PROSE_WIDTH * em).length;
}

/** Lines that are long, and start or end together: prose, as against the cells of a table. */
function isProse(runs: Extent[], em: number, edge: (run: Extent) => number): boolean {
  const nearest = least(runs, edge);
  const long = longLines(runs, em);
  return long >= 3 && long > 0.4 * runs.length && runs.some((run) => edge(run) < nearest + em);
}

/** How many of the runs have the edge that is nearest the gutter. */
function flush(runs: Extent[], em: number, edge: (run: Extent) => number): number {
  const nearest = least(runs, edge);
  return runs.filter((run) => edge(run) < nearest + 0.2 * em).length;
}

/** Short cells, several to a row, whose rows all go on across the gutter: a table, even if drawn by columns. */
function shareRows(left: Extent[], right: Extent[], em: number): boolean {
  const rows = intoRows([...left, ...right]);
  const gutter = least(right, (run) => run.u0);
  const across = rows.filter((row) => row[0].u0 < gutter && row[row.length - 1].u0 >= gutter);
  const cells = across.flat();
  const short = cells.filter((run) => run.u1 - run.u0 < CELL_WIDTH * em);
  return (
    across.length >= Math.max(3, 0.9 * rows.length) &&
    cells.length >= 2.8 * across.length &&
    short.length > 0.6 * cells.length
  );
}

function areColumns(left: Extent[], right: Extent[], em: number): boolean {
  if (left.length + right.length < 3 || Math.min(width(left), width(right)) < LEAST_WIDTH * em) return false;
  // A line set to the right, above one set to the left, is not beside it.
  const [tops, bottoms] = [1, -1].map((sign) =>
    [left, right].map((side) => sign * least(side, (run) => sign * run.baseline)),
  );
  if (Math.max(...tops) > Math.min(...bottoms) + 0.5 * em) return false;
  const aligned = Math.max(
    flush(right, em, (run) => run.u0),
    flush(left, em, (run) => -run.u1),
  );
  // Justified prose has wide spaces too, but they have no straight side.
  const gutter = least(right, (run) => run.u0) + least(left, (run) => -run.u1);
  if (gutter < WIDE_GUTTER * em && (aligned < 2 || Math.min(left.length, right.length) < 2)) return false;
  const drawn = new Int32Array(left.map((run) => 2 * run.first).concat(right.map((run) => 2 * run.first + 1))).sort();
  const turns = drawn.filter((key, i) => i > 0 && key % 2 !== drawn[i - 1] % 2).length;
  const [leftRows, rightRows] = [left, right].map((side) => new Set(side.map((run) => Math.round(run.baseline))).size);
  if (turns <= 1 + Math.min(leftRows, rightRows) / 4) return !shareRows(left, right, em);
  return aligned >= 3 && isProse(left, em, (run) => -run.u1) && isProse(right, em, (run) => run.u0);
}

interface Columns<T> {
  first: number;
  end: number;
  left: T[];
  right: T[];
}

/** Follows a gap down and up through those of the bands `floor` to `ceiling` that leave it open. */
function follow<T extends Extent>(
  bands: Band<T>[],
  start: number,
  [floor, ceiling]: Interval,
  gap: Interval,
  em: number,
): Columns<T> {
  let gutter = gap;
  const stays = (band: Band<T>): boolean => {
    const rest = narrow(gutter, band, GUTTER * em);
    if (rest) gutter = rest;
    return rest !== undefined;
  };
  let first = start;
  let end = start + 1;
  while (end < ceiling && stays(bands[end])) end++;
  while (first > floor && stays(bands[first - 1])) first--;
  const isApart = (below: number): boolean => bands[below].top - bands[below - 1].bottom > APART * em;

  // The parts of a running head are drawn together; the first lines of two columns have a column between them.
  const isOwnRow = (index: number, next: number): boolean => {
    const [early, late] = [
      least(bands[index].runs, (run) => run.first),
      -least(bands[index].runs, (run) => -run.first),
    ];
    return (
      bands[index].bottom - bands[index].top < 1.2 * em &&
      !bands[next].runs.some((run) => early < run.first && run.first < late)
    );
  };
  if (first === 0 && end - first > 3 && isOwnRow(0, 1) && isApart(1)) first++;
  if (end === bands.length && end - first > 3 && isOwnRow(end - 1, end - 2) && isApart(end - 1)) end--;
  const sides = (from: number, to: number): [T[], T[]] => {
    const both: [T[], T[]] = [[], []];
    for (let at = from; at < to; at++) for (const run of bands[at].runs) both[run.u1 <= gutter[0] ? 0 : 1].push(run);
    return both;
  };
  // What lies apart below the shorter column, and was drawn after both, starts the next part of the page.
  let shared = end;
  while (shared > first && sides(shared - 1, shared).some((side) => side.length === 0)) shared--;
  const ends = sides(first, shared).map((side) => -least(side, (run) => -run.first));
  const lastDrawn = Math.max(ends[0], ends[1]);
  const longer = sides(shared, end).findIndex((side) => side.length > 0);
  const drawnLast = ends.indexOf(lastDrawn);
  for (let below = Math.max(shared, first + 1); below < end && longer !== drawnLast; below++) {
    if (isApart(below) && least(bands[below].runs, (run) => run.first) > lastDrawn) end = below;
  }
  const [left, right] = sides(first, end);
  return { first, end, left, right };
}

/** Gives the columns on either side of a gap, or else the band up to which there are none. */
function columnsAt<T extends Extent>(
  bands: Band<T>[],
  start: number,
  floor: number,
  gap: Interval,
  em: number,
  reading: Reading<T>,
): Columns<T> | number {
  const attempt = (range: Interval): Columns<T> => {
    const columns = follow(bands, start, range, gap, em);
    reading.effort -= columns.left.length + columns.right.length + bands[start].runs.length;
    return columns;
  };
  const whole = attempt([floor, bands.length]);
  if (areColumns(whole.left, whole.right, em)) return whole;
  if (longLines(whole.left, em) < 3 || longLines(whole.right, em) < 3) return whole.end;
  // The gutter of two columns of prose may run on through a table above or below them.
  const isJoined = (below: number): boolean => bands[below].top - bands[below - 1].bottom <= APART * em;
  let [top, bottom] = [start, start + 1];
  while (top > whole.first && isJoined(top)) top--;
  while (bottom < whole.end && isJoined(bottom)) bottom++;
  for (const ceiling of [whole.end, bottom]) {
    const part = attempt([top, ceiling]);
    const isFull = (side: Extent[]): boolean => longLines(side, em) >= Math.max(3, 0.6 * side.length);
    if (isFull(part.left) && isFull(part.right) && areColumns(part.left, part.right, em)) return part;
  }
  return bottom;
}

interface Reading<T> {
  rightToLeft: boolean;
  rows: T[][];
  /** What is left of EFFORT. */
  effort: number;
}

function readBlock<T extends Extent>(runs: T[], reading: Reading<T>, depth: number): void {
  const { rows, rightToLeft } = reading;
  const bands = intoBands(runs);
  let done = 0;
  const emitUpTo = (end: number): void => {
    for (; done < end; done++) {
      const { runs: own } = bands[done];
      if (own.length === 1) rows.push(own);
      else for (const row of intoRows(own)) rows.push(row);
    }
  };
  let refuted: { gap: Interval; end: number }[] = [];
  for (
    let start = 0;
    start < bands.length && depth < MAX_DEPTH && reading.effort > 0;
    start = Math.max(start + 1, done)
  ) {
    if (
      bands[start].runs.length === 1 &&
      (start + 1 === bands.length || overlap(bands[start].runs[0], bands[start + 1].runs[0]))
    )
      continue;
    const near = bands[start].runs.concat(bands[start + 1]?.runs ?? []);
    const em = least(near, (run) => run.size);
    refuted = refuted.filter(({ end }) => end > start);
    let best: Columns<T> | undefined;
    for (const gap of gapsBetween(near, GUTTER * em)) {
      reading.effort -= refuted.length;
      if (reading.effort <= 0) break;
      if (refuted.some((tried) => tried.gap[0] < gap[1] && gap[0] < tried.gap[1])) continue;
      const columns = columnsAt(bands, start, done, gap, em, reading);
      if (typeof columns === "number") refuted.push({ gap, end: columns });
      else if (!best || columns.end - columns.first > best.end - best.first) best = columns;
    }
    if (!best) continue;
    emitUpTo(best.first);
    for (const side of rightToLeft ? [best.right, best.left] : [best.left, best.right]) {
      readBlock(side, reading, depth + 1);
    }
    done = best.end;
  }
  emitUpTo(bands.length);
}

function overlap(a: Extent, b: Extent): boolean {
  return a.u0 < b.u1 && b.u0 < a.u1;
}

/** Puts a page's runs into printed lines in reading order, each from left to right. The main direction comes first. */
export function readingOrder<T extends Extent>(runs: readonly T[], rightToLeft: boolean): T[][] {
  const byAngle = new Map<number, T[]>();
  for (const run of runs) if (!byAngle.get(run.angle)?.push(run)) byAngle.set(run.angle, [run]);
  const length = (group: T[]): number => group.reduce((sum, run) => sum + run.u1 - run.u0, 0);
  const reading: Reading<T> = { rightToLeft, rows: [], effort: EFFORT };
  for (const group of [...byAngle.values()].sort((a, b) => length(b) - length(a))) readBlock(group, reading, 0);
  return reading.rows;
}
