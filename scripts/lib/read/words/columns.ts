// Vertical Chinese and Japanese in a horizontal font: each upright glyph is placed on its own, under the one before.
import { detach, type Placement, sizeOf, stringEnd } from "./placement.ts";

// In ems.
/** Glyphs with a smaller gap between them are neighbours in a row. */
const ROW_GAP = 0.25;
/** A number of two or three digits is squeezed into one square of its column. */
const WIDEST_CELL = 1.25;
/** From one glyph of a column to the next. */
const LEAST_PITCH = 0.8;
const MOST_PITCH = 1.35;
const SOLID_PITCH = 1.1;
/** A comma or stop is set at the top right of its square, which a font with no such form does by moving it this far. */
const STOP_SHIFT = 0.6;
const STRAY = 0.7;
/** An upright glyph's square starts this far above its baseline (ISO 32000-2 §9.7.4.3, the default of DW2). */
const TOP = 0.88;

/** Fewer ideographs in a stack may be the cells of a table: those drawn one after the other, and those in any order. */
const LEAST_IN_TURN = 3;
const LEAST_SOLID = 8;

/** Level glyphs that fill at most one square, with no neighbour in their row. */
interface Cell {
  first: number;
  end: number;
  centre: number;
  baseline: number;
  em: number;
  isIdeograph: boolean;
}

function findCells(placement: Placement): Cell[] {
  const { content, table, u, v, advance, angles } = placement;
  const cells: Cell[] = [];
  for (let first = 0, end = 0; first < u.length; first = end) {
    const em = sizeOf(placement, first);
    const touches = (next: number): boolean =>
      Math.max(Math.abs(v[next] - v[next - 1]), Math.abs(u[next] - u[next - 1] - advance[next - 1])) < ROW_GAP * em;
    for (end = stringEnd(placement, first); end < u.length && touches(end); ) end = stringEnd(placement, end);
    const width = u[end - 1] + advance[end - 1] - u[first];
    if (angles[first] !== 0 || width > WIDEST_CELL * em || table.blank[content.glyph[first]]) continue;
    const isIdeograph = table.ideograph[content.glyph[first]];
    cells.push({ first, end, centre: u[first] + width / 2, baseline: v[first], em, isIdeograph });
  }
  return cells.sort((a, b) => a.baseline - b.baseline);
}

/** Cuts the cells on one centre line, from the top, into those that stand close under one another. */
function stacksOf(cells: Cell[]): Cell[][] {
  const stacks: Cell[][] = [];
  for (const [at, cell] of cells.entries()) {
    const pitch = at > 0 ? (cell.baseline - cells[at - 1].baseline) / cell.em : Infinity;
    if (pitch > MOST_PITCH) stacks.push([cell]);
    else if (pitch > LEAST_PITCH) stacks[stacks.length - 1].push(cell);
  }
  return stacks;
}

function isColumn(stack: Cell[]): boolean {
  if (2 * stack.filter((cell) => cell.isIdeograph).length <= stack.length) return false;
  const [top, bottom] = [stack[0], stack[stack.length - 1]];
  const isInTurn = stack.length >= LEAST_IN_TURN && stack[1].first === top.end && stack[2].first === stack[1].end;
  const pitch = (bottom.baseline - top.baseline) / top.em / (stack.length - 1);
  return isInTurn || (stack.length >= LEAST_SOLID && pitch < SOLID_PITCH);
}

/** The cells that lie on a stack's centre line and follow it closely, either way. Turned words may lie between them. */
function columnThrough(seed: Cell, cells: Cell[], isTurned: (cell: Cell, next: Cell) => boolean): Cell[] {
  const near = cells.filter(
    ({ centre, em }) => Math.abs(centre - seed.centre) < (em < STRAY * seed.em ? ROW_GAP : STRAY) * seed.em,
  );
  const areClose = (upper: number): boolean =>
    near[upper + 1].baseline - near[upper].baseline < 3 * seed.em || isTurned(near[upper], near[upper + 1]);
  let first = near.indexOf(seed);
  let last = first;
  while (first > 0 && areClose(first - 1)) first--;
  while (last + 1 < near.length && areClose(last)) last++;
  return near.slice(first, last + 1);
}

/** Puts the glyphs of such columns in the frame of vertical writing. */
export function turnColumns(placement: Placement): void {
  if (!placement.table.hasIdeographs) return;
  const cells = findCells(placement);
  const byLine = Map.groupBy(cells, (cell) => Math.round(cell.centre));
  const stacks = [...byLine.values()].flatMap(stacksOf).filter((stack) => stack.some((cell) => cell.isIdeograph));
  if (!stacks.some(isColumn)) return;
  const { angles } = placement;
  const isTurned = (cell: Cell, next: Cell): boolean =>
    next.first > cell.end && angles.subarray(cell.end, next.first).every((angle) => angle === 90);
  // On a page that has columns, two cells are enough for another.
  const lineOf = new Map<Cell, number>();
  for (const [seed] of stacks.filter((stack) => stack.length > 1)) {
    if (!lineOf.has(seed)) for (const cell of columnThrough(seed, cells, isTurned)) lineOf.set(cell, seed.centre);
  }
  detach(placement);
  for (const [{ first, end, centre, baseline, em }, line] of lineOf) {
    const top = baseline - TOP * em + (centre - line > ROW_GAP * em ? STOP_SHIFT * em : 0);
    for (let glyph = first; glyph < end; glyph++) {
      placement.advance[glyph] = em / (end - first);
      placement.u[glyph] = top + (glyph - first) * placement.advance[glyph];
      placement.v[glyph] = -line;
      angles[glyph] = 90;
    }
  }
}
