// Finds the glyphs of a PDF's font among those of one face, by outline.

import { type Box, union } from "../../base/geometry/box.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import { outlineBounds, shapeHash, transformOutline } from "../../base/geometry/outline.ts";
import { memoize, once } from "../../base/memo.ts";
import { rasterise } from "../../base/raster/bitmap.ts";
import type { Face } from "../../read/opentype/face.ts";
import type { SurveyGlyph } from "../../read/survey/types.ts";
import { BOX_UNITS, drawnBoxes, isTooLargeToDraw } from "./boxes.ts";

/** From a glyph of the survey to the glyphs of a face that it may be. Several have one outline. */
export type GlyphMatches = Map<number, number[]>;

/** A glyph of the survey that has ink. */
export interface Inked {
  id: number;
  glyph: SurveyGlyph;
  outline: Outline;
  box: Box;
}

/** How far, in ems, rounding and the conversion of curves move an edge. */
const NEAR = 0.004;
/** How far the edges of two drawings of one letter may lie apart. */
const SIMILAR = 0.05;
const COARSE_PIXELS_PER_EM = 8;
const LOOSE = 0.1;
const GIVE_UP_AFTER = 16;
const PIXELS_PER_EM = 64;
/** Out of 255: no edge is more than about a two-hundredth of an em away. */
const MOST_PIXEL_DIFFERENCE = 100;
const MOST_PIXELS_ACROSS = 400;

function boxDistance(a: Box, b: Box): number {
  return Math.max(Math.abs(a.x0 - b.x0), Math.abs(a.y0 - b.y0), Math.abs(a.x1 - b.x1), Math.abs(a.y1 - b.y1));
}

function glyphsNear(box: Box, boxes: Int16Array): number[] {
  const [x0, y0, x1, y1] = [box.x0, box.y0, box.x1, box.y1].map((edge) => edge * BOX_UNITS);
  const slack = NEAR * BOX_UNITS;
  const found: number[] = [];
  for (let at = 0; at < boxes.length; at += 4) {
    if (Math.abs(boxes[at + 2] - x1) > slack || Math.abs(boxes[at] - x0) > slack) continue;
    if (Math.abs(boxes[at + 3] - y1) <= slack && Math.abs(boxes[at + 1] - y0) <= slack) found.push(at / 4);
  }
  return found;
}

function pictures(a: Outline, b: Outline, frame: Box, pixelsPerEm: number): Uint8Array[] {
  const scale = Math.min(pixelsPerEm, MOST_PIXELS_ACROSS / Math.max(frame.x1 - frame.x0, frame.y1 - frame.y0));
  return [a, b].map((outline) => rasterise([{ outline, x: 0, y: 0 }], scale, 1, frame).pixels);
}

/** Where the recorded box is that of the control points, an edge or two lie outside the ink. */
function glyphsAround(box: Box, boxes: Int16Array): number[] {
  const edges = [box.x0, box.y0, box.x1, box.y1];
  const found: number[] = [];
  for (let at = 0; at < boxes.length; at += 4) {
    let misfit = 0;
    for (let side = 0; side < 4 && misfit <= 2; side++) {
      const beyond = (boxes[at + side] / BOX_UNITS - edges[side]) * (side < 2 ? -1 : 1);
      if (Math.abs(beyond) > NEAR) misfit += beyond > 0 && beyond < LOOSE ? 1 : 3;
    }
    if (misfit <= 2) found.push(at / 4);
  }
  return found;
}

/** Pictures are compared, not points, since overlaps may be removed and contours start elsewhere or run the other way. */
function inkDifference(a: Outline, b: Outline, frame: Box): number {
  const [one, other] = pictures(a, b, frame, PIXELS_PER_EM);
  let sum = 0;
  let outliers = 0;
  for (let at = 0; at < one.length; at++) {
    const difference = Math.abs(one[at] - other[at]);
    sum += difference;
    if (difference > MOST_PIXEL_DIFFERENCE) outliers++;
  }
  // Where contours cross, a pixel or two are filled differently.
  return outliers > 2 ? Infinity : sum / one.length;
}

/** The glyph's number in the original, if the producer kept it. Chromium names its Type 3 glyphs by it. */
function keptIndex({ glyphIndex, glyphName, code }: SurveyGlyph): number[] {
  return [glyphIndex ?? Number.parseInt(/^g([\dA-F]+)$/.exec(glyphName ?? "")?.[1] ?? "", 16), code];
}

export class Matcher {
  readonly face: Face;
  private readonly boxes: Int16Array;
  private readonly outline = memoize((glyph: number) => this.face.outline(glyph));
  private readonly trueBoxes = once(() => drawnBoxes(this.face));
  private readonly shape = memoize((glyph: number) => shapeHash(this.outline(glyph)));
  private readonly bounds = memoize((glyph: number) => outlineBounds(this.outline(glyph)));

  constructor(face: Face, boxes: Int16Array) {
    this.face = face;
    this.boxes = boxes;
  }

  /** `exact` counts the glyphs that are the same point for point. */
  match(glyphs: readonly Inked[], scale: number): { matches: GlyphMatches; exact: number } {
    const matches: GlyphMatches = new Map();
    let exact = 0;
    const look = ({ id, glyph, outline, box }: Inked, find: (frame: Box) => number[]): void => {
      const scaled = scale === 1 ? outline : transformOutline(outline, [scale, 0, 0, scale, 0, 0]);
      const frame = scale === 1 ? box : outlineBounds(scaled);
      const near = find(frame);
      const same = near.filter((each) => this.shape(each) === glyph.shape);
      if (same.length > 0) exact++;
      const found = same.length > 0 ? same : this.alike(scaled, frame, near);
      if (found.length > 0) matches.set(id, found);
    };
    // Boxes that agree by chance are found out early.
    for (const [tried, glyph] of glyphs.entries())
      if (tried < GIVE_UP_AFTER || matches.size > 0) look(glyph, (frame) => glyphsNear(frame, this.boxes));
    if (matches.size > glyphs.length / 2) {
      const again = (frame: Box): number[] =>
        isTooLargeToDraw(this.face) ? glyphsAround(frame, this.boxes) : glyphsNear(frame, this.trueBoxes());
      for (const glyph of glyphs) if (!matches.has(glyph.id)) look(glyph, again);
    }
    this.tellTwinsApart(glyphs, matches, scale);
    if (exact < glyphs.length) for (const glyph of glyphs) this.admitClaimed(glyph, matches, scale);
    return { matches, exact };
  }

  /** In a relative of the font, or another version, a letter may have the very outline that its look-alike has here. */
  private admitClaimed({ id, glyph, outline }: Inked, matches: GlyphMatches, scale: number): void {
    const text = glyph.claims[0]?.text ?? "";
    const claimed = text.length === 1 ? this.face.glyphOf(text.charCodeAt(0)) : undefined;
    const found = matches.get(id);
    if (claimed === undefined || !found || found.includes(claimed)) return;
    const scaled = transformOutline(outline, [scale, 0, 0, scale, 0, 0]);
    const boxes = [outlineBounds(scaled), this.bounds(claimed)];
    if (boxDistance(boxes[0], boxes[1]) > SIMILAR) return;
    const [one, other] = pictures(scaled, this.outline(claimed), union(boxes), COARSE_PIXELS_PER_EM);
    if (one.every((pixel, at) => Math.abs(pixel - other[at]) <= MOST_PIXEL_DIFFERENCE)) found.push(claimed);
  }

  private alike(outline: Outline, box: Box, candidates: number[]): number[] {
    const close = candidates.filter((glyph) => boxDistance(box, this.bounds(glyph)) <= NEAR);
    const differences = close.map((glyph) =>
      inkDifference(outline, this.outline(glyph), union([box, this.bounds(glyph)])),
    );
    const least = Math.min(...differences);
    return close.filter((_, i) => least < Infinity && differences[i] <= 1.2 * least + 0.05);
  }

  /** Of glyphs with one outline, keeps the one with the PDF's glyph number if numbers were kept, or those with its width. */
  private tellTwinsApart(glyphs: readonly Inked[], matches: GlyphMatches, scale: number): void {
    const matched = glyphs.filter(({ id }) => matches.has(id));
    const keeps = ({ id, glyph }: Inked, way: number): boolean => !!matches.get(id)?.includes(keptIndex(glyph)[way]);
    const way = [0, 1].find(
      (each) => matched.filter((glyph) => keeps(glyph, each)).length > Math.max(2, 0.9 * matched.length),
    );
    for (const each of matched) {
      const twins = matches.get(each.id) ?? [];
      if (twins.length === 1) continue;
      const asWide = twins.filter((glyph) => Math.abs(this.face.advance(glyph) - each.glyph.width * scale) < 0.002);
      if (way !== undefined && keeps(each, way)) matches.set(each.id, [keptIndex(each.glyph)[way]]);
      else if (asWide.length > 0) matches.set(each.id, asWide);
    }
  }
}
