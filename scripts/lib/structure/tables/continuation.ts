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
    role === "aside" ||
    (kind !== "table_candidate" && text.length < 300 && CONTINUED.test(text))
  );
}

/** The table that a page ends with. */
export function closingTable(blocks: readonly Block[]): Table | undefined {
  return blocks.findLast((block) => !isAside(block) && !NOTE.test(block.text))?.table;
}

export function openingTable(blocks: readonly Block[]): Table | undefined {
  return blocks.find((block) => !isAside(block))?.table;
}

/** What tells whether two tables are one, as plain data. */
export interface TableEnd {
  widths: number[];
  ruled: boolean;
  headRows: number;
  /** The letters and digits of its head. */
  head: string;
  /** By column, whether the cell is bold and whether it is a number, in its head and in its last row. */
  headKinds: (string | undefined)[];
  lastKinds: (string | undefined)[];
}

function headOf({ cells }: Table): Cell[] {
  return cells.filter((cell) => cell.role === "header");
}

function lastRowOf({ cells, rowCount }: Table): Cell[] {
  return cells.filter((cell) => cell.row === rowCount - 1 && cell.text);
}

export function tableEnd(table: Table): TableEnd {
  const { edges, ruled } = table;
  const widths = edges.slice(1).map((edge, at) => edge - edges[at]);
  const kinds = (cells: Cell[]): TableEnd["headKinds"] =>
    widths.map((_, column) => {
      // A dash may stand for a text or a number.
      const cell = cells.find((each) => each.column === column && /[\p{L}\p{N}]/u.test(each.text));
      return cell && `${cell.lines[0].look.bold} ${isValue(cell.text)}`;
    });
  const head = headOf(table);
  return {
    widths,
    ruled,
    headRows: new Set(head.map((cell) => cell.row)).size,
    head: head.map((cell) => cell.text.replace(CONTINUED, "").replace(/[^\p{L}\p{N}]/gu, "")).join("\t"),
    headKinds: kinds(head),
    lastKinds: kinds(lastRowOf(table)),
  };
}

/** How many rows of `later` repeat the head of `earlier`; undefined if it is another table. */
export function repeatedRows(earlier: TableEnd, later: TableEnd): number | undefined {
  const { widths, ruled, head, headRows, headKinds } = later;
  if (widths.length !== earlier.widths.length) return undefined;
  if (headRows > 0 && head === earlier.head) return headRows;
  const slack = ruled ? 3 : 0.1 * widths.reduce((sum, width) => sum + width);
  const isAligned = widths.every((width, at) => Math.abs(width - earlier.widths[at]) <= slack);
  const isBody = headKinds.every((kind, at) => !kind || (earlier.lastKinds[at] ?? kind) === kind);
  return isAligned && isBody ? 0 : undefined;
}

/** Finds the table that a page opens with, if it goes on from `before`. A first row that is no head loses that role. */
export function resumeTable(before: Table, blocks: readonly Block[]): Table | undefined {
  const table = openingTable(blocks);
  const repeated = table && repeatedRows(tableEnd(before), tableEnd(table));
  if (!table || repeated === undefined) return undefined;
  for (const cell of repeated === 0 ? headOf(table) : [])
    cell.role = lastRowOf(before).find((other) => other.column === cell.column)?.role ?? "data";
  return table;
}
