// Braces that lie over or under part of a formula, with their labels.

import { type Box, union } from "../../base/geometry/box.ts";
import { type Atom, centreX, centreY, gapX, type Pool } from "./atoms.ts";
import { latexOf, mainAtom } from "./latex.ts";
import { nearestBand } from "./rows.ts";
import { limitRows } from "./stacks.ts";

/** A brace is printed in pieces, with rules between them in TeX's own fonts. Gives each as one atom, and the other rules. */
export function joinBracePieces(pool: Pool, bars: readonly Box[]): { braces: Atom[]; rest: Box[] } {
  const pieces = pool.where((atom) => atom.text === "⏟" || atom.text === "⏞");
  const braces: Atom[] = [];
  const rest = new Set(bars);
  for (const first of pieces) {
    if (!pool.has(first)) continue;
    const own = [first];
    const isNext = (next: Box, last: Box): boolean =>
      Math.abs(centreY(next) - centreY(last)) < 0.4 * first.size && gapX(next, last) < 0.15 * first.size;
    for (const next of pieces.slice(pieces.indexOf(first) + 1)) {
      const last = own[own.length - 1];
      const link = bars.find((bar) => isNext(bar, last) && isNext(bar, next));
      if (link) rest.delete(link);
      if (pool.has(next) && (link || isNext(next, last))) own.push(next);
    }
    braces.push(pool.join(own, { text: first.text }));
  }
  return { braces, rest: [...rest] };
}

export function joinBraced(pool: Pool, brace: Atom): void {
  const side = brace.text === "⏟" ? 1 : -1;
  const near = pool.where((atom) => {
    const distance = side * (centreY(brace) - centreY(atom));
    return (
      atom !== brace &&
      distance > 0 &&
      distance < 3 * brace.size &&
      centreX(atom) > brace.x0 &&
      centreX(atom) < brace.x1
    );
  });
  const braced = nearestBand(near, centreY(brace), 1);
  if (braced.length === 0) return;
  const label = limitRows(pool, brace, brace.size, side).flat();
  const latex = `\\${side > 0 ? "under" : "over"}brace{${latexOf(braced)}}${label.length > 0 ? `${side > 0 ? "_" : "^"}{${latexOf(label)}}` : ""}`;
  const { baseline, size } = mainAtom(braced);
  pool.join([...braced, brace, ...label], {
    ...union([brace, ...braced, ...label]),
    latex,
    baseline,
    size,
    kind: "large",
  });
}
