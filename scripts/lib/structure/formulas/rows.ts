// Sorts atoms into rows: each has one baseline, and the scripts of what stands on it.

import { type Box, union } from "../../base/geometry/box.ts";
import { type Atom, byLeft, isSmaller, onOneLine } from "./atoms.ts";

export interface AtomRow {
  baseline: number;
  size: number;
  atoms: Atom[];
}

/** Atoms of one size that follow one another on one baseline. */
function chainsOf(atoms: readonly Atom[]): (AtomRow & Box)[] {
  const chains: (AtomRow & Box)[] = [];
  const open: (AtomRow & Box)[] = [];
  for (const atom of atoms.toSorted(byLeft)) {
    const { x0, y0, x1, y1, baseline, size } = atom;
    let chain: (AtomRow & Box) | undefined;
    let kept = 0;
    for (const each of open) {
      if (!(x0 - each.x1 < 0.45 * each.size)) continue;
      open[kept++] = each;
      // A chain goes on after the scripts of its own atoms.
      if (isSmaller(atom, each)) {
        if (Math.abs(baseline - each.baseline) < 0.6 * each.size) each.x1 = Math.max(each.x1, x1);
      } else if (!chain && !isSmaller(each, atom) && onOneLine(each, atom)) chain = each;
    }
    if (kept < open.length) open.length = kept;
    if (chain) {
      chain.atoms.push(atom);
      chain.x1 = Math.max(chain.x1, x1);
    } else open.push(chains[chains.push({ x0, y0, x1, y1, baseline, size, atoms: [atom] }) - 1]);
  }
  return chains;
}

/** How unlike a script of `base` a chain is, in ems; Infinity if it cannot be one. */
function scriptCost(chain: AtomRow & Box, row: AtomRow, base: Atom): number {
  const { size, baseline } = row;
  // What stands beside a drop capital is far smaller than any script.
  if (chain.size < 0.45 * base.size) return Infinity;
  const [after, before] = [(chain.x0 - base.x1) / size, (base.x0 - chain.x1) / size];
  const isAfter = base.kind === "large" ? Math.abs(after) < 0.65 : after > -0.3 && after < 0.4;
  if (!isAfter && !(before > -0.1 && before < 0.15)) return Infinity;
  // Beside a tall base a script moves out to the top or the bottom.
  const top = Math.min(baseline - 0.75 * size, base.y0 + 0.1 * size);
  const bottom = Math.max(baseline + 0.45 * size, base.y1 + 0.3 * size);
  if (chain.baseline < top || chain.baseline > bottom) return Infinity;
  const usual = chain.baseline < baseline ? top + 0.3 * size : bottom - 0.25 * size;
  return Math.abs(chain.baseline - usual) / size + (isAfter ? Math.abs(after) : 0.5);
}

/** From the top. A row runs across the whole of `atoms`, whatever gaps it has. */
export function rowsOf(atoms: readonly Atom[]): AtomRow[] {
  const rows: AtomRow[] = [];
  // Larger type first, so that every base has its row before its scripts look for it.
  const chains = chainsOf(atoms).sort((a, b) => Math.round(2 * b.size) - Math.round(2 * a.size) || a.x0 - b.x0);
  for (const chain of chains) {
    let best: AtomRow | undefined;
    let lowest = Infinity;
    for (const row of rows) {
      if (!isSmaller(chain, row) || Math.abs(row.baseline - chain.baseline) > 4 * row.size) continue;
      for (const base of row.atoms) {
        const cost = scriptCost(chain, row, base);
        if (cost < lowest) [best, lowest] = [row, cost];
      }
    }
    best ??= rows.find((row) => onOneLine(row, chain) && !isSmaller(row, chain) && chain.size > 0.45 * row.size);
    if (best) best.atoms.push(...chain.atoms);
    else rows.push({ baseline: chain.baseline, size: chain.size, atoms: chain.atoms });
  }
  return rows.sort((a, b) => a.baseline - b.baseline);
}

/** Cuts atoms wherever a gap of `least` points runs through them all from top to bottom. */
export function columnsOf(atoms: readonly Atom[], least: number): Atom[][] {
  const columns: Atom[][] = [];
  let right = -Infinity;
  for (const atom of atoms.toSorted(byLeft)) {
    if (atom.x0 - right >= least) columns.push([]);
    columns[columns.length - 1].push(atom);
    right = Math.max(right, atom.x1);
  }
  return columns;
}

/** The row of `near` that is nearest to the level `y`, among those that have one of `seeds`, with all that it reaches into. */
export function nearestBand(near: readonly Atom[], y: number, reach: number, seeds = near): Atom[] {
  const distance = (atom: Box): number => Math.max(atom.y0 - y, y - atom.y1);
  const sorted = seeds.toSorted((a, b) => distance(a) - distance(b));
  if (sorted.length === 0 || distance(sorted[0]) > reach * sorted[0].size) return [];
  const row = rowsOf(near).find((each) => each.atoms.includes(sorted[0])) as AtomRow;
  const { y0, y1 } = union(row.atoms);
  return near.filter((atom) => row.atoms.includes(atom) || (atom.y0 + atom.y1 > 2 * y0 && atom.y0 + atom.y1 < 2 * y1));
}
