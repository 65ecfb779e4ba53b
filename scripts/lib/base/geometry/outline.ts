import { type Box, emptyBox } from "./box.ts";
import type { Matrix } from "./matrix.ts";

/**
 * A glyph's filled shape (non-zero winding) in ems, y up, the origin at the pen.
 * Each verb is followed by its coordinates. A blank glyph has length 0.
 */
export type Outline = Float32Array;

// A verb is followed by its points. Every contour starts with MOVE, and closes itself.
export const MOVE = 0;
export const LINE = 1;
export const QUAD = 2;
export const CUBIC = 3;

export const BLANK: Outline = new Float32Array(0);

/** How many coordinates follow a verb. */
export function operandCount(verb: number): number {
  return verb === MOVE ? 2 : verb * 2;
}

/** Collects a path. It leaves out what draws nothing, so that one shape has one outline whoever wrote it. */
export class OutlineBuilder {
  private readonly data: number[] = [];
  /** Where the open contour's MOVE is, and the last verb. */
  private start = -1;
  private last = -1;
  /** The current point. */
  x = 0;
  y = 0;

  moveTo(x: number, y: number): void {
    this.close();
    this.x = x;
    this.y = y;
  }

  lineTo(x: number, y: number): void {
    if (x === this.x && y === this.y) return;
    this.open();
    this.data.push(LINE, x, y);
    this.x = x;
    this.y = y;
  }

  quadTo(x1: number, y1: number, x: number, y: number): void {
    this.open();
    this.data.push(QUAD, x1, y1, x, y);
    this.x = x;
    this.y = y;
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    this.open();
    this.data.push(CUBIC, x1, y1, x2, y2, x, y);
    this.x = x;
    this.y = y;
  }

  rectangle(x0: number, y0: number, x1: number, y1: number): void {
    this.moveTo(x0, y0);
    this.lineTo(x1, y0);
    this.lineTo(x1, y1);
    this.lineTo(x0, y1);
    this.close();
  }

  /** Adds the contours of a finished outline. */
  append(outline: Outline): void {
    this.close();
    for (const value of outline) this.data.push(value);
  }

  /** Ends the contour. The current point stays where it is. */
  close(): void {
    const { data, start, last } = this;
    if (start < 0) return;
    if (data[last] === LINE && data[start + 1] === this.x && data[start + 2] === this.y) data.length = last;
    this.start = -1;
  }

  /** The outline so far, with every coordinate multiplied by `scale`. */
  finish(scale = 1): Outline {
    this.close();
    const { data } = this;
    const outline = new Float32Array(data.length);
    for (let at = 0; at < data.length; ) {
      outline[at] = data[at];
      for (const end = at + 1 + operandCount(data[at++]); at < end; at++) outline[at] = data[at] * scale;
    }
    return outline;
  }

  private open(): void {
    if (this.start < 0) {
      this.start = this.data.length;
      this.data.push(MOVE, this.x, this.y);
    }
    this.last = this.data.length;
  }
}

export function transformOutline(outline: Outline, [a, b, c, d, e, f]: Matrix): Outline {
  const result = outline.slice();
  for (let at = 0; at < outline.length; ) {
    for (const end = at + 1 + operandCount(outline[at++]); at < end; at += 2) {
      result[at] = outline[at] * a + outline[at + 1] * c + e;
      result[at + 1] = outline[at] * b + outline[at + 1] * d + f;
    }
  }
  return result;
}

/** The contours as polygons, x and y in turn, none further than `tolerance` from its curve. */
export function flatten(outline: Outline, tolerance = 0.002): number[][] {
  const polygons: number[][] = [];
  let points: number[] = [];
  for (let at = 0; at < outline.length; ) {
    const verb = outline[at];
    const end = at + 1 + operandCount(verb);
    const x = outline[end - 2];
    const y = outline[end - 1];
    if (verb === MOVE) {
      points = [];
      polygons.push(points);
    } else if (verb !== LINE) {
      const x0 = outline[at - 2];
      const y0 = outline[at - 1];
      // A quadratic curve is the cubic whose handles reach two thirds of the way to its one control point.
      const reach = verb === QUAD ? 2 / 3 : 1;
      const x1 = x0 + (outline[at + 1] - x0) * reach;
      const y1 = y0 + (outline[at + 2] - y0) * reach;
      const x2 = x + (outline[end - 4] - x) * reach;
      const y2 = y + (outline[end - 3] - y) * reach;
      const bend = Math.max(
        Math.abs(x0 - 2 * x1 + x2) + Math.abs(y0 - 2 * y1 + y2),
        Math.abs(x1 - 2 * x2 + x) + Math.abs(y1 - 2 * y2 + y),
      );
      const steps = Math.min(64, Math.ceil(Math.sqrt((0.75 * bend) / tolerance)));
      for (let step = 1; step < steps; step++) {
        const t = step / steps;
        const u = 1 - t;
        points.push(
          u * u * (u * x0 + 3 * t * x1) + t * t * (3 * u * x2 + t * x),
          u * u * (u * y0 + 3 * t * y1) + t * t * (3 * u * y2 + t * y),
        );
      }
    }
    points.push(x, y);
    at = end;
  }
  return polygons;
}

export function polygonBounds(polygons: readonly number[][]): Box {
  const box = emptyBox();
  for (const points of polygons) {
    for (let at = 0; at < points.length; at += 2) {
      box.x0 = Math.min(box.x0, points[at]);
      box.x1 = Math.max(box.x1, points[at]);
      box.y0 = Math.min(box.y0, points[at + 1]);
      box.y1 = Math.max(box.y1, points[at + 1]);
    }
  }
  return box;
}

/** The box around the ink, not around the control points. That of a blank glyph is `emptyBox()`. */
export function outlineBounds(outline: Outline): Box {
  return polygonBounds(flatten(outline, 0.001));
}

export function inkBox(outline: Outline | undefined): Box | undefined {
  return outline?.length ? outlineBounds(outline) : undefined;
}

/** A positive safe integer that is equal for equal outlines; 0 for a blank glyph. */
export function shapeHash(outline: Outline): number {
  if (outline.length === 0) return 0;
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let at = 0; at < outline.length; at++) {
    // Neither 1000 nor 2048 units to the em put a coordinate near a tie on this grid.
    const value = Math.round(outline[at] * 4096);
    low = Math.imul(low ^ value, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + value, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}

/** SVG path data in thousandths of an em, or in units of 1/`scale`, with y down as SVG has it. */
export function toSvgPath(outline: Outline, scale = 1000): string {
  let path = "";
  for (let at = 0; at < outline.length; ) {
    const verb = outline[at++];
    const numbers: number[] = [];
    for (const end = at + operandCount(verb); at < end; at += 2) {
      numbers.push(Math.round(outline[at] * scale * 10) / 10, Math.round(-outline[at + 1] * scale * 10) / 10);
    }
    path += `${verb === MOVE && path ? "Z" : ""}${"MLQC"[verb]}${numbers.join(" ")}`;
  }
  return path && `${path}Z`;
}
