// Whether a grid of text is a table, or a chart, a list, a contents page, columns of prose or a box.

import type { Box } from "../../base/geometry/box.ts";
import { median, overlapX } from "../page/lines.ts";
import { FIGURE_CAPTION, LEADER, TABLE_CAPTION } from "../page/patterns.ts";
import type { Cell, Line, Table } from "../page/types.ts";
import type { Word } from "../page/word.ts";
import { numericHint } from "./numeric.ts";
import { isValue } from "./phrases.ts";
import { type Rules, ruleBetween, rulesWithin } from "./rules.ts";

const SPARSE = 0.7;

function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length && items.filter(test).length / items.length;
}

/** Titles that end in rising page numbers, under no head but "Page". */
function isContents({ cells, edges }: Table): boolean {
  const last = cells.filter(
    (cell) => cell.column + cell.colspan === edges.length - 1 && !/^(?:[ivx ]*|page)$/i.test(cell.text),
  );
  const pageOf = (cell: Cell | undefined): string | undefined => /(?:^|[ .])(\d{1,4})$/.exec(cell?.text ?? "")?.[1];
  if (last[0]?.row === 0 && last[0].colspan === 1 && !pageOf(last[0])) return false;
  const pages = last.flatMap((cell) => pageOf(cell) ?? []).map(Number);
  const rises = pages.filter((page, at) => at === 0 || page >= pages[at - 1]).length;
  const titles = cells.filter((cell) => /\p{L}{3}/u.test(cell.text));
  return (
    edges.length <= 4 &&
    pages.length >= Math.max(3, 0.7 * last.length) &&
    rises >= 0.85 * pages.length &&
    titles.length >= 0.7 * pages.length
  );
}

/** A first column that counts down in equal steps. */
function hasAxis({ cells }: Table): boolean {
  const ticks = cells
    .filter((cell) => cell.column === 0)
    .flatMap((cell) => cell.lines.flatMap((line) => numericHint(line.text).value ?? []));
  const steps = ticks.slice(1).map((tick, at) => ticks[at] - tick);
  return steps.length >= 2 && steps[0] > 0 && share(steps, (step) => Math.abs(step - steps[0]) < 1e-6) > 0.7;
}

/** The cells start, end or are centred alike, which the words of justified prose do not. */
function isStraight(column: readonly Cell[]): boolean {
  const lines = column.filter((cell) => cell.role !== "header").map((cell) => cell.lines[0]);
  return [0, 0.5, 1].some((part) => {
    const places = lines.map(({ x0, x1 }) => x0 + part * (x1 - x0));
    const usual = median(places);
    return share(places, (place) => Math.abs(place - usual) < 0.25 * lines[0].look.size) > 0.7;
  });
}

/** What the caption just above or below a box calls it. */
function captionOf(box: Box, lines: readonly Line[]): "table" | "figure" | undefined {
  const near = lines.filter(
    (line) => overlapX(line, box) > 0 && line.y1 > box.y0 - 5 * line.look.size && line.y0 < box.y1 + 4 * line.look.size,
  );
  if (near.some((line) => line.y0 < box.y0 && TABLE_CAPTION.test(line.text))) return "table";
  return near.some((line) => line.y1 > box.y1 && FIGURE_CAPTION.test(line.text)) ? "figure" : undefined;
}

/** What the tests below count. */
interface Census {
  filled: Cell[];
  /** Rows with two texts or more. */
  fullRows: number;
  /** The share of the grid's places in which a text starts. */
  density: number;
  /** The shares of the texts that are numbers, and that are longer than a phrase. */
  values: number;
  prose: number;
}

function censusOf({ cells, rowCount, edges }: Table): Census {
  const filled = cells.filter((cell) => cell.text);
  return {
    filled,
    fullRows: new Set(filled.filter((cell, at) => filled[at + 1]?.row === cell.row).map((cell) => cell.row)).size,
    density: filled.length / (rowCount * (edges.length - 1)),
    values: share(filled, (cell) => isValue(cell.text)),
    prose: share(filled, (cell) => cell.lines.reduce((sum, line) => sum + line.words.length, 0) > 8),
  };
}

/** A plain grid with a head, left for the reader to fill in. */
function isBlankForm({ cells, rowCount, edges }: Table, { filled }: Census): boolean {
  const columnCount = edges.length - 1;
  const heads = filled.filter((cell) => cell.row === 0).length;
  return heads >= Math.max(2, columnCount - 1) && rowCount > 2 && cells.length >= 0.9 * rowCount * columnCount;
}

function isChart(
  table: Table,
  { filled, density }: Census,
  words: readonly Word[],
  { upright, level, shapes }: Rules,
): boolean {
  const { cells } = table;
  const em = words[0].size;
  if (shapes.some(({ x0, y0, x1, y1 }) => Math.max(x1 - x0, y1 - y0) > 3 * em && y1 - y0 > 2.5 * em)) return true;
  // Tables merge cells to give a text room; the lines of a chart leave odd blank shapes.
  const oddBlanks = cells.filter((cell) => !cell.text && cell.rowspan * cell.colspan > 1 && cell.row > 0).length;
  if (oddBlanks > Math.max(2, 0.1 * cells.length) || (density < SPARSE && hasAxis(table))) return true;
  const isCut = (word: Word): boolean =>
    ruleBetween(upright, word.x0 + 0.4 * em, word.x1 - 0.4 * em, (word.y0 + word.y1) / 2) ||
    ruleBetween(level, word.y0 + 0.3 * em, word.baseline - 0.15 * em, (word.x0 + word.x1) / 2);
  if (share(words, isCut) > 0.08) return true;
  // A bar ends at a height of its own.
  const isLoose = (end: number): boolean =>
    end > table.y0 + em &&
    end < table.y1 - em &&
    level.every(({ at, from, to }) => Math.abs(at - end) > 4 || to - from < 3 * em);
  return (
    upright.length > 3 &&
    filled.length < SPARSE * cells.length &&
    share(upright, ({ from, to }) => isLoose(from) || isLoose(to)) > 0.5
  );
}

/** With no rule at all, the text alone must make the case. */
function isPlainlyTabular(table: Table, { filled, fullRows, values, prose }: Census, words: readonly Word[]): boolean {
  const { cells, rowCount, edges } = table;
  const isFormula = share(filled, (cell) => /[=∑∫]/.test(cell.text)) > 0.12;
  const isCode = values < 0.4 && share(words, (word) => word.look.monospaced) > 0.9;
  const hasLongLines = share(filled, (cell) => cell.colspan > 3 && cell.row > 0) > 0.05;
  if (
    isFormula ||
    isCode ||
    hasLongLines ||
    fullRows < Math.max(3, 0.6 * rowCount) ||
    filled.length < 0.6 * cells.length
  )
    return false;
  const columns = edges.slice(1).map((_, column) => filled.filter((cell) => cell.column === column));
  if (columns.length === 2) {
    const hasLeaders = words.some((word) => LEADER.test(word.text));
    return fullRows >= 4 && prose === 0 && !hasLeaders && share(columns[1], (cell) => isValue(cell.text)) > 0.7;
  }
  if (values > 0.3) return true;
  return (
    fullRows >= 4 && prose < 0.2 && columns.every((column) => column.length >= 0.6 * rowCount && isStraight(column))
  );
}

export function isTable(table: Table, words: readonly Word[], all: Rules, lines: readonly Line[]): boolean {
  const { cells, rowCount } = table;
  const rules = rulesWithin(all, table);
  const census = censusOf(table);
  const { filled, fullRows, density, prose } = census;
  const isGrid = rules.upright.length > 0 && rules.level.length > 0;
  const caption = captionOf(table, lines);
  const isThin = fullRows < 2 || filled.length < 0.4 * cells.length || (caption === "figure" && density < SPARSE);
  if ((isThin && !(isGrid && isBlankForm(table, census))) || isChart(table, census, words, rules)) return false;
  const dividers = share(rules.upright, ({ from, to }) => to - from > 0.5 * (table.y1 - table.y0));
  // The words of a paragraph straddle whatever columns its wide spaces, or boxes drawn round them, suggest.
  const straddles =
    share(
      filled.filter((cell) => !table.ruled || cell.role !== "header"),
      (cell) => cell.colspan > 1,
    ) > 0.25;
  if ((dividers === 0 && isContents(table)) || (dividers < 0.3 && straddles && caption !== "table")) return false;
  if (isGrid || (caption === "table" && fullRows >= 0.5 * rowCount)) return true;
  if (!table.ruled) return isPlainlyTabular(table, census, words);
  return fullRows >= 0.4 * rowCount && (rules.level.length > 0 ? prose < 0.8 : rowCount >= 3 && prose < 0.3);
}
