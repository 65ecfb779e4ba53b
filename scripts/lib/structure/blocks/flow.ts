// From the lines and tables of a page, less its furniture, to its blocks in the order in which they are read.
import type { Box } from "../../base/geometry/box.ts";
import type { FramedPage } from "../page/framed-page.ts";
import { blockOf, isDisplay, overlapX } from "../page/lines.ts";
import type { Block, Line, Table } from "../page/types.ts";
import { restoreInitials, takeInitials } from "./drop-caps.ts";
import { joinFootnotes, markFootnotes } from "./footnotes.ts";
import { type HeadingClues, markHeadings } from "./headings.ts";
import { classify } from "./kinds.ts";
import { markDrawnBullets, nestLists } from "./lists.ts";
import { placeMarginNotes, textAreaOf, withMarginsApart } from "./margin-notes.ts";
import { measureMargins } from "./margins.ts";
import { intoParagraphs, type Spacing, spacingOf } from "./paragraphs.ts";
import { withPreformatted } from "./preformatted.ts";
import { splitRunIns } from "./run-in.ts";
import { joinCaptions, joinParagraphs } from "./seams.ts";
import { unwoven, withRaisedMarks } from "./side-by-side.ts";

/** Where something that floats belongs: after all that lies above it, or else before what lies below. */
export function placeOf(box: Box, flow: readonly (Box & { turned?: boolean })[]): number {
  const isAbove = (other: (typeof flow)[number]): boolean => !other.turned && other.y0 + other.y1 < 2 * box.y0 + 4;
  let above = flow.findLastIndex((other) => isAbove(other) && overlapX(box, other) > 0);
  // Short lines may go on down that column without reaching over the box.
  while (above >= 0 && flow[above + 1]?.y0 > flow[above].y0 && isAbove(flow[above + 1]) && flow[above + 1].x0 < box.x1)
    above++;
  if (above >= 0) return above + 1;
  let below = flow.findIndex((other) => other.y1 > box.y0 && other.x1 > box.x0);
  // A short line, such as a heading, may start that column without reaching under the box.
  while (below > 0 && flow[below - 1].y0 > box.y1 && flow[below - 1].y0 < flow[below].y0) below--;
  return below < 0 ? flow.length : below;
}

/** A table's text has a tab between cells and a line feed between rows. */
function tableBlock(table: Table): Block {
  const filled = table.cells.filter((cell) => cell.lines.length > 0);
  for (const [at, cell] of filled.slice(0, -1).entries())
    cell.lines[cell.lines.length - 1].joint = filled[at + 1].row === cell.row ? "\t" : "\n";
  const lines = filled.flatMap((cell) => cell.lines);
  return Object.assign(blockOf("table_candidate", lines), { table });
}

/** Turned text, such as the labels of a chart, goes where it stands. */
function withTurnedText(found: readonly Block[]): Block[] {
  const isTurned = (block: Block): boolean => block.lines[0].turned && !block.table;
  const level = found.filter((block) => !isTurned(block));
  const floating = new Map<number, Block[]>();
  for (const block of found.filter(isTurned)) {
    const isBeside = level.some((other) => overlapX(block, other) > 0);
    const at = isBeside ? placeOf(block, level) : level.length;
    floating.getOrInsert(at, []).push(block);
  }
  return [
    ...(floating.size > 0 ? level.flatMap((block, at) => [...(floating.get(at) ?? []), block]) : level),
    ...(floating.get(level.length) ?? []),
  ];
}

/** Paragraphs end at a table, and where tagged headings start and end. */
function intoBlocks(flow: readonly (Line | Block)[], spacing: Spacing, clues: HeadingClues): Block[] {
  const blocks: Block[] = [];
  const level = clues.taggedLevel;
  let lines: Line[] = [];
  const end = (): void => {
    for (const group of intoParagraphs(lines, spacing)) blocks.push(classify(group, clues));
    lines = [];
  };
  for (const item of flow) {
    if ("kind" in item || (lines.length > 0 && level(lines[0]) !== level(item))) end();
    if ("kind" in item) blocks.push(item);
    else lines.push(item);
  }
  end();
  return blocks;
}

export function flowOf(
  printed: readonly Line[],
  tables: readonly Table[],
  clues: HeadingClues,
  framed: FramedPage,
): Block[] {
  const { body, vocabulary } = clues;
  const [whole, area] = [withRaisedMarks(printed), textAreaOf(printed, body)];
  const parted = unwoven(area ? withMarginsApart(whole, area, body) : whole);
  const { rest: lines, initials } = takeInitials(parted, body.size);
  measureMargins(lines);
  markDrawnBullets(lines, framed);
  const spacing = spacingOf(lines, body);
  const flow = withPreformatted(lines, spacing).map((item) =>
    "words" in item && isDisplay(item) ? blockOf("formula_candidate", [item]) : item,
  );
  for (const table of tables) flow.splice(placeOf(table, flow), 0, tableBlock(table));
  const found = joinCaptions(intoBlocks(flow, spacing, clues), body, vocabulary);
  restoreInitials(found, initials, vocabulary);
  markFootnotes(found, clues);
  const text = withTurnedText(found.filter((block) => block.role !== "footnote"));
  const ordered = [...(area ? placeMarginNotes(text, area, body) : text), ...joinFootnotes(found, clues)];
  markHeadings(
    ordered.filter(({ kind, role }) => role !== "aside" && kind !== "footer"),
    clues,
  );
  const blocks = joinParagraphs(splitRunIns(ordered, clues, framed), vocabulary);
  nestLists(blocks);
  return blocks;
}
