// Where each line stands between the margins of its column.
import { hasRightToLeft } from "../../unicode/bidi.ts";
import { UNSPACED } from "../../unicode/characters.ts";
import { overlapX } from "../page/lines.ts";
import type { Line } from "../page/types.ts";

/** Lines on either side that show the margins. */
const REACH = 5;

/** Measured from where lines start, which is the right in right-to-left text. */
export function startOf(line: Line, leftward: boolean): number {
  return leftward ? -line.x1 : line.x0;
}

export function endOf(line: Line, leftward: boolean): number {
  return leftward ? -line.x0 : line.x1;
}

export function isBelow(above: Line, line: Line): boolean {
  return line.baseline - above.baseline > 0.5 * Math.min(above.look.size, line.look.size) && overlapX(above, line) > 0;
}

/** The room in ems that the start of a line would have needed at the end of the line before. */
export function firstWordWidth({ words, look }: Line): number {
  const first = words[0];
  const width = (first.x1 - first.x0) / look.size;
  return (width > 3 && UNSPACED.test(first.text) ? 3 : width) + 0.3;
}

/** Sets each line's `inset` and `slack`. The lines are in reading order. */
export function measureMargins(lines: readonly Line[]): void {
  const columns: number[] = [];
  for (let at = 0; at < lines.length; at++)
    columns.push(at > 0 && lines[at].baseline > lines[at - 1].baseline ? columns[at - 1] : at);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    let { x0, x1 } = line;
    for (let near = Math.max(0, at - REACH); near <= at + REACH && near < lines.length; near++) {
      const other = lines[near];
      // A title or a caption may span several columns.
      if (columns[near] !== columns[at] || other.look.size > 1.15 * line.look.size) continue;
      if (Math.min(other.x1, line.x1) <= Math.max(other.x0, line.x0)) continue;
      if (other.x0 < x0) x0 = other.x0;
      if (other.x1 > x1) x1 = other.x1;
    }
    const left = (line.x0 - x0) / line.look.size;
    const right = (x1 - line.x1) / line.look.size;
    line.leftward = hasRightToLeft(line.words[0].text) || hasRightToLeft(line.words[line.words.length - 1].text);
    line.inset = line.leftward ? right : left;
    line.slack = line.leftward ? left : right;
  }
}
