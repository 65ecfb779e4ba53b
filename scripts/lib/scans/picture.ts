// What can be seen in a picture without reading it.
import type { Box } from "../base/geometry/box.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";

const PAPER = 190;
const RULE_INK = 170;
// In inches.
const RULE_LENGTH = 0.45;
const RULE_THICKNESS = 0.04;

/** One for each of the fewest words that are kept from a picture: in some scripts a word is one mark. */
const LEAST_MARKS = 6;

/** Counts the level runs of ink with none above them. Every letter has one or more; a solid shape has few. */
function countMarks({ width, height, pixels }: Bitmap): number {
  let marks = 0;
  for (let row = 1; row < height && marks < LEAST_MARKS; row++) {
    for (let at = row * width, end = at + width; at < end; at++) {
      if (pixels[at] >= PAPER) continue;
      let hangs = pixels[at - width - 1] < PAPER;
      for (; at < end && pixels[at] < PAPER; at++) hangs ||= pixels[at - width] < PAPER;
      if (!hangs && pixels[at - width] >= PAPER) marks++;
    }
  }
  return marks;
}

/** Print is mostly paper, with many small marks. A photograph has no paper, and an emblem few marks. */
export function looksPrinted(bitmap: Bitmap): boolean {
  const { pixels } = bitmap;
  let paper = 0;
  for (let at = 0; at < pixels.length; at++) if (pixels[at] >= PAPER) paper++;
  return paper > 0.6 * pixels.length && paper < 0.995 * pixels.length && countMarks(bitmap) >= LEAST_MARKS;
}

/** Long thin strokes, with x along them and y across. `along` and `across` are steps in `pixels`. */
function strokes(pixels: Uint8Array, length: number, lanes: number, along: number, across: number, dpi: number): Box[] {
  const found: Box[] = [];
  let open: Box[] = [];
  for (let y = 0; y < lanes; y++) {
    for (let x = 0, start = 0; x <= length; x++) {
      if (x < length && pixels[y * across + x * along] < RULE_INK) continue;
      if (x - start >= RULE_LENGTH * dpi) {
        const above = open.find((box) => box.x0 < x && start < box.x1);
        if (above) Object.assign(above, { x0: Math.min(above.x0, start), x1: Math.max(above.x1, x), y1: y + 1 });
        else open.push(found[found.push({ x0: start, y0: y, x1: x, y1: y + 1 }) - 1]);
      }
      start = x + 1;
    }
    open = open.filter((box) => box.y1 > y);
  }
  return found.filter((box) => box.y1 - box.y0 <= RULE_THICKNESS * dpi);
}

/**
 * Finds the rules of tables, in pixels, and paints them out, since OCR reads them as letters.
 * A level stroke counts only if an upright one meets it or it is very long: Devanagari hangs from one.
 */
export function liftRules({ width, height, pixels }: Bitmap, dpi: number): Box[] {
  const upright = strokes(pixels, height, width, width, 1, dpi).map(({ x0, y0, x1, y1 }) => ({
    x0: y0,
    y0: x0,
    x1: y1,
    y1: x1,
  }));
  const meets = (a: Box, b: Box): boolean => a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
  const level = strokes(pixels, width, height, 1, width, dpi).filter(
    (box) => box.x1 - box.x0 > 0.6 * width || upright.some((other) => meets(box, other)),
  );
  const rules = [...level, ...upright.filter((box) => level.some((other) => meets(box, other)))];
  for (const { x0, y0, x1, y1 } of rules) {
    for (let y = Math.max(0, y0 - 2); y < Math.min(height, y1 + 2); y++)
      pixels.fill(255, y * width + Math.max(0, x0 - 2), y * width + Math.min(width, x1 + 2));
  }
  return rules;
}
