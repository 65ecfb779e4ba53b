// Footnotes and margin notes, which are read apart from the running text.
import { union } from "../../base/geometry/box.ts";
import { lineOf, overlapX } from "../page/lines.ts";
import { FOOTNOTE_MARK } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import type { Word } from "../page/word.ts";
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
    const isMarked = FOOTNOTE_MARK.test(block.text) && /\p{L}{2}/u.test(block.text);
    const above = low[at - 1];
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

/** A note that is set close to the text shares its printed lines. Small words outside the text's margins go last, in lines of their own. */
export function withMarginsApart(lines: readonly Line[], bodySize: number): Line[] {
  let [x0, x1, count] = [Infinity, -Infinity, 0];
  const isSmall = (word: Word): boolean => word.look.size < 0.93 * bodySize;
  for (const { words, turned } of lines) {
    const [first, last] = [words.find((word) => !isSmall(word)), words.findLast((word) => !isSmall(word))];
    if (!first || !last || turned) continue;
    [x0, x1] = [Math.min(x0, first.x0, last.x0), Math.max(x1, first.x1, last.x1)];
    count++;
  }
  const sides = [(word: Word) => word.x1 < x0, (word: Word) => word.x0 > x1].filter((isOutside) => {
    const shared = lines.filter(
      (line) => (line.x0 < x0 || line.x1 > x1) && line.words.some(isOutside) && !line.words.every(isSmall),
    );
    return (
      count > 5 && shared.some((line) => line.words.some((word) => isOutside(word) && /\p{L}{3}/u.test(word.text)))
    );
  });
  if (sides.length === 0) return lines.slice();
  const isNote = (word: Word, line: Line): boolean =>
    !line.turned &&
    (!line.words.every(isSmall) || line.x1 < x0 || line.x0 > x1) &&
    sides.some((isOutside) => isOutside(word));
  const part = (keep: (word: Word, line: Line) => boolean): Line[] =>
    lines.flatMap((line) => {
      const words = line.words.filter((word) => keep(word, line));
      return words.length === line.words.length ? line : words.length > 0 ? lineOf(words) : [];
    });
  return [
    ...part((word, line) => !isNote(word, line)),
    ...sides.flatMap((isOutside) => part((word, line) => isNote(word, line) && isOutside(word))),
  ];
}

/** Narrow blocks beside the running text each go before the block that they stand by. Those in small type are asides. */
export function placeMarginNotes(blocks: readonly Block[], { body }: PageStyle): Block[] {
  const prose = blocks.filter(
    (block) => isText(block) && !block.role && Math.abs(block.lines[0].look.size - body.size) < 0.06 * body.size,
  );
  const long = prose.flatMap((block) => block.lines).filter((line) => line.x1 - line.x0 > 18 * body.size);
  if (long.length < 4) return blocks.slice();
  const area = union(long);
  const isOutside = (block: Block): boolean => overlapX(block, area) < 0 && !block.lines[0].turned;
  const notes = new Set(blocks.filter((block) => isOutside(block) && isText(block) && block.role !== "footnote"));
  const margin = (side: (block: Block) => boolean): Block[] => {
    const own = blocks.filter((block) => isOutside(block) && side(block));
    const { x0, x1 } = union(own);
    const isColumn =
      x1 - x0 > 0.5 * (area.x1 - area.x0) ||
      (x1 - x0 > 8 * body.size && own.some((block) => block.lines[0].look === body));
    return isColumn ? [] : own.filter((block) => notes.has(block));
  };
  const moved = [...margin((block) => block.x0 < area.x0), ...margin((block) => block.x0 > area.x0)];
  const flow = blocks.filter((block) => !moved.includes(block));
  const before = Map.groupBy(moved, (note) => flow.find((block) => block.y1 > note.lines[0].y0 + 0.5 * body.size));
  for (const note of moved) {
    const { look } = note.lines[0];
    if (look.size < 0.97 * body.size || (look.size < 1.1 * body.size && !look.bold))
      Object.assign(note, { kind: "paragraph", role: "aside" });
  }
  return [...flow.flatMap((block) => [...(before.get(block) ?? []), block]), ...(before.get(undefined) ?? [])];
}
