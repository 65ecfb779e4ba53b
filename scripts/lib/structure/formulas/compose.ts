// Builds the compounds of a page's atoms, so that only rows with scripts are left.

import { type Box, union } from "../../base/geometry/box.ts";
import { type Atom, Pool, widthOf } from "./atoms.ts";
import { joinAtBar } from "./bars.ts";
import { joinMatrix, tallFences } from "./matrices.ts";
import { joinPieces } from "./pieces.ts";
import { joinAccent, joinLimits, mayBeAccent, namedOperators } from "./stacks.ts";

/** A construct is wider than any that it holds, so the narrowest are built first. */
export function compose(atoms: readonly Atom[], bars: readonly Box[]): Atom[] {
  const pool = new Pool(atoms);
  joinPieces(pool);
  // The lower of two accents is the inner one.
  for (const accent of pool.where(mayBeAccent).sort((a, b) => b.y0 - a.y0))
    if (pool.has(accent)) joinAccent(pool, accent);
  const operators = [
    ...pool
      .where((atom) => atom.kind === "large" || (atom.kind === "relation" && /[=∼≈≡≤≥→⟶⟹]/.test(atom.text)))
      .map((atom) => [atom]),
    ...namedOperators(pool),
  ];
  const constructs = [
    ...bars.map((bar) => ({ width: widthOf(bar), build: () => joinAtBar(pool, bar, bars) })),
    ...operators.map((parts) => ({
      width: widthOf(union(parts)),
      build: () => parts.every((part) => pool.has(part)) && joinLimits(pool, parts),
    })),
    ...tallFences(pool).map((fences) => ({
      width: (fences.close?.x1 ?? Infinity) - fences.open.x0,
      build: () => joinMatrix(pool, fences),
    })),
  ];
  for (const { build } of constructs.sort((a, b) => a.width - b.width)) build();
  return pool.where(() => true);
}
