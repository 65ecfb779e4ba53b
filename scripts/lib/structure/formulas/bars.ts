// What a level rule makes of the atoms around it: a root, a fraction, an overline or an underline.

import { type Box, union } from "../../base/geometry/box.ts";
import {
  type Atom,
  AXIS,
  centreX,
  centreY,
  gapX,
  heightOf,
  isSmaller,
  onOneLine,
  type Pool,
  widthOf,
} from "./atoms.ts";
import { argument, latexOf, mainAtom } from "./latex.ts";
import { columnsOf, nearestBand } from "./rows.ts";

/** In points: rules and glyphs are placed to different precisions. */
const SLACK = 0.8;

/** Italic letters of a text font are variables if they are too few to be a word. */
function hasVariable(atoms: readonly Atom[]): boolean {
  const letters = atoms.filter((atom) => atom.kind === "letter" && !atom.mathematical);
  return (
    atoms.some((atom) => atom.mathematical) ||
    (letters.length <= 3 && letters.some((atom) => atom.alphabet.includes("italic")))
  );
}

function joinRoot(pool: Pool, bar: Box): boolean {
  const [sign] = pool.where(
    (atom) =>
      atom.text === "√" &&
      Math.abs(atom.x1 - bar.x0) < 0.3 * atom.size &&
      Math.abs(atom.y0 - bar.y0) < 0.25 * atom.size,
  );
  if (!sign) return false;
  const inside = pool.where(
    (atom) => centreX(atom) > bar.x0 && centreX(atom) < bar.x1 && centreY(atom) > bar.y1 && centreY(atom) < sign.y1,
  );
  if (inside.length === 0) return false;
  const { baseline, size } = mainAtom(inside);
  const inCrook = pool.where(
    (atom) =>
      atom.size < 0.75 * size &&
      atom.x1 > sign.x0 + 0.15 * size &&
      atom.x1 < sign.x1 &&
      atom.y1 > sign.y0 &&
      atom.y1 < sign.y1 - 0.3 * heightOf(sign),
  );
  const index =
    inCrook.length > 0
      ? pool.where(
          (atom) =>
            onOneLine(atom, inCrook[0]) &&
            atom.size === inCrook[0].size &&
            atom.x1 < sign.x1 &&
            atom.x1 > sign.x0 - 0.6 * size,
        )
      : [];
  const latex = `\\sqrt${index.length > 0 ? `[${argument(index)}]` : ""}{${latexOf(inside)}}`;
  pool.join([sign, ...index, ...inside], { latex, baseline, size, x1: bar.x1 });
  return true;
}

/** The row next to a bar, above it (-1) or below it (1), if the bar is as long and no other lies between them. */
function rowBeside(pool: Pool, bar: Box, side: -1 | 1, bars: readonly Box[]): Atom[] {
  const y = centreY(bar);
  const limit = bars.reduce((least, other) => {
    const distance = side * (centreY(other) - y);
    return distance > SLACK && other.x0 < bar.x0 + SLACK && other.x1 > bar.x1 - SLACK
      ? Math.min(least, distance)
      : least;
  }, Infinity);
  const near = pool.where((atom) => {
    const distance = side * (centreY(atom) - y);
    return (
      distance > 0 &&
      distance < Math.min(limit, 3 * atom.size + heightOf(atom)) &&
      centreX(atom) > bar.x0 &&
      centreX(atom) < bar.x1
    );
  });
  const row = nearestBand(near, y, 0.9);
  const { x0, x1 } = union(row);
  const slack = SLACK + 0.1 * (row[0]?.size ?? 0);
  // Cells under the rule of a table's head have wide gaps between them.
  return x0 > bar.x0 - slack && x1 < bar.x1 + slack && columnsOf(row, 0.9 * row[0]?.size).length === 1 ? row : [];
}

/** Whether the row is only part of a line, which goes on past the end of its bar and into no other fraction. */
function goesOn(pool: Pool, row: readonly Atom[], levelBars: readonly Box[]): boolean {
  const [main, box] = [mainAtom(row), union(row)];
  const isNext = (atom: Atom): boolean =>
    onOneLine(atom, main) && !isSmaller(atom, main) && gapX(atom, box) < 0.6 * main.size;
  return pool.where((atom) => isNext(atom) && !levelBars.some((bar) => gapX(atom, bar) < 0)).length > 0;
}

function joinFraction(pool: Pool, bar: Box, above: Atom[], below: Atom[], bars: readonly Box[]): boolean {
  if (above.length === 0 || below.length === 0) return false;
  const parts = [...above, ...below];
  const [upper, lower] = [union(above), union(below)];
  const own = Math.max(mainAtom(above).size, mainAtom(below).size);
  const isCentred = [upper, lower].every((box) => Math.abs(centreX(box) - centreX(bar)) < 0.25 * own);
  if (!isCentred || widthOf(bar) - Math.max(widthOf(upper), widthOf(lower)) > 0.7 * own) return false;
  // The line that the fraction stands in has the bar on its axis.
  const y = centreY(bar);
  const neighbour = pool.besideAxis(bar, 0.9 * own, 2.1 * own);
  // Otherwise it may be an overline, or the rule under a table's head.
  const levelBars = bars.filter((other) => Math.abs(centreY(other) - y) < SLACK);
  const standsAlone = (): boolean =>
    (hasVariable(above) || hasVariable(below)) && !goesOn(pool, above, levelBars) && !goesOn(pool, below, levelBars);
  if (!neighbour && !standsAlone()) return false;
  const size = neighbour?.size ?? own;
  const latex = `\\frac{${latexOf(above)}}{${latexOf(below)}}`;
  // TeX leaves a little room on either side, which is no space between words.
  pool.join(parts, {
    latex,
    size,
    baseline: neighbour?.baseline ?? y + AXIS * size,
    x0: bar.x0 - 0.1 * size,
    x1: bar.x1 + 0.1 * size,
  });
  return true;
}

function joinLined(pool: Pool, bar: Box, row: Atom[], command: string): boolean {
  if (command === "\\overline" ? !hasVariable(row) : !row.some((atom) => atom.mathematical)) return false;
  const [{ baseline, size }, box] = [mainAtom(row), union(row)];
  if (Math.max(box.y0 - bar.y1, bar.y0 - box.y1) > 0.3 * size || widthOf(bar) - widthOf(box) > 0.4 * size) return false;
  pool.join(row, { ...union([box, bar]), latex: `${command}{${latexOf(row)}}`, baseline, size });
  return true;
}

/** `bars` are all the page's rules. */
export function joinAtBar(pool: Pool, bar: Box, bars: readonly Box[]): void {
  if (joinRoot(pool, bar)) return;
  const [above, below] = [rowBeside(pool, bar, -1, bars), rowBeside(pool, bar, 1, bars)];
  if (!joinFraction(pool, bar, above, below, bars) && !joinLined(pool, bar, below, "\\overline"))
    joinLined(pool, bar, above, "\\underline");
}
