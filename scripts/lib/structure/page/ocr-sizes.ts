// OCR guesses each line's size from the height of its ink, so lines in one type differ by a fifth.
import { median } from "../../base/statistics.ts";
import { commonest } from "./lines.ts";
import type { Line } from "./types.ts";
import type { Look, Word } from "./word.ts";

/** The mean width of a letter, which varies less than height does. */
export function letterWidth(words: readonly Pick<Word, "x0" | "x1" | "text">[]): number {
  const sum = (measure: (word: (typeof words)[number]) => number): number =>
    words.reduce((total, word) => total + measure(word), 0);
  return sum((word) => word.x1 - word.x0) / sum((word) => word.text.length);
}

/** A line is in the usual size unless its letters are both taller and wider, or both shorter and narrower. */
export function scaleOf(height: number, width: number): number {
  const [low, high] = [Math.min(height, width), Math.max(height, width)];
  return low > 1.17 ? low : high < 0.87 ? high : 1;
}

/** Gives the lines of a scan's own OCR layer one look for each size. Their words keep the fonts that the layer names. */
export function evenOut(lines: readonly Line[]): void {
  if (lines.length < 3) return;
  const widths = lines.map((line) => letterWidth(line.words));
  const [size, width] = [median(lines.map((line) => line.look.size)), median(widths)];
  const monospaced =
    commonest(
      lines,
      (line) => line.look.monospaced,
      () => 1,
    ) === true;
  const looks = new Map<number, Look>();
  for (const [at, line] of lines.entries()) {
    const own = Math.round(size * scaleOf(line.look.size / size, widths[at] / width));
    line.look = looks.getOrInsert(own, { font: -1, size: own, bold: false, italic: false, monospaced, colour: 0 });
  }
}
