// Vertical Chinese and Japanese in a horizontal font: each upright glyph is placed on its own, under the one before.
import { detach, type Placement, sizeOf, stringEnd } from "./placement.ts";

// In ems.
/** Glyphs with a smaller gap between them are neighbours in a row. */
const ROW_GAP = 0.25;
/** From one glyph of a column to the next. */
const LEAST_PITCH = 0.8;
const MOST_PITCH = 1.25;
const SOLID_PITCH = 1.1;
/** How far a comma or stop strays: it is set at the top right of its square. */
const STRAY = 0.7;
/** An upright glyph's square starts this far above its baseline (ISO 32000-2 §9.7.4.3, the default of DW2). */
const TOP = 0.88;

/** Fewer ideographs in a stack may be the cells of a table: those drawn one after the other, and those in any order. */
const LEAST_IN_TURN = 3;
const LEAST_SOLID = 8;

/** The level glyphs with no neighbour in their row. */
function loneGlyphs(placement: Placement): number[] {
  const { content, table, u, v, advance, angles } = placement;
  const touches = (left: number, right: number): boolean =>
    Math.abs(v[left] - v[right]) < ROW_GAP * sizeOf(placement, left) &&
    Math.abs(u[right] - u[left] - advance[left]) < ROW_GAP * sizeOf(placement, left);
  const lone: number[] = [];
  for (let i = 0; i < u.length; i = stringEnd(placement, i)) {
    if (stringEnd(placement, i) > i + 1 || angles[i] !== 0 || table.blank[content.glyph[i]]) continue;
    if (!(i > 0 && touches(i - 1, i)) && !(i + 1 < u.length && touches(i, i + 1))) lone.push(i);
  }
  return lone;
}

/** Cuts ideographs that share a centre line into the stacks that are columns of text. */
function columnsAmong(placement: Placement, glyphs: number[]): number[][] {
  const { v } = placement;
  const pitch = (upper: number, lower: number): number => (v[lower] - v[upper]) / sizeOf(placement, lower);
  const stacks: number[][] = [];
  for (const [at, glyph] of glyphs.sort((a, b) => v[a] - v[b]).entries()) {
    const step = at > 0 ? pitch(glyphs[at - 1], glyph) : Infinity;
    if (step > MOST_PITCH) stacks.push([glyph]);
    else if (step > LEAST_PITCH) stacks[stacks.length - 1].push(glyph);
  }
  return stacks.filter((stack) => {
    const isInTurn = stack.length >= LEAST_IN_TURN && stack[1] === stack[0] + 1 && stack[2] === stack[1] + 1;
    const meanPitch = pitch(stack[0], stack[stack.length - 1]) / (stack.length - 1);
    return isInTurn || (stack.length >= LEAST_SOLID && meanPitch < SOLID_PITCH);
  });
}

/** Puts the glyphs of such columns in the frame of vertical writing. */
export function turnColumns(placement: Placement): void {
  const { content, table } = placement;
  if (!table.hasIdeographs) return;
  const { x, y, glyph } = content;
  const lone = loneGlyphs(placement);
  const centre = (at: number): number => x[at] + placement.advance[at] / 2;
  const ideographs = lone.filter((at) => table.ideograph[glyph[at]]);
  const byLine = Map.groupBy(ideographs, (at) => Math.round(centre(at)));
  const columns = [...byLine.values()].flatMap((glyphs) => columnsAmong(placement, glyphs));
  if (columns.length === 0) return;
  // Each column runs on through the signs, digits and shorter stacks that follow it closely, either way.
  const lineOf = new Map<number, number>();
  const downwards = lone.toSorted((a, b) => y[a] - y[b]);
  for (const [seed] of columns) {
    if (lineOf.has(seed)) continue;
    const [line, em] = [centre(seed), sizeOf(placement, seed)];
    const isInColumn = (at: number): boolean => {
      const isSmaller = sizeOf(placement, at) < STRAY * em;
      return Math.abs(centre(at) - line) < (isSmaller ? ROW_GAP : STRAY) * em;
    };
    const near = downwards.filter(isInColumn);
    for (const step of [1, -1]) {
      for (let at = near.indexOf(seed); at in near; at += step) {
        lineOf.set(near[at], line);
        if (Math.abs(y[near[at + step]] - y[near[at]]) > 3 * em) break;
      }
    }
  }
  detach(placement);
  for (const [at, line] of lineOf) {
    const em = sizeOf(placement, at);
    const isAtTopRight = centre(at) - line > ROW_GAP * em;
    placement.u[at] = y[at] - (isAtTopRight ? TOP - 0.6 : TOP) * em;
    placement.v[at] = -line;
    placement.advance[at] = em;
    placement.angles[at] = 90;
  }
}
