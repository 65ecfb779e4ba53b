// The areas that paths fill, stroke and clip to (ISO 32000-2 §8.5), for telling which points they hold.
import { type Box, emptyBox, intersection } from "../../base/geometry/box.ts";
import type { Matrix } from "../../base/geometry/matrix.ts";
import type { Operands } from "./operands.ts";
import * as op from "./operators.ts";

/** In display space. */
export interface Shape {
  box: Box;
  /** Each subpath's x and y in turn. Undefined for a shape that is too intricate to follow, and lies somewhere in its box. */
  subpaths: number[][] | undefined;
  evenOdd: boolean;
  /** For a stroke, half its width. */
  radius?: number;
}

/** The intersection of a box with any shapes that are no upright rectangles. */
export interface Clip {
  box: Box;
  shapes: readonly Shape[];
}

/** A path with more points is a drawing. */
const MOST_POINTS = 400;
const MOST_CLIP_SHAPES = 8;

export function inBox({ x0, y0, x1, y1 }: Box, x: number, y: number): boolean {
  return x >= x0 && x <= x1 && y >= y0 && y <= y1;
}

/** §8.5.3.3 */
function windingNumber(subpaths: readonly number[][], x: number, y: number): number {
  let winding = 0;
  for (const points of subpaths) {
    for (let at = 0, from = points.length - 2; at < points.length; from = at, at += 2) {
      const [x0, y0, x1, y1] = [points[from], points[from + 1], points[at], points[at + 1]];
      if (y0 <= y !== y1 <= y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) winding += Math.sign(y1 - y0);
    }
  }
  return winding;
}

/** The caps are left out, since a butt cap ends the stroke where the path ends. */
function nearSegment(points: readonly number[], x: number, y: number, radius: number): boolean {
  for (let at = 2; at < points.length; at += 2) {
    const [dx, dy] = [points[at] - points[at - 2], points[at + 1] - points[at - 1]];
    const [px, py] = [x - points[at - 2], y - points[at - 1]];
    const [along, length] = [px * dx + py * dy, Math.hypot(dx, dy)];
    if (along >= 0 && along < length ** 2 && Math.abs(px * dy - py * dx) <= radius * length) return true;
  }
  return false;
}

/** Undefined where the shape is too intricate to tell. */
export function inShape({ box, subpaths, evenOdd, radius }: Shape, x: number, y: number): boolean | undefined {
  if (!inBox(box, x, y)) return false;
  if (!subpaths) return undefined;
  if (radius !== undefined) return subpaths.some((points) => nearSegment(points, x, y, radius));
  const winding = windingNumber(subpaths, x, y);
  return evenOdd ? winding % 2 !== 0 : winding !== 0;
}

/** Undefined where one of its shapes cannot tell, and no other rules the point out. */
export function inClip({ box, shapes }: Clip, x: number, y: number): boolean | undefined {
  if (!inBox(box, x, y)) return false;
  const answers = shapes.map((shape) => inShape(shape, x, y));
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

function isRectangle({ box, subpaths }: Shape): boolean {
  if (subpaths?.length !== 1 || subpaths[0].length > 10) return false;
  const [points] = subpaths;
  const corners = new Set<number>();
  for (let at = 0; at < points.length; at += 2) {
    const [x, y] = [[box.x0, box.x1].indexOf(points[at]), [box.y0, box.y1].indexOf(points[at + 1])];
    if (x < 0 || y < 0) return false;
    corners.add(2 * x + y);
  }
  return corners.size === 4;
}

/** §8.5.4 */
export function clipped({ box, shapes }: Clip, shape: Shape): Clip {
  const narrowed = intersection(box, shape.box);
  if (isRectangle(shape)) return { box: narrowed, shapes };
  return { box: narrowed, shapes: shapes.length < MOST_CLIP_SHAPES ? [...shapes, shape] : [unknownShape(narrowed)] };
}

export function unknownShape(box: Box): Shape {
  return { box, subpaths: undefined, evenOdd: false };
}

/** Builds the current path. It allocates nothing until a shape is asked for, since a map draws a million. */
export class PathBuilder {
  box = emptyBox();
  private readonly points = new Float64Array(2 * MOST_POINTS);
  private readonly starts: number[] = [];
  private count = 0;

  get isEmpty(): boolean {
    return this.count === 0;
  }

  /** False for an operator that builds no path. */
  run(operator: number, operands: Operands, ctm: Matrix): boolean {
    const [x, y] = [operands.number(0), operands.number(1)];
    if (operator === op.MOVE) this.moveTo(x, y, ctm);
    else if (operator === op.LINE) this.lineTo(x, y, ctm);
    else if (operator === op.RECTANGLE) this.rectangle(x, y, x + operands.number(2), y + operands.number(3), ctm);
    else if (op.CURVES.includes(operator)) {
      // The control points stand for the curve, which is near enough for a rounded box or a blot.
      for (let at = 0; at + 1 < operands.count; at += 2) this.lineTo(operands.number(at), operands.number(at + 1), ctm);
    } else return operator === op.CLOSE;
    return true;
  }

  rectangle(x0: number, y0: number, x1: number, y1: number, ctm: Matrix): void {
    this.moveTo(x0, y0, ctm);
    this.lineTo(x1, y0, ctm);
    this.lineTo(x1, y1, ctm);
    this.lineTo(x0, y1, ctm);
    this.lineTo(x0, y0, ctm);
  }

  shape(evenOdd: boolean, radius?: number): Shape {
    const { starts, count, points } = this;
    const reach = radius ?? 0;
    const box = { x0: this.box.x0 - reach, y0: this.box.y0 - reach, x1: this.box.x1 + reach, y1: this.box.y1 + reach };
    if (count > MOST_POINTS) return unknownShape(box);
    const subpaths = starts.map((start, at) => Array.from(points.subarray(2 * start, 2 * (starts[at + 1] ?? count))));
    return { box, subpaths: subpaths.filter((each) => each.length > 2), evenOdd, radius };
  }

  clear(): void {
    this.count = this.starts.length = 0;
    this.box.x0 = this.box.y0 = Infinity;
    this.box.x1 = this.box.y1 = -Infinity;
  }

  private moveTo(x: number, y: number, ctm: Matrix): void {
    if (this.count < MOST_POINTS) this.starts.push(this.count);
    this.lineTo(x, y, ctm);
  }

  private lineTo(u: number, v: number, ctm: Matrix): void {
    const { box, points } = this;
    const x = ctm[0] * u + ctm[2] * v + ctm[4];
    const y = ctm[1] * u + ctm[3] * v + ctm[5];
    if (this.count < MOST_POINTS) {
      points[2 * this.count] = x;
      points[2 * this.count + 1] = y;
    }
    this.count++;
    if (x < box.x0) box.x0 = x;
    if (x > box.x1) box.x1 = x;
    if (y < box.y0) box.y0 = y;
    if (y > box.y1) box.y1 = y;
  }
}
