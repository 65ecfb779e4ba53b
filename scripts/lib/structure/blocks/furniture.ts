// Running heads and feet.
import type { Box } from "../../base/geometry/box.ts";
import { median, overlapX } from "../page/lines.ts";
import { CAPTION, SENTENCE_END } from "../page/patterns.ts";
import type { Line } from "../page/types.ts";
import { isAll } from "./paragraphs.ts";
import { recurs } from "./running-heads.ts";
import { EDGE_ROWS, type Surroundings } from "./surroundings.ts";

/** The share of the page's height, at each end, in which they lie. */
const MARGIN = 0.18;
const FOLIO =
  /^(?:(?:page|p\.) ?)?[-–—([| ]*(?:(?:[A-Z]-)?\p{Nd}{1,4}|(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3}))(?: ?(?:of|\/) ?\p{Nd}+)?[-–—)\]| ]*$/iu;

/** A page number alone, or at one end of its line and far from the rest. */
function hasFolio({ text, words, look }: Line, top: boolean): boolean {
  if (FOLIO.test(text)) return true;
  if (words.length < 2 || words.length > 16 || SENTENCE_END.test(text)) return false;
  return [words.slice(0, 2), words.slice(-2).reverse()].some(([end, next]) => {
    const gap = Math.max(next.x0 - end.x1, end.x0 - next.x1);
    return FOLIO.test(end.text) && (gap > (top ? 2 : 4) * look.size || next.text === "|");
  });
}

/** A running head has three parts at most. The head of a long table recurs too. */
function isTableRow({ words, look }: Line): boolean {
  return words.filter((word, at) => at > 0 && overlapX(words[at - 1], word) < -1.5 * look.size).length > 2;
}

export interface FurnitureClues extends Surroundings {
  page: number;
  box: Box;
  isArtifact(line: Line): boolean;
}

/** The lines at one end of the page, up to the last white space before which all rows are furniture. */
function findAt(top: boolean, lines: readonly Line[], clues: FurnitureClues, pitch: number): Line[] {
  const { box, page, edges, bodySize } = clues;
  const depth = (line: Line): number => (top ? line.baseline - box.y0 : box.y1 - line.baseline);
  const margin = MARGIN * (box.y1 - box.y0);
  const sorted = lines.filter((line) => !line.turned && depth(line) < 1.5 * margin).sort((a, b) => depth(a) - depth(b));
  let taken = 0;
  for (let start = 0, rows = 0; start < sorted.length && rows < EDGE_ROWS; rows++) {
    const first = sorted[start];
    if (depth(first) > margin) break;
    let end = start + 1;
    while (end < sorted.length && depth(sorted[end]) - depth(first) < 0.5 * first.look.size) end++;
    const isFurniture = (line: Line): boolean => {
      if (clues.isArtifact(line)) return true;
      // Headings such as "Article 7" may open page after page too, but they lie within the type area.
      const largest =
        depth(line) < 0.45 * margin || FOLIO.test(line.text)
          ? 2
          : isAll(line, "bold") && !hasFolio(line, top)
            ? 0
            : 1.05;
      if (line.look.size > largest * bodySize || isTableRow(line) || CAPTION.test(line.text)) return false;
      const row = { page, baseline: line.baseline, words: line.words.map((word) => word.text) };
      return recurs(row, line.look.size, edges) || (rows === 0 && hasFolio(line, top));
    };
    if (!sorted.slice(start, end).some(isFurniture)) break;
    const gap = end < sorted.length ? depth(sorted[end]) - depth(first) : Infinity;
    if (gap > Math.max(1.7 * Math.min(first.look.size, bodySize), FOLIO.test(first.text) ? 0 : 1.15 * pitch))
      taken = end;
    start = end;
  }
  return sorted.slice(0, taken);
}

export function findFurniture(lines: readonly Line[], clues: FurnitureClues): { heads: Line[]; feet: Line[] } {
  // Where all lines are far apart, as the rows of a table are, white space sets none of them off.
  const steps = lines.slice(1, 12).map((line, at) => Math.abs(line.baseline - lines[at].baseline));
  const pitch = Math.min(median(steps) ?? 0, 2.6 * clues.bodySize);
  const [heads, feet] = [true, false].map((top) => new Set(findAt(top, lines, clues, pitch)));
  return { heads: lines.filter((line) => heads.has(line)), feet: lines.filter((line) => feet.has(line)) };
}
