// What can be seen in a picture without reading it.
import { type Box, meets } from "../base/geometry/box.ts";
import type { Bitmap } from "../base/raster/bitmap.ts";

const PAPER = 190;
const RULE_INK = 170;
// In inches.
const RULE_LENGTH = 0.45;
const RULE_THICKNESS = 0.04;

/** Print is mostly paper. A photograph has none. */
export function hasPaper({ pixels }: Bitmap): boolean {
  let paper = 0;
  for (let at = 0; at < pixels.length; at++) if (pixels[at] >= PAPER) paper++;
  return paper > 0.6 * pixels.length;
}

/** Long strokes, with x along them and y across. `along` and `across` are steps in `pixels`. */
function strokes(pixels: Uint8Array, length: number, lanes: number, along: number, across: number, dpi: number): Box[] {
  const least = Math.ceil(RULE_LENGTH * dpi);
  const found: Box[] = [];
  let open: Box[] = [];
  for (let y = 0; y < lanes; y++) {
    const isInk = (x: number): boolean => x >= 0 && x < length && pixels[y * across + x * along] < RULE_INK;
    // A run that is long enough cannot lie between two of these steps.
    for (let x = least - 1; x < length; x += least) {
      if (!isInk(x)) continue;
      let start = x;
      while (isInk(start - 1)) start--;
      while (isInk(x)) x++;
      if (x - start < least) continue;
      const above = open.find((box) => box.x0 < x && start < box.x1);
      if (above) Object.assign(above, { x0: Math.min(above.x0, start), x1: Math.max(above.x1, x), y1: y + 1 });
      else open.push(found[found.push({ x0: start, y0: y, x1: x, y1: y + 1 }) - 1]);
    }
    open = open.filter((box) => box.y1 > y);
  }
  return found;
}

const isThin = (box: Box, dpi: number): boolean => box.y1 - box.y0 <= RULE_THICKNESS * dpi;

/** There is a dark area, on which light letters may stand. */
export function hasDarkGround({ width, height, pixels }: Bitmap, dpi: number): boolean {
  return strokes(pixels, width, height, 1, width, dpi).some((box) => !isThin(box, dpi));
}

/**
 * Finds the rules of tables, in pixels, and paints them out, since OCR reads them as letters.
 * A level stroke counts only if an upright one meets it or it is very long: Devanagari hangs from one.
 */
export function liftRules({ width, height, pixels }: Bitmap, dpi: number): Box[] {
  const upright = strokes(pixels, height, width, width, 1, dpi)
    .filter((box) => isThin(box, dpi))
    .map(({ x0, y0, x1, y1 }) => ({
      x0: y0,
      y0: x0,
      x1: y1,
      y1: x1,
    }));
  const level = strokes(pixels, width, height, 1, width, dpi).filter(
    (box) => isThin(box, dpi) && (box.x1 - box.x0 > 0.6 * width || upright.some((other) => meets(box, other))),
  );
  const rules = [...level, ...upright.filter((box) => level.some((other) => meets(box, other)))];
  for (const { x0, y0, x1, y1 } of rules) {
    for (let y = Math.max(0, y0 - 2); y < Math.min(height, y1 + 2); y++)
      pixels.fill(255, y * width + Math.max(0, x0 - 2), y * width + Math.min(width, x1 + 2));
  }
  return rules;
}
