// The boxes of all the glyphs of a face: left, bottom, right and top of each in turn, and 0 for a blank glyph.
import { outlineBounds } from "../../base/geometry/outline.ts";
import type { Face } from "../../read/opentype/face.ts";

/** Units of a box in one em. */
export const BOX_UNITS = 4096;

const SAMPLE = 16;
/** Fonts with more glyphs are made by tools that get their boxes right, and take seconds to draw. */
const MOST_GLYPHS_DRAWN = 12_000;

function drawnBox(face: Face, glyph: number): number[] {
  const outline = face.outline(glyph);
  const { x0, y0, x1, y1 } = outlineBounds(outline);
  return outline.length > 0 ? [x0, y0, x1, y1].map((edge) => Math.round(edge * BOX_UNITS)) : [0, 0, 0, 0];
}

export function isTooLargeToDraw(face: Face): boolean {
  return face.glyphCount > MOST_GLYPHS_DRAWN;
}

/** The boxes around the ink. */
export function drawnBoxes(face: Face): Int16Array {
  const boxes = new Int16Array(4 * face.glyphCount);
  for (let glyph = 0; glyph < face.glyphCount; glyph++) boxes.set(drawnBox(face, glyph), 4 * glyph);
  return boxes;
}

/** The boxes that the font records are read many times faster, but some fonts have stale or loose ones. */
export function likelyBoxes(face: Face): Int16Array {
  const recorded = face.boxes(BOX_UNITS);
  let wrong = 0;
  for (let i = 0; i < SAMPLE; i++) {
    const glyph = Math.floor(((i + 0.5) * face.glyphCount) / SAMPLE);
    if (drawnBox(face, glyph).some((edge, side) => Math.abs(edge - recorded[4 * glyph + side]) > BOX_UNITS / 600))
      wrong++;
  }
  return wrong > SAMPLE / 4 && !isTooLargeToDraw(face) ? drawnBoxes(face) : recorded;
}
