// Whether a grid of text is a table, or a chart, a list, a contents page, columns of prose or a box.
import { overlapX } from "../blocks/lines.ts";
import { FIGURE_CAPTION, LEADER, TABLE_CAPTION } from "../blocks/patterns.ts";
import type { Cell, Line, Table } from "../blocks/types.ts";
import type { Word } from "../blocks/word.ts";
import type { Box } from "../geometry/box.ts";
import { numericHint } from "./numeric.ts";
import { isValue } from "./phrases.ts";
import { type Rules, ruleBetween, rulesWithin } from "./rules.ts";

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

/** What the caption just above or below a box calls it. */
function captionOf(box: Box, lines: readonly Line[]): "table" | "figure" | undefined {
  const near = lines.filter(
    (line) => overlapX(line, box) > 0 && line.y1 > box.y0 - 5 * line.look.size && line.y0 < box.y1 + 4 * line.look.size,
  );
  if (near.some((line) => line.y0 < box.y0 && TABLE_CAPTION.test(line.text))) return "table";
  return near.some((line) => line.y1 > box.y1 && FIGURE_CAPTION.test(line.text)) ? "figure" : undefined;
}

export function isTable(table: Table, words: readonly Word[], all: Rules, lines: readonly Line[]): boolean {
  const { cells, rowCount, edges, ruled } = table;
  const columnCount = edges.length - 1;
  const { upright, level, shapes } = rulesWithin(all, table);
  const filled = cells.filter((cell) => cell.text);
  const perRow = Array.from({ length: rowCount }, () => 0);
  const perColumn = Array.from({ length: columnCount }, () => 0);
  for (const { row, column } of filled) {
    perRow[row]++;
    perColumn[column]++;
  }
  const fullRows = perRow.filter((count) => count >= 2).length;
  const isGrid = upright.length > 0 && level.length > 0;
  const isBlankForm =
    isGrid && perRow[0] >= Math.max(2, columnCount - 1) && rowCount > 2 && cells.length >= 0.9 * rowCount * columnCount;
  if (rowCount < 2 || (fullRows < 2 && !isBlankForm)) return false;
  const em = words[0].size;
  if (shapes.some(({ x0, y0, x1, y1 }) => Math.max(x1 - x0, y1 - y0) > 3 * em && y1 - y0 > 2.5 * em)) return false;
  if (filled.length < 0.4 * cells.length && !isBlankForm) return false;
  // Tables merge cells to give a text room; the lines of a chart leave odd blank shapes.
  const oddBlanks = cells.filter((cell) => !cell.text && cell.rowspan * cell.colspan > 1 && cell.row > 0).length;
  if (oddBlanks > Math.max(2, 0.1 * cells.length)) return false;
  if (filled.length < 0.7 * rowCount * columnCount && hasAxis(table)) return false;
  const isCut = (word: Word): boolean =>
    ruleBetween(upright, word.x0 + 0.4 * em, word.x1 - 0.4 * em, (word.y0 + word.y1) / 2) ||
    ruleBetween(level, word.y0 + 0.3 * em, word.baseline - 0.15 * em, (word.x0 + word.x1) / 2);
  if (share(words, isCut) > 0.08) return false;
  // Bars stand on an axis, each with its own height.
  const isLoose = (
    rule: { from: number; to: number },
    across: readonly { at: number; from: number; to: number }[],
    low: number,
    high: number,
  ): boolean =>
    [rule.from, rule.to].some(
      (end) =>
        end > low + em &&
        end < high - em &&
        across.every(({ at, from, to }) => Math.abs(at - end) > 4 || to - from < 3 * em),
    );
  if (
    upright.length > 3 &&
    share(upright, (rule) => isLoose(rule, level, table.y0, table.y1)) > 0.5 &&
    filled.length < 0.7 * cells.length
  )
    return false;
  const isDivided = upright.some(({ from, to }) => to - from > 0.5 * (table.y1 - table.y0));
  if (!isDivided && isContents(table)) return false;
  const caption = captionOf(table, lines);
  if (caption === "figure" && filled.length < 0.7 * rowCount * columnCount && !isBlankForm) return false;
  if (isGrid || (caption === "table" && fullRows >= 0.5 * rowCount)) return true;

  const prose = filled.filter((cell) => cell.lines.reduce((sum, line) => sum + line.words.length, 0) > 8);
  const values = share(filled, (cell) => isValue(cell.text));

  if (ruled)
    return (
      fullRows >= 0.4 * rowCount &&
      (level.length > 0 ? prose.length < 0.8 * filled.length : rowCount >= 3 && prose.length < 0.3 * filled.length)
    );
  if (words.some((word) => LEADER.test(word.text)) && columnCount < 3) return false;

  if (share(filled, (cell) => /[=∑∫]/.test(cell.text)) > 0.12 || share(filled, (cell) => cell.colspan > 1) > 0.25)
    return false;
  if (share(filled, (cell) => cell.colspan > 3 && cell.row > 0) > 0.05) return false;
  if (share(words, (word) => word.look.monospaced) > 0.9 && values < 0.4) return false;
  if (fullRows < Math.max(3, 0.6 * rowCount) || filled.length < 0.6 * cells.length) return false;
  if (columnCount === 2)
    return (
      fullRows >= 4 &&
      share(
        filled.filter((cell) => cell.column === 1),
        (cell) => isValue(cell.text),
      ) > 0.7 &&
      prose.length === 0
    );
  return (
    values > 0.3 ||
    (fullRows >= 4 && prose.length < 0.2 * filled.length && perColumn.every((count) => count >= 0.6 * rowCount))
  );
}
