// The blocks that a page's bookmarks name.
import { gapBetween } from "../page/lines.ts";
import { SECTION_NUMBER } from "../page/patterns.ts";
import type { Block, Heading } from "../page/types.ts";
import { isEntry } from "./contents.ts";
import type { Bookmark } from "./outline.ts";

function folded(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

function withoutNumber(text: string): string {
  return folded(text.replace(SECTION_NUMBER, ""));
}

/** `likeness` is how much a block is set like a heading, and chooses among blocks with the same text. */
export function bookmarked(
  candidates: readonly Block[],
  bookmarks: readonly Bookmark[],
  likeness: (block: Block) => number,
): Map<Block, Pick<Heading, "level" | "signal">> {
  const found = new Map<Block, Pick<Heading, "level" | "signal">>();
  if (bookmarks.length === 0) return found;
  const byTitle = new Map<string, Block[]>();
  const longest = 8 + 1.5 * bookmarks.reduce((most, { title }) => Math.max(most, title.length), 0);
  for (const block of candidates.filter(({ role }) => !role)) {
    // A title may stand apart at the start of its line, with a subtitle after it.
    const { words, look } = block.lines[0];
    const gap = words.findIndex((word, at) => at > 0 && gapBetween(words[at - 1], word) > 2 * look.size);
    if (gap < 0 && block.text.length > longest && !SECTION_NUMBER.test(block.text)) continue;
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
  for (const { title, level } of bookmarks) {
    const matches = byTitle.get(folded(title)) ?? byTitle.get(withoutNumber(title)) ?? [];
    const odds = matches.length > 1 ? matches.map(likeness) : [0];
    const chosen = matches.filter((_, at) => odds[at] === Math.max(...odds));
    for (const block of chosen) {
      const ambiguous = chosen.length > 1 || (found.get(block)?.level ?? level) !== level;
      found.set(block, { level, signal: ambiguous ? "ambiguous" : "bookmark" });
    }
  }
  return found;
}
