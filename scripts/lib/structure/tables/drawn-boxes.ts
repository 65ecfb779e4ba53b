// Unruled tables of wrapping text. By their white space they are columns of prose, but the pen crosses them row after row.
import { type Box, grow, union } from "../../base/geometry/box.ts";
import { drawnAt, lastDrawn, piecesOf, wrapsTo } from "../page/pieces.ts";
import type { Line } from "../page/types.ts";

/** In ems. */
const ROW_GAP = 2.4;
/** Of full rows, and of the cells in each. Terms with their definitions have two columns. */
const LEAST = 3;

interface DrawnRow extends Box {
  cells: number;
  size: number;
}

function rowsOf(pieces: readonly Line[]): DrawnRow[] {
  const cells: Line[][] = [];
  for (const [at, piece] of pieces.entries()) {
    if (at > 0 && wrapsTo(pieces[at - 1], piece)) cells[cells.length - 1].push(piece);
    else cells.push([piece]);
  }
  const rows: DrawnRow[] = [];
  for (const cell of cells) {
    const [box, row] = [union(cell), rows.at(-1)];
    if (row && box.x0 > row.x1 && box.y0 < row.y1 && box.y1 > row.y0) {
      grow(row, box);
      row.cells++;
    } else rows.push({ ...box, cells: 1, size: cell[0].look.size });
  }
  return rows;
}

export function drawnBoxes(lines: readonly Line[]): Box[] {
  // On most pages the lines are read as they were drawn.
  if (lines.filter((line, at) => at > 0 && drawnAt(line) < lastDrawn(lines[at - 1])).length < 2) return [];
  const level = lines.filter((line) => !line.turned && drawnAt(line) >= 0);
  const rows = rowsOf(level.flatMap(piecesOf).sort((a, b) => drawnAt(a) - drawnAt(b)));
  const follows = (at: number): boolean => {
    const [above, row] = [rows[at - 1], rows[at]];
    return row.cells > 1 && row.y0 > above.y1 - 0.3 * row.size && row.y0 < above.y1 + ROW_GAP * row.size;
  };
  const boxes: Box[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (rows[start].cells > 1 && end < rows.length && follows(end)) end++;
    const own = rows.slice(start, end);
    if (own.filter((row) => row.cells >= LEAST).length < LEAST) continue;
    const { x0, y0, x1, y1 } = union(own);
    boxes.push({ x0: x0 - 1, y0, x1: x1 + 1, y1 });
  }
  return boxes;
}
