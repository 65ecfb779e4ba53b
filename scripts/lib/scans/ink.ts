// Finds the lines of print in a picture without reading them: connected components, chained along a row.
import { area, type Box, grow, intersection } from "../base/geometry/box.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";
import { median, sum } from "../infer/look-alike/statistics.ts";

/** A row of marks of like height, in pixels of the levelled picture. */
export interface InkLine {
  box: Box;
  /** The usual height of its marks. */
  size: number;
  /** Its length in sizes, which is about its number of letters. */
  length: number;
}

export interface Print {
  /** The picture in black on white, turned so that its lines are level. They may be upside down. */
  bitmap: Bitmap;
  /** 90 if it had to be turned, as for lines that run down the page. */
  angle: 0 | 90;
  /** The longest first. */
  lines: InkLine[];
  /** The lengths of the lines together. */
  length: number;
  /** The same with the short rows that may be chance, or the labels of a chart. */
  looseLength: number;
}

/** The height of a letter, in inches. */
const SMALLEST = 0.035;
const LARGEST = 1.5;
/** A shorter row, in sizes, is as likely to be chance. */
const SHORTEST_LINE = 2.2;
/** The share of a picture's letter-sized marks that stand in lines: most in print, few in a photograph or an engraving. */
const IN_LINES = 0.45;
/** A line of this many sizes is print, whatever lies round it. */
const LONG_LINE = 20;

/** More of a picture is dark than print alone would make it. */
const DARK_GROUND = 0.2;

const heightOf = (box: Box): number => box.y1 - box.y0;
const widthOf = (box: Box): number => box.x1 - box.x0;
const transposed = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: y0, y0: x0, x1: y1, y1: x1 });

/** Otsu's threshold, which maximises the variance between the two classes, and the share of pixels at or below it. */
function thresholdOf({ pixels }: Bitmap): { threshold: number; dark: number } {
  const counts = new Array<number>(256).fill(0);
  for (let at = 0; at < pixels.length; at += 7) counts[pixels[at]]++;
  const [all, total] = [sum(counts), sum(counts.map((count, level) => count * level))];
  let best = { variance: 0, threshold: -1, dark: 0 };
  for (let level = 0, dark = 0, darkTotal = 0; level < 255; level++) {
    dark += counts[level];
    darkTotal += level * counts[level];
    const variance = (total * dark - darkTotal * all) ** 2 / (dark * (all - dark));
    if (variance > best.variance) best = { variance, threshold: level, dark: dark / all };
  }
  return best;
}

function inBlackAndWhite({ width, height, pixels }: Bitmap, isInk: (level: number) => boolean): Bitmap {
  const levels = Uint8Array.from({ length: 256 }, (_, level) => (isInk(level) ? 0 : 255));
  const result = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) result[at] = levels[pixels[at]];
  return { width, height, pixels: result };
}

/** The boxes of the 8-connected components of ink, by union-find over the runs of each row. */
function marksOf({ width, height, pixels }: Bitmap): Box[] {
  const boxes: Box[] = [];
  const parents: number[] = [];
  const rootOf = (label: number): number => {
    let at = label;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  let above: { x0: number; x1: number; label: number }[] = [];
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    const runs: typeof above = [];
    for (let x0 = row.indexOf(0), x1 = x0, first = 0; x0 >= 0; x0 = x1 = row.indexOf(0, x1)) {
      while (row[x1] === 0) x1++;
      while (above[first]?.x1 < x0) first++;
      const box = { x0, y0: y, x1, y1: y + 1 };
      const label = above[first]?.x0 <= x1 ? rootOf(above[first].label) : boxes.push(box) - 1;
      parents[label] = label;
      grow(boxes[label], box);
      for (let next = first + 1; above[next]?.x0 <= x1; next++) {
        const other = rootOf(above[next].label);
        parents[other] = label;
        grow(boxes[label], boxes[other]);
      }
      runs.push({ x0, x1, label });
    }
    above = runs;
  }
  return boxes.filter((_, label) => parents[label] === label);
}

function continuesRow(last: Box, mark: Box): boolean {
  const [low, high] = [Math.min(heightOf(last), heightOf(mark)), Math.max(heightOf(last), heightOf(mark))];
  const shared = Math.min(last.y1, mark.y1) - Math.max(last.y0, mark.y0);
  return shared > 0.6 * low && high < 2.6 * low && mark.x0 - last.x1 < 1.1 * high;
}

/** The level lines among the marks. */
function linesOf(all: readonly Box[], dpi: number): Pick<Print, "lines" | "length" | "looseLength"> {
  const marks = all
    .filter((box) => heightOf(box) >= SMALLEST * dpi && heightOf(box) <= LARGEST * dpi)
    .filter((box) => widthOf(box) < 20 * heightOf(box))
    .sort((a, b) => a.x0 - b.x0);
  const rows: { last: Box; marks: Box[] }[] = [];
  let open: typeof rows = [];
  for (const [index, mark] of marks.entries()) {
    if (index % 64 === 0) open = open.filter(({ last }) => mark.x0 - last.x1 < 3 * heightOf(last));
    let row = open.find(({ last }) => continuesRow(last, mark));
    if (!row) {
      row = { last: mark, marks: [] };
      rows.push(row);
      open.push(row);
    }
    row.marks.push(mark);
    if (mark.x1 > row.last.x1) row.last = mark;
  }
  let inLines = 0;
  const lines = rows.flatMap((row) => {
    const box = row.marks.reduce(grow, { ...row.last });
    const size = median(row.marks.map(heightOf), row.marks.map(widthOf));
    const length = widthOf(box) / size;
    // A line of a scan may slope a little.
    if (row.marks.length < 2 || length < SHORTEST_LINE || heightOf(box) > 2.6 * size + 0.05 * widthOf(box)) return [];
    inLines += row.marks.length;
    return { box, size, length };
  });
  const shortest = inLines < IN_LINES * marks.length ? LONG_LINE : 0;
  const kept = lines.filter(({ length }) => length >= shortest).sort((a, b) => b.length - a.length);
  const [length, looseLength] = [kept, lines].map((each) => sum(each.map((line) => line.length)));
  return { lines: kept, length, looseLength };
}

/** The picture turned a quarter anticlockwise, which levels a line that runs down it. */
function turned({ width, height, pixels }: Bitmap): Bitmap {
  const result = new Uint8Array(pixels.length);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) result[(width - 1 - x) * height + y] = pixels[y * width + x];
  return { width: height, height: width, pixels: result };
}

function printOf(bitmap: Bitmap, dpi: number, known: readonly Box[]): Print {
  const marks = marksOf(bitmap).filter((mark) => known.every((box) => area(intersection(box, mark)) < area(mark) / 3));
  const upright = marks
    .map(transposed)
    .map((box) => ({ ...box, y0: bitmap.width - box.y1, y1: bitmap.width - box.y0 }));
  const [level, down] = [marks, upright].map((each) => linesOf(each, dpi));
  // Letters also fall into columns by chance, most of all Chinese ones.
  return down.length > 1.3 * level.length
    ? { bitmap: turned(bitmap), angle: 90, ...down }
    : { bitmap, angle: 0, ...level };
}

/** The print in a picture, but for what lies in the boxes of `known` text. It may be light on dark. */
export function findPrint(picture: Bitmap, dpi: number, known: readonly Box[] = []): Print {
  const { threshold, dark } = thresholdOf(picture);
  const plain = printOf(
    inBlackAndWhite(picture, (level) => level <= threshold),
    dpi,
    known,
  );
  if (dark < DARK_GROUND) return plain;
  const reversed = printOf(
    inBlackAndWhite(picture, (level) => level > threshold),
    dpi,
    known,
  );
  return reversed.length > plain.length ? reversed : plain;
}

/** The longest lines, until they hold about so many letters. */
export function longestLines({ lines }: Print, letters: number): InkLine[] {
  let length = 0;
  return lines.filter((line) => {
    length += line.length;
    return length - line.length < letters;
  });
}

/** A part of a picture; what lies beyond the picture is white. */
export function cut({ width, height, pixels }: Bitmap, box: Box): Bitmap {
  const [x0, y0, x1, y1] = [box.x0, box.y0, box.x1, box.y1].map(Math.round);
  const part = { width: x1 - x0, height: y1 - y0, pixels: new Uint8Array((x1 - x0) * (y1 - y0)).fill(255) };
  const [left, right] = [Math.max(0, x0), Math.min(width, x1)];
  for (let y = Math.max(0, y0); y < Math.min(height, y1); y++)
    part.pixels.set(pixels.subarray(y * width + left, y * width + right), (y - y0) * part.width + left - x0);
  return part;
}

/** A line by itself, with room for the signs above and below it. */
export function pictureOf({ bitmap }: Print, { box, size }: InkLine): Bitmap {
  const margin = 0.4 * size;
  return cut(bitmap, { x0: box.x0 - margin, y0: box.y0 - margin, x1: box.x1 + margin, y1: box.y1 + margin });
}
