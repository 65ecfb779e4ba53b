// Glyphs as grey pictures: black ink on white.
import { LimitError } from "../errors.ts";
import { type Box, emptyBox, grow } from "../geometry/box.ts";
import type { Outline } from "../geometry/outline.ts";
import { flatten, outlineBounds } from "../geometry/outline.ts";
import { fillPolygons } from "./fill.ts";

/** One byte a pixel, row after row from the top; 0 is black and 255 white. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** An outline with its origin at `x`, `y`, in ems, y up. */
export interface Placed {
  outline: Outline;
  x: number;
  y: number;
}

const MOST_PIXELS = 2 ** 26;
/** How far, in pixels, a polygon may stray from its curve. */
const TOLERANCE = 0.05;

/** The box around the ink of all the glyphs. */
export function placedBounds(glyphs: readonly Placed[]): Box {
  const all = emptyBox();
  for (const { outline, x, y } of glyphs) {
    const { x0, y0, x1, y1 } = outlineBounds(outline);
    grow(all, { x0: x0 + x, y0: y0 + y, x1: x1 + x, y1: y1 + y });
  }
  return all;
}

/** Draws what lies within `frame`, which is in ems and by default just holds the ink, with `margin` pixels around it. */
export function rasterise(
  glyphs: readonly Placed[],
  pixelsPerEm: number,
  margin = 1,
  frame: Box = placedBounds(glyphs),
): Bitmap {
  const extent = (ems: number): number => Math.max(1, (ems > 0 ? Math.ceil(ems * pixelsPerEm) : 0) + 2 * margin);
  const width = extent(frame.x1 - frame.x0);
  const height = extent(frame.y1 - frame.y0);
  if (width * height > MOST_PIXELS)
    throw new LimitError(`a picture of ${width} by ${height} pixels is too large to draw`);
  const ink = new Float32Array(width * height);
  for (const { outline, x, y } of glyphs) {
    const shiftX = margin + (x - frame.x0) * pixelsPerEm;
    const shiftY = margin + (frame.y1 - y) * pixelsPerEm;
    const polygons = flatten(outline, TOLERANCE / pixelsPerEm);
    fillPolygons({ width, height, ink }, polygons, [pixelsPerEm, -pixelsPerEm, shiftX, shiftY]);
  }
  const pixels = new Uint8Array(ink.length);
  for (let at = 0; at < ink.length; at++) pixels[at] = 255.5 - 255 * ink[at];
  return { width, height, pixels };
}
