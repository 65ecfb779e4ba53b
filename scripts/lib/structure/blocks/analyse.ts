// From a page's words to its blocks in reading order.
import { type Box, union } from "../../base/geometry/box.ts";
import type { PageReader } from "../../decode/page-reader.ts";
import type { PdfPages } from "../../read/pdf/share-pages.ts";
import type { Scan } from "../../scans/types.ts";
import { withFormulas } from "../formulas/find.ts";
import { findFigures } from "../page/figures.ts";
import { FramedPage } from "../page/framed-page.ts";
import { vocabularyOf } from "../page/hyphens.ts";
import { blockOf, commonest, holds, lineOf, overlapX } from "../page/lines.ts";
import type { Block, Line, Table } from "../page/types.ts";
import type { Look } from "../page/word.ts";
import { findTables } from "../tables/find.ts";
import { rulesOf } from "../tables/rules.ts";
import { findFurniture } from "./furniture.ts";
import { markHeadings } from "./headings.ts";
import { classify, markFootnotes } from "./kinds.ts";
import { type Bookmark, readOutline } from "./outline.ts";
import { intoParagraphs, usualPitch } from "./paragraphs.ts";
import type { Surroundings } from "./surroundings.ts";
import { markFinder, type TaggedHeadings, taggedHeadings } from "./tags.ts";

export interface AnalysedPage {
  framed: FramedPage;
  blocks: Block[];
}

/** Where something that floats belongs: after all that lies above it, or else before what lies below. */
function placeOf(box: Box, flow: readonly (Box & { turned?: boolean })[]): number {
  const above = flow.findLastIndex(
    (other) => !other.turned && overlapX(box, other) > 0 && other.y0 + other.y1 < 2 * box.y0 + 4,
  );
  if (above >= 0) return above + 1;
  let below = flow.findIndex((other) => other.y1 > box.y0 && other.x1 > box.x0);
  // A short line, such as a heading, may start that column without reaching under the box.
  while (below > 0 && flow[below - 1].y0 > box.y1 && flow[below - 1].y0 < flow[below].y0) below--;
  return below < 0 ? flow.length : below;
}

function withoutTables(lines: readonly Line[], tables: readonly Table[]): Line[] {
  return lines.flatMap((line) => {
    const near = tables.filter((table) => line.y1 > table.y0 && line.y0 < table.y1);
    const words = near.length > 0 ? line.words.filter((word) => !near.some((table) => holds(table, word))) : line.words;
    if (words.length === line.words.length) return line;
    return words.length > 0 ? lineOf(words) : [];
  });
}

/** A table's text has a tab between cells and a line feed between rows. */
function tableBlock(table: Table): Block {
  const filled = table.cells.filter((cell) => cell.lines.length > 0);
  for (const [at, cell] of filled.slice(0, -1).entries())
    cell.lines[cell.lines.length - 1].joint = filled[at + 1].row === cell.row ? "\t" : "\n";
  return {
    ...blockOf(
      "table_candidate",
      filled.flatMap((cell) => cell.lines),
    ),
    table,
  };
}

/** The look of the running text: that of the page's own, unless the pages around show that this one is mostly small print. */
function bodyLook(lines: readonly Line[], usualSize: number): Look {
  const length = (line: Line): number => line.text.length * Math.min(line.words.length, 8);
  const own = commonest(lines, (line) => line.look, length) as Look;
  const usual = commonest(
    lines.filter((line) => Math.abs(line.look.size - usualSize) < 0.15),
    (line) => line.look,
    length,
  );
  return usual && usual.size > own.size ? usual : own;
}

export class Analyser {
  private readonly reader: PageReader;
  private readonly tags: TaggedHeadings;
  private readonly bookmarks = new Map<number | undefined, Bookmark[]>();

  constructor(pdf: PdfPages, reader: PageReader, outline: readonly Bookmark[] = readOutline(pdf)) {
    this.reader = reader;
    this.tags = taggedHeadings(pdf.file.catalog);
    for (const bookmark of outline) this.bookmarks.getOrInsert(bookmark.page, []).push(bookmark);
  }

  analyse(page: number, surroundings: Surroundings, scans: readonly Scan[]): AnalysedPage {
    const framed = new FramedPage(this.reader, page, scans);
    let all = withFormulas(framed, framed.lines);
    for (const lines of framed.scanned) {
      const at = placeOf(union(lines), all);
      all = [...all.slice(0, at), ...lines, ...all.slice(at)];
    }
    if (all.length === 0) return { framed, blocks: [] };
    const markOf = markFinder(framed.content);
    const isArtifact = (line: Line): boolean => markOf(line.words[0].glyph)?.properties?.name("Type") === "Pagination";
    const bodySize = surroundings.bodySize || bodyLook(all, 0).size;
    const furniture = findFurniture(all, { edges: surroundings.edges, bodySize, page, box: framed.box, isArtifact });
    const known = vocabularyOf(all);
    const tables = findTables(all, [...furniture.heads, ...furniture.feet], rulesOf(framed, scans), known);
    const rest = tables.length > 0 ? withoutTables(all, tables) : all;
    const [heads, feet] = [furniture.heads, furniture.feet].map((lines) => lines.filter((line) => rest.includes(line)));
    const body = bodyLook(rest.reduce((sum, line) => sum + line.text.length, 0) > 300 ? rest : all, bodySize);

    const levels = this.tags.get(framed.content.page.dict);
    const taggedLevel = (line: Line): number | undefined => {
      const mark = levels && markOf(line.words[line.words.length - 1].glyph);
      return mark?.source === 0 ? levels?.get(mark.mcid ?? -1) : undefined;
    };
    const flow: (Line | Block)[] = rest
      .filter((line) => !heads.includes(line) && !feet.includes(line))
      .map((line) => (line.words[0].formula?.display ? blockOf("formula_candidate", [line]) : line));
    for (const table of tables) flow.splice(placeOf(table, flow), 0, tableBlock(table));
    const style = { box: framed.box, body, figures: findFigures(framed), known };
    const found = intoBlocks(flow, taggedLevel, (lines) => classify(lines, style));
    markFootnotes(found, style);
    const blocks = arranged(found);
    markHeadings(blocks, { ...style, bookmarks: this.bookmarks.get(page) ?? [], taggedLevel });
    return {
      framed,
      blocks: [
        ...heads.map((line) => blockOf("header", [line])),
        ...blocks,
        ...feet.map((line) => blockOf("footer", [line])),
      ],
    };
  }
}

/** Footnotes go last, and turned text, such as the labels of a chart, goes where it stands. */
function arranged(found: readonly Block[]): Block[] {
  const isTurned = (block: Block): boolean => block.lines[0].turned && !block.table;
  const level = found.filter((block) => block.role !== "footnote" && !isTurned(block));
  const floating = new Map<number, Block[]>();
  for (const block of found.filter(isTurned)) {
    const isBeside = level.some((other) => overlapX(block, other) > 0);
    const at = isBeside ? placeOf(block, level) : level.length;
    floating.getOrInsert(at, []).push(block);
  }
  return [
    ...(floating.size > 0 ? level.flatMap((block, at) => [...(floating.get(at) ?? []), block]) : level),
    ...(floating.get(level.length) ?? []),
    ...found.filter((block) => block.role === "footnote" && !isTurned(block)),
  ];
}

/** Paragraphs end at a table, and where tagged headings start and end. */
function intoBlocks(
  flow: readonly (Line | Block)[],
  level: (line: Line) => number | undefined,
  make: (lines: Line[]) => Block,
): Block[] {
  const blocks: Block[] = [];
  const usual = usualPitch(flow.filter((item): item is Line => !("kind" in item)));
  let lines: Line[] = [];
  const end = (): void => {
    for (const group of intoParagraphs(lines, usual)) blocks.push(make(group));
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
