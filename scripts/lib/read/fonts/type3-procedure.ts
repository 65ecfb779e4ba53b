// What a Type 3 glyph procedure paints (ISO 32000-2 §8.5 and §9.6.4). Colour and clipping are ignored.

import { LimitError } from "../../base/errors.ts";
import { IDENTITY, type Matrix, multiply, transformPoint } from "../../base/geometry/matrix.ts";
import type { Outline } from "../../base/geometry/outline.ts";
import { flatten, OutlineBuilder } from "../../base/geometry/outline.ts";
import { readInlineImage } from "../pdf/inline-image.ts";
import { END, KEYWORD, Lexer, NAME, NUMBER } from "../pdf/lexer.ts";
import type { PdfDict, PdfStream } from "../pdf/objects.ts";

export interface Ink {
  paths: Outline;
  /** Each with the matrix from its unit square. */
  masks: { image: PdfStream; matrix: Matrix }[];
  /** It also paints what has no outline: text, a shading or a picture. */
  other: boolean;
}

const MOST_BYTES_RUN = 2 ** 22;
const MOST_FORMS_DEEP = 8;
const MOST_CONTOURS_COMPARED = 200;

function contains(polygon: number[], x: number, y: number): boolean {
  let inside = false;
  for (let at = 0, before = polygon.length - 2; at < polygon.length; before = at, at += 2) {
    const [x0, y0, x1, y1] = [polygon[before], polygon[before + 1], polygon[at], polygon[at + 1]];
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) inside = !inside;
  }
  return inside;
}

function turnsLeft(polygon: number[]): boolean {
  let area = 0;
  for (let at = 0, before = polygon.length - 2; at < polygon.length; before = at, at += 2) {
    area += polygon[before] * polygon[at + 1] - polygon[at] * polygon[before + 1];
  }
  return area > 0;
}

/** An outline is filled by winding, so each hole of an even-odd fill must turn against the contour around it. */
function fromEvenOdd(path: Outline): Outline {
  const polygons = flatten(path);
  if (polygons.length > MOST_CONTOURS_COMPARED) return path;
  const agrees = polygons.map((polygon) => {
    const around = polygons.filter((other) => other !== polygon && contains(other, polygon[0], polygon[1]));
    return turnsLeft(polygon) === (around.length % 2 === 0);
  });
  if (new Set(agrees).size <= 1) return path;
  const builder = new OutlineBuilder();
  for (const [i, polygon] of polygons.entries()) {
    for (let step = 0; step < polygon.length; step += 2) {
      const at = agrees[i] ? step : polygon.length - 2 - step;
      builder[step ? "lineTo" : "moveTo"](polygon[at], polygon[at + 1]);
    }
  }
  return builder.finish();
}

class Painter {
  readonly filled = new OutlineBuilder();
  readonly masks: Ink["masks"] = [];
  other = false;
  private path = new OutlineBuilder();
  /** The subpaths that `h` or `re` closed, by their first point. Only strokes tell open from closed. */
  private readonly closed = new Set<string>();
  private first = [0, 0];
  private budget = MOST_BYTES_RUN;

  run(stream: PdfStream, inherited: PdfDict | undefined, matrix: Matrix, depth: number): void {
    const lexer = new Lexer(stream.decode());
    const resources = stream.dict("Resources") ?? inherited;
    this.budget -= lexer.bytes.length + 100;
    if (this.budget < 0 || depth > MOST_FORMS_DEEP) throw new LimitError("it is too long, or draws itself");
    let state = { matrix, lineWidth: 1 };
    const saved: (typeof state)[] = [];
    let name = "";
    let numbers: number[] = [];
    for (let token = lexer.next(); token !== END; token = lexer.next()) {
      if (token === NUMBER) numbers.push(lexer.number);
      else if (token === NAME) name = lexer.word();
      if (token !== KEYWORD) continue;
      const operator = lexer.word();
      if (operator === "q") saved.push(state);
      else if (operator === "Q") state = saved.pop() ?? state;
      else if (operator === "w") state = { ...state, lineWidth: numbers[0] ?? 1 };
      else if (operator === "cm" && numbers.length === 6) {
        state = { ...state, matrix: multiply(numbers as unknown as Matrix, state.matrix) };
      } else if (operator === "BI") this.paintImage(readInlineImage(lexer), state.matrix);
      else if (operator === "Do") this.paintObject(resources, name, state.matrix, depth);
      else if (/^(T[jJ]|['"]|sh)$/.test(operator)) this.other = true;
      else if (/^([fFBb]\*?|[Ssn])$/.test(operator)) this.paint(operator, state.lineWidth, state.matrix);
      else this.construct(operator, numbers, state.matrix);
      numbers = [];
    }
  }

  private paintObject(resources: PdfDict | undefined, name: string, matrix: Matrix, depth: number): void {
    const object = resources?.dict("XObject")?.stream(name);
    if (!object) this.other = true;
    else if (object.name("Subtype") !== "Form") this.paintImage(object, matrix);
    else {
      const own = (object.numbers("Matrix", 6) as Matrix | undefined) ?? IDENTITY;
      this.run(object, resources, multiply(own, matrix), depth + 1);
    }
  }

  private paintImage(image: PdfStream, matrix: Matrix): void {
    if (image.get("ImageMask") === true) this.masks.push({ image, matrix });
    else this.other = true;
  }

  private construct(operator: string, numbers: number[], matrix: Matrix): void {
    if (operator === "re" && numbers.length === 4) {
      const [x, y, width, height] = numbers;
      this.construct("m", [x, y], matrix);
      for (const corner of [
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
      ])
        this.construct("l", corner, matrix);
      this.closePath();
      return;
    }
    const { path } = this;
    const p: number[] = [];
    for (let at = 0; at + 1 < numbers.length; at += 2) p.push(...transformPoint(matrix, numbers[at], numbers[at + 1]));
    if (operator === "h") this.closePath();
    else if (operator === "m" && p.length === 2) {
      path.moveTo(p[0], p[1]);
      this.first = p;
    } else if (operator === "l" && p.length === 2) path.lineTo(p[0], p[1]);
    else if (operator === "c" && p.length === 6) path.cubicTo(p[0], p[1], p[2], p[3], p[4], p[5]);
    else if (operator === "v" && p.length === 4) path.cubicTo(path.x, path.y, p[0], p[1], p[2], p[3]);
    else if (operator === "y" && p.length === 4) path.cubicTo(p[0], p[1], p[2], p[3], p[2], p[3]);
  }

  private closePath(): void {
    this.closed.add(String(this.first.map(Math.fround)));
    this.path.moveTo(this.first[0], this.first[1]);
  }

  /** A stroke around a fill only emboldens it, so the fill stands for both. */
  private paint(operator: string, lineWidth: number, [a, b, c, d]: Matrix): void {
    if (operator === "s") this.closePath();
    const path = this.path.finish();
    if (operator.endsWith("*")) this.filled.append(fromEvenOdd(path));
    else if (/[Ss]/.test(operator))
      this.stroke(path, Math.max(lineWidth * Math.sqrt(Math.abs(a * d - b * c)), 0.01) / 2);
    else if (operator !== "n") this.filled.append(path);
    this.path = new OutlineBuilder();
    this.closed.clear();
  }

  /** Each segment becomes a bar with square ends. */
  private stroke(path: Outline, half: number): void {
    for (const points of flatten(path)) {
      if (this.closed.has(String(points.slice(0, 2)))) points.push(points[0], points[1]);
      for (let at = 2; at < points.length; at += 2) {
        const [x0, y0, x1, y1] = points.slice(at - 2, at + 2);
        const scale = half / (Math.hypot(x1 - x0, y1 - y0) || 1);
        const [dx, dy] = [(x1 - x0) * scale, (y1 - y0) * scale];
        this.filled.moveTo(x0 - dx + dy, y0 - dy - dx);
        this.filled.lineTo(x1 + dx + dy, y1 + dy - dx);
        this.filled.lineTo(x1 + dx - dy, y1 + dy + dx);
        this.filled.lineTo(x0 - dx - dy, y0 - dy + dx);
      }
    }
  }
}

export function runGlyphProcedure(procedure: PdfStream, resources: PdfDict | undefined, matrix: Matrix): Ink {
  const painter = new Painter();
  painter.run(procedure, resources, matrix, 0);
  return { paths: painter.filled.finish(), masks: painter.masks, other: painter.other };
}
