// Footnotes, which are read apart from the running text.
import { joinLines } from "../page/joints.ts";
import { blockOf, overlapX } from "../page/lines.ts";
import { FOOTNOTE_MARK } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import type { PageStyle } from "./kinds.ts";

function isText({ kind, role, lines }: Block): boolean {
  return (kind === "paragraph" || kind === "list_item") && role !== "code" && !lines[0].turned;
}

/** The short rule that sets footnotes off starts at their margin, just above them, and stands alone. */
function isUnderSeparator({ x0, x1, y0, lines }: Block, { rules, box }: PageStyle): boolean {
  const em = lines[0].look.size;
  return rules.some(
    ({ at, from, to }) =>
      at < y0 &&
      at > y0 - 1.8 * em &&
      Math.min(Math.abs(from - x0), Math.abs(to - x1)) < 2.5 * em &&
      to - from > 3 * em &&
      to - from < 0.3 * (box.x1 - box.x0) &&
      rules.every((other) => other.at === at || Math.abs(other.from - from) + Math.abs(other.to - to) > em),
  );
}

/** Small print under a short rule or with a mark, low on the page, with none of the running text below it. */
export function markFootnotes(blocks: readonly Block[], style: PageStyle): void {
  const { box, body } = style;
  const isSmall = (block: Block): boolean => block.lines[0].look.size < 0.94 * body.size;
  const low = blocks.filter((block) => block.y1 > 0.6 * box.y0 + 0.4 * box.y1);
  const running = low.filter((block) => !isSmall(block) && block.lines[0].words.length > 3);
  for (const [at, block] of low.entries()) {
    if (!isText(block) && !(block.role === "code" && low[at - 1]?.role === "footnote")) continue;
    const above = low[at - 1];
    if (!isSmall(block) && above?.role !== "footnote" && !isUnderSeparator(block, style)) continue;
    const isMarked = FOOTNOTE_MARK.test(block.text.trimStart()) && /\p{L}{2}/u.test(block.text);
    const follows =
      above?.role === "footnote" &&
      Math.abs(above.lines[0].look.size - block.lines[0].look.size) < 0.1 * body.size &&
      Math.abs(block.y0 - above.y1) < body.size;
    const isLowest = !running.some((other) => other.y0 > block.y0 && overlapX(block, other) > 0);
    const opens = isSmall(block)
      ? isLowest && (isMarked || isUnderSeparator(block, style))
      : isMarked && block.y0 > 0.3 * box.y0 + 0.7 * box.y1 && isUnderSeparator(block, style);
    if ((follows && (isLowest || isMarked)) || opens) Object.assign(block, { kind: "paragraph", role: "footnote" });
  }
}

/** A block with no mark belongs to the footnote before it. */
export function joinFootnotes(blocks: readonly Block[], { vocabulary }: PageStyle): Block[] {
  const notes: Line[][] = [];
  for (const { role, text, lines } of blocks) {
    if (role !== "footnote") continue;
    if (notes.length === 0 || FOOTNOTE_MARK.test(text.trimStart())) notes.push(lines.slice());
    else notes[notes.length - 1].push(...lines);
  }
  return notes.map((lines) => {
    joinLines(lines, vocabulary);
    return blockOf("paragraph", lines, "footnote");
  });
}
