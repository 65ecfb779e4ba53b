// Whether a table goes on from one page to the next.
import { NOTE } from "../page/patterns.ts";
import type { Block, Cell, Table } from "../page/types.ts";
import { isValue } from "./phrases.ts";

const CONTINUED = /\b(?:continued|cont(?:'d|d|\.)|suite|fortsetzung|continuación)|продолжение|जारी|تابع/i;

function isAside({ kind, role, text }: Block): boolean {
  return (
    kind === "header" ||
    kind === "footer" ||
    role === "footnote" ||
    (kind !== "table_candidate" && text.length < 300 && CONTINUED.test(text))
  );
}

/** The table that a page ends with. */
export function closingTable(blocks: readonly Block[]): Table | undefined {
  return blocks.findLast((block) => !isAside(block) && !NOTE.test(block.text))?.table;
}

function headOf({ cells }: Table): Cell[] {
  return cells.filter((cell) => cell.role === "header");
}

function widths({ edges }: Table): number[] {
  return edges.slice(1).map((edge, at) => edge - edges[at]);
}

/** Finds the table that a page opens with, if it goes on from `before`. A first row that is no head loses that role. */
export function resumeTable(before: Table, blocks: readonly Block[]): Table | undefined {
  const table = blocks.find((block) => !isAside(block))?.table;
  if (table?.edges.length !== before.edges.length) return undefined;
  const [earlier, own] = [headOf(before), headOf(table)];
  const spelt = (cells: Cell[]): string =>
    cells.map((cell) => cell.text.replace(CONTINUED, "").replace(/[^\p{L}\p{N}]/gu, "")).join("\t");
  if (spelt(earlier) === spelt(own)) return table;
  const slack = table.ruled ? 3 : 0.1 * (table.x1 - table.x0);
  if (widths(table).some((width, at) => Math.abs(width - widths(before)[at]) > slack)) return undefined;
  const last = before.cells.filter((cell) => cell.row === before.rowCount - 1 && cell.text);
  const nature = (cell: Cell): string => `${cell.lines[0].look.bold} ${isValue(cell.text)}`;
  const isBody = own.every(
    (cell) => !cell.text || last.every((other) => other.column !== cell.column || nature(other) === nature(cell)),
  );
  if (!isBody) return undefined;
  for (const cell of own) cell.role = last.find((other) => other.column === cell.column)?.role ?? "data";
  return table;
}
