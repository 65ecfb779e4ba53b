import { area, type Box, intersection } from "../../base/geometry/box.ts";
import type { Vocabulary } from "../page/hyphens.ts";
import { holds, wordsBeside } from "../page/lines.ts";
import type { Line, Table } from "../page/types.ts";
import { alignedBoxes } from "./aligned.ts";
import { buildTable } from "./build.ts";
import { framedBoxes, stacksOf, widened } from "./framed.ts";
import { isTable } from "./judge.ts";
import type { Rules } from "./rules.ts";

/** A page's tables, from the top: first those that rules mark out, then those that only white space does. */
export function findTables(
  lines: readonly Line[],
  furniture: readonly Line[],
  rules: Rules,
  known: Vocabulary,
): Table[] {
  const tables: Table[] = [];

  const isFree = (box: Box): boolean => tables.every((table) => area(intersection(table, box)) < 0.02 * area(box));
  const consider = (box: Box, ruled: boolean): void => {
    if (!isFree(box)) return;
    const words = wordsBeside(lines, box).filter(
      (word) => holds(box, word) && !tables.some((table) => holds(table, word)),
    );
    const table = buildTable(words, rules, box, ruled, known);
    if (table && isTable(table, words, rules, lines)) tables.push(table);
  };
  for (const stack of stacksOf(rules))
    for (const box of framedBoxes(stack, lines, rules)) consider(widened(box, lines, rules), true);
  for (const box of alignedBoxes(
    lines.filter((line) => !furniture.includes(line) && !tables.some((table) => holds(table, line))),
  ))
    consider(box, false);
  return tables.sort((a, b) => a.y0 - b.y0 || a.x0 - b.x0);
}
