// The structure of the table in a given box.

import type { Box } from "../../base/geometry/box.ts";
import { directionBalance, hasRightToLeft } from "../../unicode/bidi.ts";
import { joinLines } from "../page/joints.ts";
import { linesOf, textOf } from "../page/lines.ts";
import { NOTE } from "../page/patterns.ts";
import type { Cell, CellRole, Table } from "../page/types.ts";
import type { Vocabulary } from "../page/vocabulary.ts";
import type { Word } from "../page/word.ts";
import { Grid, type Patch } from "./cells.ts";
import { assignColumns, cutAtGutters, findColumns } from "./columns.ts";
import { intoStrips, isValue } from "./phrases.ts";
import { findRows } from "./rows.ts";
import { NEAR, type Rule, type Rules, rulesWithin } from "./rules.ts";

const MOST_PLACES = 20_000;
const TOTAL = /^(?:grand )?totals?\b|^(?:итого|всего|कुल|योग|المجموع|合计|合計)/i;

function roleOf(cell: Cell, head: number, rowCount: number, labelled: boolean, cells: readonly Cell[]): CellRole {
  if (cell.row < head) return "header";
  if (cell.column === 0 && cell.colspan > 1 && NOTE.test(cell.text)) return "note";
  if (cell.row === rowCount - 1 && TOTAL.test(cells.find((other) => other.row === cell.row)?.text ?? ""))
    return "footer";
  return cell.column === 0 && labelled ? "row_header" : "data";
}

/** A right-to-left table is read as its mirror image, so that its first column is the one at the right. */
function mirrored({ x0, y0, x1, y1 }: Box): Box {
  return { x0: -x1, y0, x1: -x0, y1 };
}

function structure(
  words: readonly Word[],
  all: Rules,
  box: Box,
): { patches: Patch[]; edges: number[]; ys: number[]; head: number } | undefined {
  const within = rulesWithin(all, box);
  const strips = intoStrips(words, within.upright);
  if (strips.length < 2) return undefined;
  cutAtGutters(strips);
  const columns = findColumns(strips, within.upright, box);
  const { edges } = columns;
  if (edges.length < 3 || strips.length * edges.length > MOST_PLACES) return undefined;
  assignColumns(strips, columns);
  // An underline is no rule of the table: that reaches from edge to edge, where those are drawn.
  const meets = (x: number): boolean =>
    edges.some((edge, at) => columns.ruled[at] && Math.abs(edge - x) < 3 * NEAR) || x < box.x0 || x > box.x1;
  const underlines = ({ at, from, to }: Rule): boolean =>
    to - from < strips[0].size ||
    (words.some(({ x0, baseline, size }) => Math.abs(x0 - from) < 0.5 && at > baseline && at < baseline + 0.3 * size) &&
      words.some(({ x1, baseline, size }) => Math.abs(x1 - to) < 0.5 && at > baseline && at < baseline + 0.3 * size) &&
      !edges.some((edge) => edge > from && edge < to));
  const level = within.level.filter((rule) =>
    columns.ruled.includes(false) ? !underlines(rule) : meets(rule.from) && meets(rule.to),
  );
  const { rows, head } = findRows(strips, level, columns, box);
  const grid = new Grid(rows, columns, { ...within, level });
  grid.joinAcross(head);
  grid.widenSpanners(head);
  grid.joinDown(head);
  grid.widenGroupTitles(head);
  grid.spanLabels(head);
  return { patches: grid.patches(), edges, ys: [...rows.map((row) => row.y0), box.y1], head };
}

export function buildTable(
  words: readonly Word[],
  rules: Rules,
  box: Box,
  ruled: boolean,
  vocabulary: Vocabulary,
): Table | undefined {
  const text = words.map((word) => word.text).join(" ");
  const leftward = hasRightToLeft(text) && directionBalance(text) > 0;
  const originals = new Map(leftward ? words.map((word) => [word.mirrored(), word]) : []);
  const found = leftward
    ? structure(
        [...originals.keys()],
        {
          level: rules.level.map(({ at, from, to }) => ({ at, from: -to, to: -from })),
          upright: rules.upright.map((rule) => ({ ...rule, at: -rule.at })),
          shapes: [],
        },
        mirrored(box),
      )
    : structure(words, rules, box);
  if (!found) return undefined;
  const { patches, edges, ys } = found;
  // A row in which no cell starts, or only blanks under a spanning head, is no row.
  const starts = [
    ...new Set(
      patches
        .filter((patch) => patch.top >= found.head || patch.phrases.length > 0 || patch.top === 0)
        .map((patch) => patch.top),
    ),
  ];
  const rowAt = (top: number): number => starts.filter((start) => start < top).length;
  const cells = patches.flatMap(({ top, bottom, first, last, phrases }): Cell[] => {
    const [row, end] = [rowAt(top), rowAt(bottom + 1)];
    if (row === end) return [];
    const lines = linesOf(phrases.flatMap((phrase) => phrase.words).map((word) => originals.get(word) ?? word));
    if (!lines[0]?.turned)
      lines.sort((a, b) => (Math.abs(a.baseline - b.baseline) < 0.4 * a.look.size ? 0 : a.baseline - b.baseline));
    joinLines(lines, vocabulary);
    const place = { x0: edges[first], y0: ys[top], x1: edges[last + 1], y1: ys[bottom + 1] };
    const span = { row, column: first, rowspan: end - row, colspan: last - first + 1 };
    return [{ ...(leftward ? mirrored(place) : place), ...span, role: "data", lines, text: textOf(lines) }];
  });
  cells.sort((a, b) => a.row - b.row || a.column - b.column);
  const head = rowAt(found.head);
  const stub = cells.filter((cell) => cell.column === 0 && cell.row >= head && cell.text);
  const labelled = stub.filter((cell) => !isValue(cell.text)).length > stub.length / 2;
  for (const cell of cells) cell.role = roleOf(cell, head, starts.length, labelled, cells);
  const { x0, y0, x1, y1 } = box;
  return {
    x0,
    y0,
    x1,
    y1,
    rowCount: starts.length,
    edges: leftward ? edges.map((edge) => -edge).reverse() : edges,
    cells,
    ruled,
  };
}
