// Rows within tall fences: matrices, binomial coefficients and cases.

import { union } from "../../base/geometry/box.ts";
import { type Atom, centreX, centreY, heightOf, isFence, type Pool } from "./atoms.ts";
import { latexOf } from "./latex.ts";
import { type AtomRow, columnsOf, rowsOf } from "./rows.ts";
import { commandOf } from "./symbols.ts";

const ENVIRONMENTS: Record<string, string> = {
  "()": "pmatrix",
  "[]": "bmatrix",
  "{}": "Bmatrix",
  "||": "vmatrix",
  "‖‖": "Vmatrix",
  "{": "cases",
};
/** In ems: the least gap between columns, and the most between a case and its condition. */
const COLUMN_GAP = 0.6;
const CONDITION_GAP = 3.5;

export interface Fences {
  open: Atom;
  close: Atom | undefined;
}

/** Each tall opening fence, with the closing one of the same extent if there is one. */
export function tallFences(pool: Pool): Fences[] {
  const pairs: Fences[] = [];
  const isTall = (atom: Atom): boolean => isFence(atom) && heightOf(atom) > 1.1 * atom.size;
  for (const fence of pool.where(isTall)) {
    const isLevel = ({ open }: Fences): boolean =>
      Math.abs(open.y0 - fence.y0) + Math.abs(open.y1 - fence.y1) < 0.3 * fence.size;
    const pair =
      fence.kind === "open"
        ? undefined
        : pairs.findLast(
            (each) => !each.close && isLevel(each) && (fence.kind === "close" || each.open.text === fence.text),
          );
    if (pair) pair.close = fence;
    else if (fence.kind !== "close") pairs.push({ open: fence, close: undefined });
  }
  return pairs.filter(({ open, close }) => close || open.text === "{");
}

function cellsOf(rows: readonly AtomRow[]): string[][] {
  const columns = columnsOf(
    rows.flatMap((row) => row.atoms),
    COLUMN_GAP * Math.max(...rows.map((row) => row.size)),
  );
  return rows.map((row) => columns.map((column) => latexOf(column.filter((atom) => row.atoms.includes(atom)))));
}

export function joinMatrix(pool: Pool, { open, close }: Fences): void {
  if (!pool.has(open) || (close && !pool.has(close))) return;
  const reach = 0.15 * open.size;
  const within = pool.where(
    (atom) =>
      centreX(atom) > open.x1 &&
      centreX(atom) < (close?.x0 ?? Infinity) &&
      centreY(atom) > open.y0 - reach &&
      centreY(atom) < open.y1 + reach,
  );
  let inside = within;
  if (!close) {
    // Cases end where the rows do: at a wide gap, or at something that stands alone, such as the equation's number.
    const columns = columnsOf(columnsOf(within, CONDITION_GAP * open.size)[0] ?? [], COLUMN_GAP * open.size);
    inside = columns.slice(0, 2).flat();
  }
  const rows = rowsOf(inside);
  const cells = rows.length > 0 ? cellsOf(rows) : [];
  const isRowVector =
    close && cells[0]?.length > 1 && !cells[0].some((cell) => /[,;]$/.test(cell)) && heightOf(open) < 1.9 * open.size;
  // Rows lie over one another. What only stands at different heights is one row.
  const isStacked = rows.some((row, at) => at > 0 && union(row.atoms).y0 > centreY(union(rows[at - 1].atoms)));
  if (!isStacked && !isRowVector) return;
  const fences = open.text + (close?.text ?? "");
  const environment = ENVIRONMENTS[fences] ?? "matrix";
  const body = cells.map((row) => row.join(" & ").replace(/^\[/, "{}[")).join(" \\\\ ");
  let latex = `\\begin{${environment}} ${body} \\end{${environment}}`;
  if (fences === "()" && cells.length === 2 && cells[0].length === 1 && isBinomial(open, rows))
    latex = `\\binom{${cells[0]}}{${cells[1]}}`;
  else if (environment === "matrix")
    latex = `\\left${commandOf(open.text)} ${latex} \\right${commandOf(close?.text ?? ".")}`;
  pool.join([open, ...inside, ...(close ? [close] : [])], { latex });
}

/** TeX sets a binomial as a fraction with no bar, whose parts are smaller, or further apart than a matrix's rows at 1.2 em. */
function isBinomial(open: Atom, [upper, lower]: readonly AtomRow[]): boolean {
  return upper.size < 0.9 * open.size || lower.baseline - upper.baseline > 1.3 * upper.size;
}
