// Formulas that are set apart on lines of their own, with their numbers.

import { type Box, union } from "../../base/geometry/box.ts";
import { median } from "../../base/statistics.ts";
import { overlapX } from "../page/lines.ts";
import type { Line } from "../page/types.ts";
import { type Atom, widthOf } from "./atoms.ts";
import { atomsOf, latexOfTerms, type Term, termsOf } from "./latex.ts";
import { columnsOf } from "./rows.ts";
import { formulasIn, WIDEST_SPACE } from "./stretches.ts";

export interface Display extends Box {
  rows: Term[][];
  number: Atom[];
}

export const EQUATION_NUMBER = /^\(((?:[A-Z]\.?)?\d+(?:[.-]\d+)*[a-z′']?|\*+|[ivx]+)\)$/;
const PROSE = /(?:\p{L}{2,}[,.]? ){3}/u;
// In ems.
const WIDEST_GAP = 6;

export const spelling = (atoms: readonly Atom[]): string => atoms.map((atom) => atom.text || "\uFFFC").join("");

/** The edges of the column that a box lies in, by the nearest lines of prose above and below it. */
function marginsOf(box: Box, lines: readonly Line[]): { left: number; right: number } | undefined {
  const distance = (line: Line): number => Math.max(line.y0 - box.y1, box.y0 - line.y1);
  const near = lines
    .filter((line) => overlapX(line, box) > 0 && (line.baseline < box.y0 || line.baseline > box.y1 + 2))
    .sort((a, b) => distance(a) - distance(b))
    .values()
    .filter((line) => PROSE.test(line.text))
    .take(7)
    .toArray();
  const ends = near.map((line) => line.x1).sort((a, b) => a - b);
  return near.length > 0
    ? { left: median(near.map((line) => line.x0)), right: ends[Math.floor(0.75 * ends.length)] }
    : undefined;
}

/** Wide gaps in a formula part equations, or an equation and its condition. A table's go on through the lines around. */
function isTableRow(cells: readonly Atom[][], size: number, lines: readonly Line[]): boolean {
  const relates = (cell: readonly Atom[]): boolean =>
    cell.some((atom) => atom.kind === "relation" && !/[↑↓]/.test(atom.text));
  const boxes = cells.map(union);
  const gaps = boxes.slice(1).map((box, at) => ({ x0: boxes[at].x1, x1: box.x0 }));
  const { y0, y1 } = union(boxes);
  const hasSameGap = ({ words, text, baseline }: Line): boolean =>
    (baseline < y0 || baseline > y1 + size / 2) &&
    baseline > y0 - size &&
    baseline < y1 + 1.8 * size &&
    !/[=≤≥<>]/.test(text) &&
    words.some(
      (word, at) =>
        at > 0 &&
        word.x0 - words[at - 1].x1 > size &&
        gaps.some((gap) => overlapX(gap, { x0: words[at - 1].x1, x1: word.x0 }) > 0),
    );
  return (
    cells.length > 5 ||
    cells.filter(relates).length < cells.length / 2 ||
    cells.some((cell) => /^[-\d.,:%±]+$/.test(spelling(cell))) ||
    gaps.some(({ x0, x1 }) => x1 - x0 > WIDEST_GAP * size) ||
    (y1 - y0 < 1.6 * size && lines.some(hasSameGap))
  );
}

/** `atoms` are one row within one column of the page, and `inRow` the formulas among all of them. */
export function asDisplay(
  atoms: readonly Atom[],
  inRow: Term[][],
  size: number,
  lines: readonly Line[],
): Display | undefined {
  const pieces = columnsOf(atoms, 0.75 * size);
  const numberAt = [pieces.length - 1, 0].find((at) => pieces.length > 1 && EQUATION_NUMBER.test(spelling(pieces[at])));
  const [number = []] = numberAt === undefined ? [] : pieces.splice(numberAt, 1);
  const own = pieces.flat();
  // An item of a list is no display, however much of it is mathematics.
  if (/^(?:∙|\d+[.:]|\([a-z]\))$/.test(spelling(columnsOf(own, 0.3 * size)[0]))) return undefined;
  const terms = termsOf(own);
  const formulas = number.length > 0 ? formulasIn(terms) : inRow;
  const count = (some: readonly Atom[]): number => some.reduce((sum, atom) => sum + atom.glyphs.length, 0);
  const [inFormulas, all] = [count(atomsOf(formulas.flat())), count(own)];
  if (inFormulas < 2 || inFormulas < 0.2 * all) return undefined;
  const cells = columnsOf(own, WIDEST_SPACE * size);
  if (cells.length > 1 && isTableRow(cells, size, lines)) return undefined;

  const box = union(own);
  const margins = marginsOf(box, lines);
  const [before, after] = margins ? [box.x0 - margins.left, margins.right - box.x1] : [0, 0];
  const isCentred = before > 1.6 * size && Math.abs(before - after) < 1.2 * size;
  const isWhole = all - inFormulas <= 1 || (cells.length > 1 && inFormulas > 0.7 * all);
  const isApart =
    !margins ||
    before > 1.6 * size ||
    before < -size ||
    (widthOf(box) > 3 * after && own.some((atom) => atom.y1 - atom.y0 > 1.8 * size));
  const isNumbered = number.length > 0 && (numberAt !== 0 || isCentred);
  if (isNumbered || isCentred || (isWhole && isApart && all > 2 && number.length === 0))
    return { ...box, rows: [terms], number };
  return undefined;
}

const relationsOf = (row: readonly Term[]): Term[] => row.filter((term) => term.base.kind === "relation");
const isOperator = ({ base }: Term): boolean => base.kind === "relation" || base.kind === "binary";
const isInLine = (a: Term, b: Term): boolean => Math.abs(a.base.x0 - b.base.x0) < 0.05 * a.base.size;

/** The next row of one derivation starts with an operator, or has its relation or its start under the last row's. */
function goesOn(above: Display, below: Display): boolean {
  const [last, next] = [above.rows[above.rows.length - 1], below.rows[0]];
  const gap = (below.y0 - above.y1) / next[0].base.size;
  if (
    gap < -0.5 ||
    gap > 1.2 ||
    overlapX(above, below) < -next[0].base.size ||
    (above.number.length > 0 && below.number.length > 0)
  )
    return false;
  const isAligned = relationsOf(next).some((term) =>
    above.rows.flatMap(relationsOf).some((other) => isInLine(term, other)),
  );
  return isAligned || isInLine(last[0], next[0]) || isOperator(next[0]) || isOperator(last[last.length - 1]);
}

/** `displays` are single rows, from the top. */
export function joinRows(displays: readonly Display[]): Display[] {
  const joined: Display[] = [];
  for (const display of displays) {
    const above = joined.findLast((other) => goesOn(other, display));
    if (!above) joined.push(display);
    else
      Object.assign(above, union([above, display]), {
        rows: [...above.rows, ...display.rows],
        number: [...above.number, ...display.number],
      });
  }
  return joined;
}

export function latexOfRows(rows: readonly Term[][]): string {
  if (rows.length === 1) return latexOfTerms(rows[0]);
  const relations = rows.flatMap(relationsOf);
  const mark = relations.find((term) => relations.some((other) => other !== term && isInLine(term, other)));
  const aligned = rows.map((row) => {
    const at = Math.max(0, mark ? row.findIndex((term) => isInLine(term, mark)) : 0);
    return `${at > 0 ? `${latexOfTerms(row.slice(0, at))} ` : ""}&${latexOfTerms(row.slice(at))}`;
  });
  return `\\begin{aligned} ${aligned.join(" \\\\ ").replaceAll("\\\\ [", "\\\\ {}[")} \\end{aligned}`;
}
