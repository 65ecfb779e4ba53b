// Which blocks are headings: by tags, bookmarks, numbering and style, in that order of authority.

import { overlapX } from "../page/lines.ts";
import { BULLET, LEADER, NOTE, SECTION_NUMBER } from "../page/patterns.ts";
import type { Block, Heading, Line } from "../page/types.ts";
import type { PageStyle } from "./kinds.ts";
import type { Bookmark } from "./outline.ts";
import { isAll } from "./paragraphs.ts";

const LONGEST = 200;
/** Type this many times the size of the running text is a heading wherever it stands. */
const LARGE = 1.28;
const SCALE_SCORES = [
  [LARGE, 1.5],
  [1.14, 1],
  [1.1, 0.6],
  [1.06, 0.5],
  [0.94, 0],
  [0.85, -0.3],
];

export interface HeadingClues extends PageStyle {
  /** Those that lead to this page. */
  bookmarks: readonly Bookmark[];
  taggedLevel(line: Line): number | undefined;
}

function folded(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

function withoutNumber(text: string): string {
  return folded(text.replace(SECTION_NUMBER, ""));
}

/** How far a block's type sets it off from the running text; 1 is enough. */
function prominence({ lines, text }: Block, { body }: PageStyle): number {
  const { look } = lines[0];
  const scale = look.size / body.size;
  let score = SCALE_SCORES.find(([least]) => scale >= least)?.[1] ?? -1;
  if (!body.bold && lines.every((line) => isAll(line, "bold"))) score += 1;
  else if (!body.italic && lines.every((line) => isAll(line, "italic"))) score += 0.4;
  else if (look.font !== body.font && lines[0].words.every((word) => word.look.font !== body.font)) score += 0.4;
  if (look.colour !== body.colour) score += 0.3;
  if (/\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text)) score += 0.6;
  return score;
}

function looksLikeHeading(blocks: readonly Block[], at: number, style: PageStyle): boolean {
  const block = blocks[at];
  const { text, lines } = block;
  const { look } = lines[0];
  const { box, body } = style;
  let score = prominence(block, style);
  const numbered = SECTION_NUMBER.test(text);
  if (score + (numbered ? 0.6 : 0) < 1 || lines[0].turned || !/[\p{L}\p{M}]{3}|\p{Lo}{2}/u.test(text)) return false;
  if (
    BULLET.test(text) ||
    NOTE.test(text) ||
    LEADER.test(text) ||
    (/^[\p{Ll}(]|[,;]$|@|https?:|www\./u.test(text) && look.size < LARGE * body.size)
  )
    return false;
  const hasGap = lines.some(({ words }) => words.some((word, i) => i > 1 && word.x0 - words[i - 1].x1 > 2 * look.size));
  const next = blocks[at + 1];
  const height = box.y1 - box.y0;
  const inMargin = block.y1 < box.y0 + 0.075 * height || block.y0 > box.y1 - 0.08 * height;
  if (hasGap || (look.size < LARGE * body.size && (inMargin || !next)) || /^\p{Ll}.*\.$/u.test(text)) return false;
  if (numbered) score += block.kind === "list_item" ? 0.2 : 0.6;
  if (/[.!]$/.test(text)) score -= 0.5;
  if (lines.length > 2) score -= 0.5;
  if (text.length > 100) score -= 0.5;
  if (!next || next.y0 < block.y0 || (at > 0 && overlapX(block, next) < -4 * body.size)) score -= 1;
  if (block.kind === "figure_candidate") score -= 1;
  if (blocks[at - 1]?.kind === "caption" && block.y0 - blocks[at - 1].y1 < look.size) score -= 1;
  return score >= 1;
}

function bookmarked(candidates: readonly Block[], clues: HeadingClues): Map<Block, Pick<Heading, "level" | "signal">> {
  const found = new Map<Block, Pick<Heading, "level" | "signal">>();
  if (clues.bookmarks.length === 0) return found;
  const byTitle = new Map<string, Block[]>();
  const longest = 8 + 1.5 * clues.bookmarks.reduce((most, { title }) => Math.max(most, title.length), 0);
  for (const block of candidates.filter(({ role }) => !role)) {
    // A title may stand apart at the start of its line, with a subtitle after it.
    const [{ words, look }] = block.lines;
    const gap = words.findIndex((word, at) => at > 0 && overlapX(words[at - 1], word) < -2 * look.size);
    const opening =
      gap > 0 && !isEntry(block.lines[0])
        ? words
            .slice(0, gap)
            .map((word) => word.text)
            .join("")
        : "";

    const titles = [block.text, block.text.replace(SECTION_NUMBER, ""), opening];
    for (const key of new Set(
      titles.filter((title, at) => title && title.length <= longest && titles.indexOf(title) === at).map(folded),
    ))
      if (key) byTitle.getOrInsert(key, []).push(block);
  }
  for (const { title, level } of clues.bookmarks) {
    const matches = byTitle.get(folded(title)) ?? byTitle.get(withoutNumber(title)) ?? [];
    const best = Math.max(...matches.map((block) => prominence(block, clues)));
    const chosen = matches.filter((block) => prominence(block, clues) === best);
    for (const block of chosen) {
      const ambiguous = chosen.length > 1 || (found.get(block)?.level ?? level) !== level;
      found.set(block, { level, signal: ambiguous ? "ambiguous" : "bookmark" });
    }
  }
  return found;
}

/** A line that ends in a page number, after leader dots or a wide space. */
function isEntry({ words, text, look }: Line): boolean {
  if (!/(?:\p{Nd}|\b[ivx]+)$/u.test(words[words.length - 1].text.slice(-8)) || !/\p{L}{2}/u.test(text)) return false;
  return (
    LEADER.test(text) ||
    (words.length > 1 && overlapX(words[words.length - 2], words[words.length - 1]) < -2 * look.size)
  );
}

/** The blocks that a table of contents takes up. Its entries look like headings, and only its title is one. */
function contentsOf(blocks: readonly Block[]): { title: number | undefined; first: number; last: number } | undefined {
  const counts = blocks.map((block) => (block.table || block.role ? 0 : block.lines.filter(isEntry).length));
  const [start, last] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  const entries = counts.reduce((sum, count) => sum + count, 0);
  if (entries < 5 || entries < 0.4 * blocks.slice(start, last + 1).reduce((sum, block) => sum + block.lines.length, 0))
    return undefined;
  const opens =
    start > 0 &&
    start <= 3 &&
    blocks[0].lines.length === 1 &&
    blocks[0].lines[0].words.length <= 4 &&
    blocks[0].kind === "paragraph";
  return { title: opens ? 0 : undefined, first: opens ? 1 : start, last };
}

export function markHeadings(blocks: readonly Block[], clues: HeadingClues): void {
  const isCandidate = (block: Block): boolean =>
    block.text.length <= LONGEST && block.lines.length <= 4 && !block.table && block.kind !== "caption";
  const marked = bookmarked(blocks.filter(isCandidate), clues);
  const contents = contentsOf(blocks);
  for (const [at, block] of blocks.entries()) {
    if (!isCandidate(block) || (contents && at >= contents.first && at <= contents.last)) continue;
    const tagged = clues.taggedLevel(block.lines[0]);
    let source = tagged ? { level: tagged, signal: "tag" as const } : marked.get(block);
    if (
      !source &&
      !block.role &&
      block.kind !== "formula_candidate" &&
      (at === contents?.title || looksLikeHeading(blocks, at, clues))
    ) {
      const number = SECTION_NUMBER.exec(block.text);
      source = { level: number?.[1]?.split(".").length ?? 1, signal: number ? "numbering" : "style" };
    }
    if (source)
      Object.assign(block, {
        kind: "heading",
        role: undefined,
        heading: { ...source, scale: block.lines[0].look.size / clues.body.size },
      });
  }
}
