// List items, and how deep each lies.
import type { FramedPage } from "../page/framed-page.ts";
import { BULLET, ENUMERATOR } from "../page/patterns.ts";
import type { Block, Line } from "../page/types.ts";
import { startOf } from "./margins.ts";

export function hasBullet(line: Line): boolean {
  return line.bulleted || BULLET.test(line.text);
}

export function isListItem(line: Line): boolean {
  return (
    line.bulleted ||
    (line.words.length > 1 && line.words[0].text.length < 8 && ENUMERATOR.test(line.text)) ||
    hasBullet(line)
  );
}

/** Browsers draw a bullet as a small disc or square, not as a glyph. */
export function markDrawnBullets(lines: readonly Line[], framed: FramedPage): void {
  const dots = framed.content.drawings
    .filter(({ box: { x0, y0, x1, y1 } }) => x1 - x0 > 1.5 && x1 - x0 < 10 && Math.abs(x1 - x0 - (y1 - y0)) < 0.7)
    .map(({ box }) => framed.toFrame(box));
  // So many are the points of a chart.
  if (dots.length === 0 || dots.length > 2 * lines.length) return;
  for (const line of lines) {
    const em = line.look.size;
    line.bulleted = dots.some(({ x0, y0, x1, y1 }) => {
      const gap = line.leftward ? x0 - line.x1 : line.x0 - x1;
      return x1 - x0 < 0.5 * em && gap > 0.2 * em && gap < 1.6 * em && y0 > line.y0 && y1 < line.baseline + 0.05 * em;
    });
  }
}

/** The series that an item's marker belongs to. `(i)` is a letter only after `(h)`. */
function seriesOf({ words: [{ text }], bulleted }: Line, before: string | undefined): string {
  if (bulleted || !ENUMERATOR.test(`${text} `)) return "•";
  const name = text.replace(/[().[\]]/g, "");
  const followsLetter = before?.replace(/[().[\]]/g, "") === String.fromCharCode(name.charCodeAt(0) - 1);
  const isRoman = /^[ivx]+$/i.test(name) && !(name.length === 1 && followsLetter);
  const kind = /^\p{Nd}/u.test(name) ? "1" : isRoman ? "i" : "a";
  return text.replace(name, /\p{Lu}/u.test(name) ? kind.toUpperCase() : kind);
}

/** An item lies within the last one that starts further out, or that starts as far out with a marker of another series. */
export function nestLists(blocks: readonly Block[]): void {
  let open: { start: number; series: string; marker: string; bottom: number }[] = [];
  for (const block of blocks) {
    if (block.role === "aside" || block.kind === "footer" || (open.length === 0 && block.kind !== "list_item"))
      continue;
    const [line] = block.lines;
    const [start, slack] = [startOf(line, line.leftward), 0.8 * line.look.size];
    if (block.kind !== "list_item") {
      open = block.heading ? [] : open.filter((item) => item.start < start - slack);
      continue;
    }
    const last = open.at(-1);
    const series = seriesOf(line, last?.marker);
    // In the next column every start has moved.
    if (last && line.y0 < last.bottom - slack) {
      const shift = start - (open.findLast((item) => item.series === series) ?? last).start;
      for (const item of open) item.start += shift;
    }
    open = open.filter((item) => item.start < start + slack);
    const sibling = open.findIndex((item) => item.start > start - slack && (item.series === series || series === "•"));
    if (sibling >= 0) open.length = sibling;
    block.depth = open.length;
    open.push({ start, series, marker: line.words[0].text, bottom: block.lines[block.lines.length - 1].y1 });
  }
}
