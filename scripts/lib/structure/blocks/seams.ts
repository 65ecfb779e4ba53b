// Paragraphs that run on over a column, a figure or a page, and tables that go on overleaf.
import { Decision, type Features, ramp } from "../decision.ts";
import { type Joint, jointOf } from "../page/joints.ts";
import { blockOf, commonest, endsSentence, lastWord } from "../page/lines.ts";
import { LOWER_START, UPPER_START } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import type { Vocabulary } from "../page/vocabulary.ts";
import type { Look } from "../page/word.ts";
import { closingTable, openingTable, repeatedRows, type TableEnd, tableEnd } from "../tables/continuation.ts";
import { endsEntry } from "./contents.ts";
import { firstWordWidth, isBelow } from "./margins.ts";

/** The subject is known only at the seam of two pages. */
export const RUNS_ON = new Decision<{ from: number; to: number } | undefined>("runsOn");

/** The first or last line of a paragraph, as plain data. Lengths are in ems. */
interface ParagraphEnd extends Pick<Line, "inset" | "slack" | "spaced"> {
  /** Among its page's blocks. */
  index: number;
  word: string;
  wordWidth: number;
  size: number;
  bold: boolean;
  width: number;
  lineCount: number;
  isItem: boolean;
  ended: boolean;
  /** The paragraphs of its page open with an indent. */
  indents: boolean;
}

/** What the pages before and after need to know of a page. Pages are analysed apart, so it is plain data. */
export interface PageEnds {
  opening?: ParagraphEnd;
  closing?: ParagraphEnd;
  openingTable?: TableEnd & { index: number };
  closingTable?: TableEnd & { index: number };
}

/** `from` and `to` are indices of blocks on the earlier and the later page. */
export interface Seam {
  paragraph?: { from: number; to: number } & Joint;
  /** The later table's first `repeatedRows` rows repeat the head. If there are none, it has no head. */
  table?: { from: number; to: number; repeatedRows: number };
}

function isProse({ kind, role, lines }: Block): boolean {
  return (kind === "paragraph" || kind === "list_item") && !role && !lines[0].turned;
}

const PLACED = new Set<Block["kind"]>(["header", "footer", "caption", "table_candidate", "figure_candidate"]);

/** What a paragraph may flow round. */
function floats({ kind, role, lines }: Block): boolean {
  return PLACED.has(kind) || role === "footnote" || role === "aside" || lines[0].turned;
}

function indentsOf(blocks: readonly Block[]): boolean {
  const long = blocks.filter((block) => block.kind === "paragraph" && isProse(block) && block.lines.length > 1);
  return long.filter(({ lines }) => lines[0].inset > lines[1].inset + 0.7).length > 0.3 * long.length;
}

function endOf(blocks: readonly Block[], index: number, closing: boolean, indents: boolean): ParagraphEnd {
  const { lines, kind } = blocks[index];
  const line = lines[closing ? lines.length - 1 : 0];
  const { slack, spaced, look } = line;
  return {
    index,
    word: (closing ? lastWord(line) : line.words[0]).text,
    wordWidth: firstWordWidth(line),
    size: look.size,
    bold: look.bold,
    inset: line.inset - (closing ? 0 : (lines[1]?.inset ?? 0)),
    slack,
    spaced,
    width: (line.x1 - line.x0) / look.size + line.inset + slack,
    lineCount: lines.length,
    isItem: kind === "list_item",
    ended: endsSentence(line),
    indents,
  };
}

function featuresOf(tail: ParagraphEnd, head: ParagraphEnd): Features {
  const indents = tail.indents || head.indents;
  return {
    ended: tail.ended,
    unfinished: /[-,‐\u00AD]$/.test(tail.word),
    startsLower: LOWER_START.test(head.word),
    startsUpper: UPPER_START.test(head.word),
    wordWouldFit: ramp(tail.slack - head.wordWidth, 0, 1.5),
    muchRoom: ramp(tail.slack - head.wordWidth, 1.5, 7),
    full: tail.slack < 0.3,
    narrow: ramp(tail.width, 14, 6),
    indented: ramp(head.inset, 0.3, 0.9),
    hangs: ramp(-head.inset, 0.3, 0.9),
    flushWhereOthersIndent: indents && head.inset < 0.3,
    loneLine: tail.lineCount === 1,
    afterItem: tail.isItem,
    startsItem: head.isItem,
    sizeChanges: ramp(Math.abs(Math.log(tail.size / head.size)), 0.02, 0.08),
    weightChanges: tail.bold !== head.bold,
  };
}

function isSameSize(a: Block, b: Block): boolean {
  return Math.abs(a.lines[0].look.size - b.lines[0].look.size) < 0.05 * a.lines[0].look.size;
}

/**
 * Joins the parts of each paragraph on a page, so that what stood between them comes after it. Text in another size, such
 * as a callout, is passed only in the midst of a sentence, and becomes an aside.
 */
export function joinParagraphs(found: readonly Block[], vocabulary: Vocabulary): Block[] {
  const blocks = found.slice();
  const indents = indentsOf(blocks);
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    if (!isProse(block)) continue;
    const last = block.lines[block.lines.length - 1];
    if (endsEntry(last)) continue;
    const isCallout = (other: Block): boolean =>
      !endsSentence(last) &&
      block.lines.length > 1 &&
      other.kind !== "formula_candidate" &&
      !other.role &&
      !isSameSize(block, other);
    let to = at + 1;
    while (to < blocks.length && (floats(blocks[to]) || isCallout(blocks[to]))) to++;
    const next = blocks[to];
    if (!next || !isProse(next)) continue;
    const between = blocks.slice(at + 1, to);
    // Whether a line goes on in the one just below has been decided.
    const isAdjacent = isBelow(last, next.lines[0]) && next.y0 - last.y1 < 3 * last.look.size;
    if (isAdjacent || (between.some((other) => other.heading) && !LOWER_START.test(next.text))) continue;
    const [tail, head] = [endOf(blocks, at, true, indents), endOf(blocks, to, false, indents)];
    if (!RUNS_ON.holds(undefined, featuresOf(tail, head))) continue;
    for (const other of between)
      if (!floats(other)) Object.assign(other, { kind: "paragraph", role: "aside", heading: undefined });
    Object.assign(last, jointOf(tail.word, head.word, vocabulary, tail.spaced));
    blocks[at--] = blockOf(block.kind, [...block.lines, ...next.lines]);
    blocks.splice(to, 1);
  }
  return blocks;
}

/** The caption of a wide figure may be set in the page's columns, with the tops of its parts level. */
export function joinCaptions(found: readonly Block[], body: Look, vocabulary: Vocabulary): Block[] {
  const blocks = found.slice();
  for (let at = 0; at < blocks.length; at++) {
    const { kind, lines, x1, y0, y1 } = blocks[at];
    const last = lines[lines.length - 1];
    const { size } = last.look;
    if (kind !== "caption" || lines.length < 2 || size > 0.95 * body.size || last.slack > 1) continue;
    const to = blocks.findIndex(
      (other, index) =>
        index > at &&
        isProse(other) &&
        other.lines[0].look.size === size &&
        Math.abs(other.y0 - y0) < 0.3 * size &&
        other.y1 < y1 + 0.3 * size &&
        other.x0 > x1 &&
        other.x0 < x1 + 4 * size,
    );
    if (to < 0) continue;
    const [rest] = blocks.splice(to, 1);
    Object.assign(last, jointOf(lastWord(last).text, rest.lines[0].words[0].text, vocabulary, last.spaced));
    blocks[at--] = blockOf("caption", [...lines, ...rest.lines]);
  }
  return blocks;
}

export function endsOf(blocks: readonly Block[]): PageEnds {
  const size =
    commonest(
      blocks.filter(isProse),
      (block) => block.lines[0].look.size,
      (block) => block.text.length,
    ) ?? 0;
  const counts = (block: Block): boolean =>
    !floats(block) && !(isProse(block) && block.lines[0].look.size < 0.88 * size);
  const indents = indentsOf(blocks);
  const paragraph = (index: number, closing: boolean): ParagraphEnd | undefined =>
    index >= 0 && isProse(blocks[index]) && !blocks[index].lines.some(endsEntry)
      ? endOf(blocks, index, closing, indents)
      : undefined;
  const [opening, closing] = [openingTable(blocks), closingTable(blocks)].map(
    (table) => table && { ...tableEnd(table), index: blocks.findIndex((block) => block.table === table) },
  );
  return {
    opening: paragraph(blocks.findIndex(counts), false),
    closing: paragraph(blocks.findLastIndex(counts), true),
    openingTable: opening,
    closingTable: closing,
  };
}

const NO_WORDS: Vocabulary = { words: new Set(), hyphenated: true };

/** What goes on from one page to the next. The vocabulary is that of any page's `Surroundings`. */
export function seamOf(before: PageEnds, after: PageEnds, vocabulary = NO_WORDS): Seam {
  const seam: Seam = {};
  const [tail, head] = [before.closing, after.opening];
  // A page of tables may have no other text than their notes.
  if (tail && head && Math.abs(Math.log(tail.size / head.size)) < 0.15) {
    const blocks = { from: tail.index, to: head.index };
    if (RUNS_ON.holds(blocks, featuresOf(tail, head)))
      seam.paragraph = { ...blocks, ...jointOf(tail.word, head.word, vocabulary, tail.spaced) };
  }
  const [upper, lower] = [before.closingTable, after.openingTable];
  const repeated = upper && lower && repeatedRows(upper, lower);
  if (upper && lower && repeated !== undefined)
    seam.table = { from: upper.index, to: lower.index, repeatedRows: repeated };
  return seam;
}
