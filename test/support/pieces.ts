// Turns a typeset document's fonts into fonts of pieces, for which nobody has a table.
import {
  flatten,
  OutlineBuilder,
  outlineBounds,
  shapeHash,
  transformOutline,
} from "../../scripts/lib/base/geometry/outline.ts";
import type { Survey } from "../../scripts/lib/read/survey/types.ts";

/** What lies on one side of a line across `axis`, 0 for x and 1 for y (Sutherland and Hodgman's clipping). */
function clipped(outline: Float32Array, axis: number, at: number, side: number): Float32Array {
  const builder = new OutlineBuilder();
  for (const flat of flatten(outline)) {
    const points = Array.from({ length: flat.length / 2 }, (_, index) => flat.slice(2 * index, 2 * index + 2));
    const kept = points.flatMap((point, index) => {
      const next = points[(index + 1) % points.length];
      const [here, there] = [point, next].map((each) => side * (each[axis] - at));
      const crossing = point.map((value, own) => value + ((next[own] - value) * here) / (here - there));
      return [...(here >= 0 ? [point] : []), ...(here * there < 0 ? [crossing] : [])];
    });
    for (const [index, [x, y]] of kept.entries()) builder[index === 0 ? "moveTo" : "lineTo"](x, y);
  }
  return builder.finish(1);
}

/** Cuts every second letter in two: in turn into a left and a right part, and into a body and a top that takes no room. */
export function cutIntoPieces(survey: Survey): Survey {
  const glyphs = [...survey.glyphs];
  const fonts = survey.fonts.map((font) => ({ ...font, glyphs: [...font.glyphs] }));
  const seconds = new Map<number, number>();
  for (const [id, glyph] of survey.glyphs.entries()) {
    if (id % 2 === 1 || glyph.blank || glyph.width < 0.4) continue;
    const { x0, y0, x1, y1 } = outlineBounds(glyph.outline);
    const [axis, at] = id % 4 === 0 ? [0, x0 + 0.6 * (x1 - x0)] : [1, y0 + 0.7 * (y1 - y0)];
    const [first, second] = [-1, 1].map((side) => clipped(glyph.outline, axis, at, side));
    const width = axis === 0 ? at : glyph.width;
    const piece = (outline: Float32Array) => ({ ...glyph, outline, shape: shapeHash(outline), claims: [] });
    const moved = transformOutline(second, [1, 0, 0, 1, -width, 0]);
    glyphs[id] = { ...piece(first), width };
    seconds.set(id, glyphs.push({ ...piece(moved), width: glyph.width - width, code: 0x8000 + id }) - 1);
    fonts[glyph.font].glyphs.push(glyphs.length - 1);
  }
  const words = survey.words.map((word) => {
    const placed = word.glyphs.flatMap((id, at) => {
      const [x, y] = word.offsets.slice(2 * at);
      return [[id, x, y], ...(seconds.has(id) ? [[seconds.get(id), x + glyphs[id].width, y]] : [])];
    });
    return {
      ...word,
      glyphs: placed.map(([id]) => id),
      offsets: placed.flatMap(([, x, y]) => [x, y]),
      joiners: undefined,
      doubts: undefined,
    };
  });
  return { ...survey, fonts, glyphs, words };
}
