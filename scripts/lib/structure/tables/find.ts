import { area, type Box, intersection } from "../../base/geometry/box.ts";
import { gapBetween, holds, lineOf, linesOf, wordsBeside } from "../page/lines.ts";
import type { Line, Table } from "../page/types.ts";
import type { Vocabulary } from "../page/vocabulary.ts";
import { printedWords, type Word } from "../page/word.ts";
import { alignedBoxes } from "./aligned.ts";
import { buildTable } from "./build.ts";
import { drawnBoxes } from "./drawn-boxes.ts";
import { framedBoxes, stacksOf, widened } from "./framed.ts";
import { isTable } from "./judge.ts";
import type { Rules } from "./rules.ts";
import { wholeStatement } from "./statement.ts";

function isWide({ formula, level }: Word): boolean {
  if (!formula) return false;
  const { words, display } = formula;
  return display || words.some((word, at) => at > 0 && gapBetween(words[at - 1], word) > 0.7 * level.size);
}

/** Between rules, symbols that stand far apart are the cells of a row rather than one formula. */
function withoutWideFormulas(line: Line): Line[] | Line {
  return line.words.some(isWide)
    ? linesOf(line.words.flatMap((word) => (isWide(word) ? printedWords([word]) : word)))
    : line;
}

/** A page's tables, from the top: first those that rules mark out, then those that only white space does. */
export function findTables(
  all: readonly Line[],
  furniture: readonly Line[],
  rules: Rules,
  vocabulary: Vocabulary,
): Table[] {
  const lines = rules.level.length > 1 ? all.flatMap(withoutWideFormulas) : all;
  let tables: Table[] = [];
  const overlaps = (table: Table, box: Box): boolean => area(intersection(table, box)) >= 0.02 * area(box);
  const tableIn = (box: Box, ruled: boolean, others: readonly Table[], drawn = rules): Table | undefined => {
    if (others.some((table) => overlaps(table, box))) return undefined;
    const words = wordsBeside(lines, box).filter(
      (word) => holds(box, word) && !others.some((table) => holds(table, word)),
    );
    if (words.every((word) => word.baseline === words[0].baseline)) return undefined;
    const table = buildTable(words, drawn, box, ruled, vocabulary);
    return table && isTable(table, words, drawn, lines) ? table : undefined;
  };
  const consider = (box: Box, ruled: boolean): void => {
    const table = tableIn(box, ruled, tables);
    if (table) tables.push(table);
  };
  const body = lines.filter((line) => !furniture.includes(line));
  for (const stack of stacksOf(rules))
    for (const box of framedBoxes(stack, lines, rules)) consider(widened(box, body, rules), true);
  const text = all.filter((line) => !furniture.includes(line));
  const free = text.filter((line) => !tables.some((table) => holds(table, line)));
  for (const box of alignedBoxes(free)) consider(box, false);
  // White space may have shown only some rows of these.
  for (const box of drawnBoxes(free)) {
    const others = tables.filter((table) => table.ruled || area(intersection(table, box)) < 0.8 * area(table));
    const held = tables.filter((table) => !others.includes(table)).reduce((sum, table) => sum + area(table), 0);
    const whole = held < 0.9 * area(box) ? tableIn(box, false, others) : undefined;
    if (whole) tables = [...others, whole];
  }
  for (const part of tables.toSorted((a, b) => b.cells.length - a.cells.length)) {
    const box = tables.includes(part) ? wholeStatement(part, text) : undefined;
    const others = tables.filter((table) => box && area(intersection(table, box)) < 0.8 * area(table));
    // The edges of shaded cells are no dividers.
    const upright = rules.upright.filter(({ from, to }) => box && to - from > 0.5 * (box.y1 - box.y0));
    const whole = box && tableIn(box, part.ruled, others, { ...rules, upright });
    if (whole) tables = [...others, whole];
  }
  return tables.sort((a, b) => a.y0 - b.y0 || a.x0 - b.x0);
}

/** What is left of a page's lines. A formula that was read as cells leaves those of its words that lie outside. */
export function withoutTables(lines: readonly Line[], tables: readonly Table[]): Line[] {
  const taken = new Set(
    tables.flatMap(({ cells }) => cells.flatMap((cell) => cell.lines.flatMap((line) => line.words))),
  );
  const isLeader = (word: Word): boolean =>
    !/[\p{L}\p{N}]/u.test(word.text) && tables.some((table) => holds(table, word));
  return lines.flatMap((line) => {
    const parts = line.words.flatMap((word) =>
      word.formula?.words.some((own) => taken.has(own)) ? word.formula.words : word,
    );
    const words = parts.filter((word) => !taken.has(word) && !isLeader(word));
    if (words.length === line.words.length && words.length === parts.length) return line;
    return words.length > 0 ? lineOf(words) : [];
  });
}
