// A ligature's ink in two parts: the body, which the pen draws in one stroke, and the dots and signs around it.
import { flatten, type Outline, polygonBounds } from "../../base/geometry/outline.ts";
import { remember } from "../../base/memo.ts";
import type { Placed } from "../../base/raster/bitmap.ts";
import type { Picture } from "../look-alike/features.ts";

/** Lengths are in ems. */
export interface Speck {
  x: number;
  y: number;
  area: number;
  width: number;
  height: number;
}

export interface Ink {
  body: Picture;
  specks: Speck[];
}

/** In ems: no dot or sign is larger, and a glyph that advances less is drawn on its neighbour. */
const LARGEST_SPECK = 0.45;
const NO_ADVANCE = 0.02;
/** In square ems. */
const THIN_STROKE = 0.07;
/** Pieces whose ink comes this near are joined. */
const TOUCHING = 0.012;

function signedArea(points: readonly number[]): number {
  let area = 0;
  for (let at = 0, from = points.length - 2; at < points.length; from = at, at += 2)
    area += points[from] * points[at + 1] - points[at] * points[from + 1];
  return area / 2;
}

/** The distance from a point to a polygon, which is 0 inside it. */
function distanceTo(points: readonly number[], x: number, y: number): number {
  let [least, isInside] = [Infinity, false];
  for (let at = 0, from = points.length - 2; at < points.length; from = at, at += 2) {
    const [dx, dy, px, py] = [
      points[at] - points[from],
      points[at + 1] - points[from + 1],
      x - points[from],
      y - points[from + 1],
    ];
    const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, (px - along * dx) ** 2 + (py - along * dy) ** 2);
    if (py < 0 !== py < dy && px < (py * dx) / dy) isInside = !isInside;
  }
  return isInside ? 0 : Math.sqrt(least);
}

function comesNear(one: readonly number[], other: readonly number[], reach: number): boolean {
  const { x0, y0, x1, y1 } = polygonBounds([other as number[]]);
  for (let at = 0; at < one.length; at += 2) {
    const [x, y] = [one[at], one[at + 1]];
    const isInBox = x > x0 - reach && x < x1 + reach && y > y0 - reach && y < y1 + reach;
    if (isInBox && distanceTo(other, x, y) <= reach) return true;
  }
  return false;
}

export function touch(one: Picture, other: Picture): boolean {
  return one.flat().some((a) => other.flat().some((b) => comesNear(a, b, TOUCHING) || comesNear(b, a, TOUCHING)));
}

function speckOf(points: number[]): Speck {
  const { x0, y0, x1, y1 } = polygonBounds([points]);
  return { x: (x0 + x1) / 2, y: (y0 + y1) / 2, area: Math.abs(signedArea(points)), width: x1 - x0, height: y1 - y0 };
}

/** A madda and the second bar of gaf are longer than other signs, but have little ink. */
function isSmall(points: number[]): boolean {
  const { width, height, area } = speckOf(points);
  return Math.max(width, height) < LARGEST_SPECK || (width > height && area < THIN_STROKE);
}

/** A glyph's contours: its largest, with whatever is large or touches that, and the specks that stand free. */
const partsOf = remember((outline: Outline) => {
  const contours = flatten(outline, 0.004).sort((a, b) => Math.abs(signedArea(b)) - Math.abs(signedArea(a)));
  const [main = []] = contours;
  const isOuter = (points: number[]): boolean => signedArea(points) * signedArea(main) > 0;
  const isFree = (points: number[]): boolean => isSmall(points) && !comesNear(points, main, 0);
  const free = contours.slice(1).filter(isFree);
  return {
    body: contours.filter((points) => !free.includes(points)),
    specks: free.filter(isOuter).map(speckOf),
    asMark: isSmall(main) ? contours.filter(isOuter).map(speckOf) : undefined,
  };
});

export function inkOf({ outline, x, y }: Placed, advance: number): Ink {
  const { body, specks, asMark } = partsOf(outline);
  const moved = (speck: Speck): Speck => ({ ...speck, x: speck.x + x, y: speck.y + y });
  if (advance < NO_ADVANCE && asMark) return { body: [], specks: asMark.map(moved) };
  return {
    body: [body.map((points) => points.map((value, at) => value + (at % 2 ? y : x)))],
    specks: specks.map(moved),
  };
}

export function joinInk(parts: readonly Ink[]): Ink {
  return { body: parts.flatMap(({ body }) => body), specks: parts.flatMap(({ specks }) => specks) };
}

/** From -1 for a speck straight under the nearest ink of the body to 1 for one straight over it. */
export function sideOf({ x, y }: Speck, body: Picture): number {
  let [least, side] = [Infinity, 0];
  for (const points of body.flat()) {
    for (let at = 0; at < points.length; at += 2) {
      // A dot belongs to what is over or under it more than to a stem beside it.
      const distance = Math.hypot(2 * (x - points[at]), y - points[at + 1]);
      if (distance < least) [least, side] = [distance, (y - points[at + 1]) / (distance || 1)];
    }
  }
  return side;
}
