// Builds the compounds of a page's atoms, so that only rows with scripts are left.

import { type Box, union } from "../../base/geometry/box.ts";
import { type Atom, AXIS, centreY, gapX, heightOf, isFence, Pool, widthOf } from "./atoms.ts";
import { joinAtBar } from "./bars.ts";
import { joinBraced, joinBracePieces } from "./braces.ts";
import { joinMatrix, tallFences } from "./matrices.ts";
import { joinPieces } from "./pieces.ts";
import { joinAccent, joinLimits, mayBeAccent, namedOperators } from "./stacks.ts";

/** Where a font has one size of operator or fence, a larger one is that scaled up. It counts as the size of its line. */
function resizeScaled(pool: Pool): void {
  for (const operator of pool.where((atom) => atom.kind === "large" && heightOf(atom) < 1.3 * atom.size).reverse()) {
    const { size, baseline } = pool.besideAxis(operator, 0.5 * operator.size, 0.95 * operator.size, 6) ?? operator;
    Object.assign(operator, { size, baseline });
  }
  for (const fence of pool.where((atom) => isFence(atom) && heightOf(atom) < 1.1 * atom.size)) {
    const beside = pool.where(
      (atom) => atom.y1 > fence.y0 && atom.y0 < fence.y1 && gapX(atom, fence) < fence.size && !isFence(atom),
    );
    const size = beside.reduce((most, atom) => Math.max(most, atom.size), 0);
    if (size > 0 && size < 0.65 * fence.size)
      Object.assign(fence, { size, baseline: centreY(fence) + AXIS * size, mathematical: true });
  }
}

/** A construct is wider than any that it holds, so the narrowest are built first. */
export function compose(atoms: readonly Atom[], rules: readonly Box[]): Atom[] {
  const pool = new Pool(atoms);
  joinPieces(pool);
  const { braces, rest: bars } = joinBracePieces(pool, rules);
  resizeScaled(pool);
  // The lower of two accents is the inner one.
  for (const accent of pool.where(mayBeAccent).sort((a, b) => b.y0 - a.y0))
    if (pool.has(accent)) joinAccent(pool, accent);
  const operators = [
    ...pool
      .where((atom) => atom.kind === "large" || (atom.kind === "relation" && /[=∼≈≡≤≥→⟶⟹]/.test(atom.text)))
      .map((atom) => [[atom]]),
    ...namedOperators(pool),
  ];
  const constructs = [
    ...braces.map((brace) => ({ width: widthOf(brace), build: () => joinBraced(pool, brace) })),
    ...bars.map((bar) => ({ width: widthOf(bar), build: () => joinAtBar(pool, bar, bars) })),
    ...operators.flatMap((readings) =>
      readings.map((parts) => ({
        width: widthOf(union(readings[0])),
        build: () => parts.every((part) => pool.has(part)) && joinLimits(pool, parts),
      })),
    ),
    ...tallFences(pool).map((fences) => ({
      width: (fences.close?.x1 ?? Infinity) - fences.open.x0,
      build: () => joinMatrix(pool, fences),
    })),
  ];
  for (const { build } of constructs.sort((a, b) => a.width - b.width)) build();
  return pool.where(() => true);
}
