// A table of contents, whose entries look like headings.
import { gapBetween } from "../page/lines.ts";
import { LEADER } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";

/** A line that ends in a page number, after leader dots or a wide space. */
export function isEntry({ words, text, look }: Line): boolean {
  if (!/(?:\p{Nd}|\b[ivx]+)$/u.test(words[words.length - 1].text.slice(-8)) || !/\p{L}{2}/u.test(text)) return false;
  return (
    LEADER.test(text) ||
    (words.length > 1 && gapBetween(words[words.length - 2], words[words.length - 1]) > 2 * look.size)
  );
}

/** The blocks that a table of contents takes up. Only its title is a heading. */
export function contentsOf(
  blocks: readonly Block[],
): { title: number | undefined; first: number; last: number } | undefined {
  const counts = blocks.map((block) => (block.table || block.role === "code" ? 0 : block.lines.filter(isEntry).length));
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
