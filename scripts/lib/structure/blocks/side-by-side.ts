// Short texts that stand side by side, such as the labels of a form or a chart, share printed lines.
import { isDisplay, lastWord, lineOf, overlapX } from "../page/lines.ts";
import { drawnAt, lastDrawn, piecesOf, wrapsTo } from "../page/pieces.ts";
import type { Line } from "../page/types.ts";

/**
 * A text that wraps is drawn to its end before the one beside it begins. Where lines were drawn interleaved in that way,
 * they are cut at their wide gaps and put in the order of drawing.
 */
export function unwoven(lines: readonly Line[]): Line[] {
  const result: Line[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    let reach = lastDrawn(lines[start]);
    for (; end < lines.length; end++) {
      const line = lines[end];
      const gap = line.y0 - lines[end - 1].y1;
      if (drawnAt(line) >= reach || drawnAt(line) < 0 || line.turned || Math.abs(gap) > line.look.size) break;
      reach = Math.max(reach, lastDrawn(line));
    }
    if (end === start + 1) {
      result.push(lines[start]);
      continue;
    }
    const own = lines.slice(start, end);
    const pieces = own.flatMap(piecesOf).sort((a, b) => drawnAt(a) - drawnAt(b));
    const wraps = pieces.filter((piece, at) => wrapsTo(piece, pieces[at + 1])).length;
    for (const line of pieces.length > own.length && wraps >= own.length - 1 ? pieces : own) result.push(line);
  }
  return result;
}

/** A mark that is raised far has a printed line to itself. It goes back into the line that it touches. */
export function withRaisedMarks(lines: readonly Line[]): Line[] {
  const result = lines.slice();
  for (let at = 0; at + 1 < result.length; at++) {
    const mark = result[at];
    const line = result[at + 1];
    const em = line.look.size;
    const isRaised =
      mark.text.length <= 4 &&
      mark.look.size < 0.85 * em &&
      mark.baseline > line.y0 - 0.1 * em &&
      mark.baseline < line.baseline;
    if (
      !isRaised ||
      isDisplay(mark) ||
      isDisplay(line) ||
      mark.turned ||
      overlapX(mark, line) < -em ||
      line.words.some((word) => overlapX(word, mark) > 0.2 * em)
    )
      continue;
    const leftward = line.words[0].x0 > lastWord(line).x0;
    const place = line.words.filter((word) => word.x0 < mark.x0 !== leftward).length;
    result.splice(at, 2, lineOf(line.words.toSpliced(place, 0, ...mark.words)));
  }
  return result;
}
