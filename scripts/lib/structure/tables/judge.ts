// Whether a grid of text is a table, or a chart, a list, a contents page, columns of prose or a box.

import type { Box } from "../../base/geometry/box.ts";
import { median } from "../../base/statistics.ts";
import { Decision, type Features, ramp } from "../decision.ts";
import { overlapX } from "../page/lines.ts";
import { BULLET, ENUMERATOR, FIGURE_CAPTION, LEADER, TABLE_CAPTION } from "../page/patterns.ts";
import type { Cell, Line, Table } from "../page/types.ts";
import type { Word } from "../page/word.ts";
import { numericHint } from "./numeric.ts";
import { isValue } from "./phrases.ts";
import { type Rules, ruleBetween, rulesWithin } from "./rules.ts";

export const IS_TABLE = new Decision<readonly Word[]>("isTable");

const SPARSE = 0.7;
const MARKER = new RegExp(`(?:${BULLET.source}|${ENUMERATOR.source})$`, "u");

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

/** A plain grid with a head, left for the reader to fill in. */
function isBlankForm({ cells, rowCount, edges }: Table, filled: readonly Cell[]): boolean {
  const columnCount = edges.length - 1;
  const heads = filled.filter((cell) => cell.row === 0).length;
  return heads >= Math.max(2, columnCount - 1) && rowCount > 2 && cells.length >= 0.9 * rowCount * columnCount;
}

/** A bar ends at a height of its own. */
function hasBars(table: Table, { upright, level }: Rules, em: number): boolean {
  const isLoose = (end: number): boolean =>
    end > table.y0 + em &&
    end < table.y1 - em &&
    level.every(({ at, from, to }) => Math.abs(at - end) > 4 || to - from < 3 * em);
  return upright.length > 3 && share(upright, ({ from, to }) => isLoose(from) || isLoose(to)) > 0.5;
}

/** Curves, lines through words, or the odd blank shapes that a chart's lines leave, where a table merges cells to give a text room. */
function isDrawing({ cells }: Table, words: readonly Word[], { upright, level, shapes }: Rules): boolean {
  const em = words[0].size;
  const isCut = (word: Word): boolean =>
    ruleBetween(upright, word.x0 + 0.4 * em, word.x1 - 0.4 * em, (word.y0 + word.y1) / 2) ||
    ruleBetween(level, word.y0 + 0.3 * em, word.baseline - 0.15 * em, (word.x0 + word.x1) / 2);
  const oddBlanks = cells.filter((cell) => !cell.text && cell.rowspan * cell.colspan > 1 && cell.row > 0).length;
  return (
    shapes.some(({ x0, y0, x1, y1 }) => Math.max(x1 - x0, y1 - y0) > 3 * em && y1 - y0 > 2.5 * em) ||
    oddBlanks > Math.max(2, 0.1 * cells.length) ||
    share(words, isCut) > 0.08
  );
}

function isDivided({ y0, y1 }: Box, { upright }: Rules): boolean {
  return share(upright, ({ from, to }) => to - from > 0.5 * (y1 - y0)) >= 0.3;
}

/** Rows with two texts or more. */
function fullRowsOf(filled: readonly Cell[]): number {
  return new Set(filled.filter((cell, at) => filled[at + 1]?.row === cell.row).map((cell) => cell.row)).size;
}

function featuresOf(table: Table, rules: Rules, lines: readonly Line[]): Features {
  const { cells, rowCount, edges, ruled } = table;
  const filled = cells.filter((cell) => cell.text);
  const fullRows = fullRowsOf(filled);
  const density = filled.length / cells.length;
  const values = share(filled, (cell) => isValue(cell.text));
  const prose = share(filled, (cell) => cell.lines.reduce((sum, line) => sum + line.words.length, 0) > 8);
  const columns = edges.slice(1).map((_, column) => filled.filter((cell) => cell.column === column));
  const isGrid = rules.upright.length > 0 && rules.level.length > 0;
  const divided = isDivided(table, rules);
  const isForm = isGrid && isBlankForm(table, filled);
  const caption = captionOf(table, lines);
  // The words of a paragraph straddle whatever columns its wide spaces, or boxes drawn round them, suggest.
  const straddling = share(
    filled.filter((cell) => !ruled || cell.role !== "header"),
    (cell) => cell.colspan > 1,
  );
  return {
    framed: ruled,
    grid: isGrid,
    innerRules: rules.level.length > 0,
    tableCaption: caption === "table",
    figureCaption: caption === "figure",
    fullRows: ramp(isForm ? rowCount : fullRows, 2, 6),
    mostlyPartRows: isForm ? 0 : ramp(fullRows / rowCount, 0.75, 0.35),
    sparse: isForm ? 0 : ramp(density, 0.75, 0.35),
    twoColumnsUnruled: !ruled && columns.length === 2,
    values: ramp(values, 0.05, 0.4),
    prose: isGrid ? 0 : ramp(prose, 0.1, 0.6),
    straight: share(columns, (column) => column.length > 1 && isStraight(column)),
    straddling: divided ? 0 : ramp(straddling, 0.1, 0.35),
    boldHead:
      filled.every((cell) => cell.row > 0 || cell.lines[0].look.bold) && !filled[filled.length - 1].lines[0].look.bold,
    markers: !divided && columns[0].length > 0 && share(columns[0], (cell) => MARKER.test(`${cell.text} `)) > 0.7,
  };
}

/** Program text, rows of equations and an index line up too. */
function isOtherwiseAligned({ cells, ruled }: Table, words: readonly Word[]): boolean {
  const filled = cells.filter((cell) => cell.text);
  const isCode =
    share(filled, (cell) => isValue(cell.text)) < 0.4 && share(words, (word) => word.look.monospaced) > 0.9;
  const isIndex = cells[cells.length - 1].column < 2 && words.some((word) => LEADER.test(word.text));
  return !ruled && (isCode || isIndex || share(filled, (cell) => /[=∑∫]/.test(cell.text)) > 0.12);
}

export function isTable(table: Table, words: readonly Word[], all: Rules, lines: readonly Line[]): boolean {
  const rules = rulesWithin(all, table);
  const filled = table.cells.filter((cell) => cell.text);
  if (fullRowsOf(filled) < 2 && !(rules.upright.length > 0 && isBlankForm(table, filled))) return false;
  const isChart =
    filled.length < SPARSE * table.cells.length && (hasAxis(table) || hasBars(table, rules, words[0].size));
  if (isChart || (!isDivided(table, rules) && isContents(table))) return false;
  if (isDrawing(table, words, rules) || isOtherwiseAligned(table, words)) return false;
  return IS_TABLE.holds(words, featuresOf(table, rules, lines));
}
