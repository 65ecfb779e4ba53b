import { type Outline, outlineBounds } from "../base/geometry/outline.ts";
import { type Bitmap, rasterise } from "../base/raster/bitmap.ts";

const PIXELS_PER_EM = 48;
const SHEET_WIDTH = 1536;
const MARGIN = 4;
const GUIDE_GREY = 190;
/** No glyph's cell reaches further from its origin, in ems. */
const REACH = 6;

/** Where a glyph lies on its sheet, in pixels from the top left. */
export interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The pen's place before the glyph, and the baseline, within the cell. */
  origin: number;
  baseline: number;
  advance: number;
}

/** One glyph with grey guides for its baseline, origin and advance, by which a bare mark is recognised. */
function drawCell(outline: Outline, advance: number): { bitmap: Bitmap; cell: Omit<Cell, "x" | "y"> } {
  const ink = outlineBounds(outline);
  const within = (ems: number): number => Math.max(-REACH, Math.min(REACH, ems));
  const frame = {
    x0: within(Math.min(ink.x0, 0)),
    y0: within(Math.min(ink.y0, -0.4)),
    x1: within(Math.max(ink.x1, advance, 0)),
    y1: within(Math.max(ink.y1, 1)),
  };
  const bitmap = rasterise([{ outline, x: 0, y: 0 }], PIXELS_PER_EM, MARGIN, frame);
  const { width, height, pixels } = bitmap;
  const origin = MARGIN + Math.round(-frame.x0 * PIXELS_PER_EM);
  const baseline = MARGIN + Math.round(frame.y1 * PIXELS_PER_EM);
  const step = Math.round(within(Math.max(0, advance)) * PIXELS_PER_EM);
  const guide = (x: number, y: number): void => {
    pixels[y * width + x] = Math.min(pixels[y * width + x], GUIDE_GREY);
  };
  for (let x = 0; x < width; x++) guide(x, baseline);
  for (let y = 0; y < height; y += 2) for (const x of [origin, origin + step]) guide(x, y);
  return { bitmap, cell: { width, height, origin, baseline, advance: step } };
}

/** Draws glyphs row after row on one sheet. */
export function drawSheet(glyphs: readonly { outline: Outline; width: number }[]): { sheet: Bitmap; cells: Cell[] } {
  const drawn = glyphs.map(({ outline, width }) => drawCell(outline, width));
  let x = 0;
  let y = 0;
  let height = 1;
  const cells = drawn.map(({ cell }): Cell => {
    if (x + cell.width > SHEET_WIDTH) [x, y] = [0, height];
    x += cell.width;
    height = Math.max(height, y + cell.height);
    return { x: x - cell.width, y, ...cell };
  });
  const pixels = new Uint8Array(SHEET_WIDTH * height).fill(255);
  for (const [index, { bitmap }] of drawn.entries()) {
    for (let row = 0; row < bitmap.height; row++) {
      const strip = bitmap.pixels.subarray(row * bitmap.width, (row + 1) * bitmap.width);
      pixels.set(strip, (cells[index].y + row) * SHEET_WIDTH + cells[index].x);
    }
  }
  return { sheet: { width: SHEET_WIDTH, height, pixels }, cells };
}
