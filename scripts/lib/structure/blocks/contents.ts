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

/** An entry of a table of contents or an index ends with its line, however full that is. */
export function endsEntry(line: Line): boolean {
  return /[.…] ?[.…] ?[.…]/.test(line.text) && isEntry(line);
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
  // The titles of its parts have no page number, and one may come before the first entry or after the last.
  const looks = new Set(
    blocks.slice(start, last).flatMap((block, at) => (counts[start + at] ? [] : block.lines[0].look)),
  );
  const isPart = (at: number): boolean => looks.has(blocks[at]?.lines[0].look);
  const isTitled = opens && !isPart(0);
  return {
    title: isTitled ? 0 : undefined,
    first: isTitled ? 1 : start - Number(isPart(start - 1)),
    last: last + Number(isPart(last + 1)),
  };
}
