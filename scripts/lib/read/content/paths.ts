import { emptyBox, grow } from "../../base/geometry/box.ts";
import { transformPoint } from "../../base/geometry/matrix.ts";
import type { GraphicsState } from "./graphics-state.ts";
import type { Operands } from "./operands.ts";
import * as op from "./operators.ts";
import type { Drawing } from "./types.ts";

/** An edge that strays less than this many points from level or upright counts as a rule. */
const SLANT = 0.5;

/** Drawings only hint at tables and figures. A page with more edges is a map or a plot, and the rest add nothing. */
const MOST_EDGES = 400_000;

type Point = [number, number];

function newDrawing(): Drawing {
  return { box: emptyBox(), filled: false, stroked: false, irregular: false, curved: false, colour: 0, edges: [] };
}

/** Turns the path operators (ISO 32000-2 §8.5) into drawings. */
export class PathCollector {
  readonly drawings: Drawing[] = [];
  private path = newDrawing();
  private edges = 0;
  private first: Point = [0, 0];
  private last: Point = [0, 0];

  run(operator: number, operands: Operands, state: GraphicsState): void {
    if (this.edges > MOST_EDGES) return;
    const at = (x: number, y: number): Point => transformPoint(state.ctm, x, y);
    const x = operands.number(0);
    const y = operands.number(1);
    if (operator === op.MOVE) this.first = this.last = at(x, y);
    else if (operator === op.LINE) this.edgeTo(at(x, y));
    else if (operator === op.CLOSE) this.edgeTo(this.first);
    else if (operator === op.DISCARD) this.path = newDrawing();
    else if (operator === op.RECTANGLE) {
      const right = x + operands.number(2);
      const top = y + operands.number(3);
      this.first = this.last = at(x, y);
      for (const corner of [at(right, y), at(right, top), at(x, top), this.first]) this.edgeTo(corner);
    } else if (op.CURVES.includes(operator)) {
      for (let i = 0; i + 1 < operands.count; i += 2) this.edgeTo(at(operands.number(i), operands.number(i + 1)), true);
    } else this.paint(operator, state.colour);
  }

  private edgeTo(point: Point, curved = false): void {
    const [x, y] = this.last;
    const edge = {
      x0: Math.min(x, point[0]),
      y0: Math.min(y, point[1]),
      x1: Math.max(x, point[0]),
      y1: Math.max(y, point[1]),
    };
    this.edges++;
    this.path.curved ||= curved;
    grow(this.path.box, edge);
    if (curved || Math.min(edge.x1 - edge.x0, edge.y1 - edge.y0) > SLANT) this.path.irregular = true;
    else if (x !== point[0] || y !== point[1]) this.path.edges.push(edge);
    this.last = point;
  }

  private paint(operator: number, colour: number): void {
    const filled = op.FILLS.includes(operator);
    const stroked = op.STROKES.includes(operator);
    if (!filled && !stroked) return;
    if (this.path.box.x0 !== Infinity) {
      if (filled || op.CLOSING_STROKES.includes(operator)) this.edgeTo(this.first);
      this.drawings.push(Object.assign(this.path, { filled, stroked, colour }));
    }
    this.path = newDrawing();
  }
}
