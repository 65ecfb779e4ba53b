// The lines that a page draws, as a reader sees them.

import { area, type Box, intersection } from "../../base/geometry/box.ts";
import type { Drawing } from "../../read/content/types.ts";
import type { Scan } from "../../scans/types.ts";
import { isShape } from "../page/figures.ts";
import type { FramedPage } from "../page/framed-page.ts";

/** A level rule lies at y = `at` and runs from x = `from` to `to`; an upright one the other way. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

export interface Rules {
  level: Rule[];
  upright: Rule[];
  /** The boxes of curves and slanted lines, which charts have. */
  shapes: Box[];
}

/** In points: rules closer than this are one, and ends closer than this meet. */
export const NEAR = 3;
const WHITE = 0xffffff;
/** A page with more than this of either is a drawing. */
const MOST_FILLS = 3000;
const MOST_RULES = 1500;
const MOST_SQUARES = 300;
/** In points. */
const SMALL_SQUARE = 16;

function isThin({ x0, y0, x1, y1 }: Box): boolean {
  return Math.min(x1 - x0, y1 - y0) <= NEAR;
}

/** Joins rules that lie on one line and touch. */
function merged(rules: Rule[]): Rule[] {
  const joined: Rule[] = [];
  rules.sort((a, b) => a.at - b.at);
  for (let start = 0, end = 0; start < rules.length; start = end) {
    while (end < rules.length && rules[end].at - rules[start].at <= NEAR) end++;
    const first = joined.length;
    for (const { at, from, to } of rules.slice(start, end).sort((a, b) => a.from - b.from)) {
      const last = joined.length > first ? joined[joined.length - 1] : undefined;
      if (last && from <= last.to + NEAR) last.to = Math.max(last.to, to);
      else joined.push({ at, from, to });
    }
  }
  const long = joined.filter(({ from, to }) => to - from > 2 * NEAR);
  return long.length > MOST_RULES ? [] : long;
}

/** The edge of a filled box shows only where the colour changes. */
function visibleEdges(fills: Drawing[]): Box[] {
  const colourAt = (x: number, y: number): number =>
    fills.findLast(({ box }) => box.x0 <= x && x <= box.x1 && box.y0 <= y && y <= box.y1)?.colour ?? WHITE;
  return fills.flatMap(({ edges }) =>
    edges.filter(({ x0, y0, x1, y1 }) => {
      const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
      const [dx, dy] = x1 - x0 > y1 - y0 ? [0, 0.4] : [0.4, 0];
      return edges.length > 5 || colourAt(x - dx, y - dy) !== colourAt(x + dx, y + dy);
    }),
  );
}

/** Small squares that touch no other, as check boxes and the keys of charts are. The cells of a comb do touch. */
function loneSquares(drawings: readonly Drawing[]): Set<Drawing> {
  const isSquare = ({ box }: Drawing): boolean =>
    !isThin(box) && box.x1 - box.x0 < SMALL_SQUARE && Math.abs(box.x1 - box.x0 - (box.y1 - box.y0)) < 2;
  const squares = drawings.filter(isSquare);
  if (squares.length > MOST_SQUARES) return new Set();
  const abuts = (a: Box, b: Box): boolean =>
    (Math.abs(a.y0 - b.y0) < 1 && Math.min(Math.abs(a.x1 - b.x0), Math.abs(a.x0 - b.x1)) < 1) ||
    (Math.abs(a.x0 - b.x0) < 1 && Math.min(Math.abs(a.y1 - b.y0), Math.abs(a.y0 - b.y1)) < 1);
  return new Set(squares.filter(({ box }) => !drawings.some((other) => abuts(box, other.box))));
}

export function rulesOf(framed: FramedPage, scans: readonly Scan[]): Rules {
  const strokes = scans.flatMap((scan) => scan.rules);
  const fills: Drawing[] = [];
  const shapes: Box[] = [];
  const squares = loneSquares(framed.content.drawings);
  for (const drawing of framed.content.drawings) {
    if (squares.has(drawing)) continue;
    if (isThin(drawing.box)) strokes.push(drawing.box);
    else if (isShape(drawing)) shapes.push(framed.toFrame(drawing.box));
    else if (drawing.stroked) for (const edge of drawing.edges) strokes.push(edge);
    else fills.push(drawing);
  }
  const level: Rule[] = [];
  const upright: Rule[] = [];
  for (const stroke of [...strokes, ...(fills.length > MOST_FILLS ? [] : visibleEdges(fills))]) {
    const { x0, y0, x1, y1 } = framed.toFrame(stroke);
    if (x1 - x0 >= y1 - y0) level.push({ at: (y0 + y1) / 2, from: x0, to: x1 });
    else upright.push({ at: (x0 + x1) / 2, from: y0, to: y1 });
  }
  return { level: merged(level), upright: merged(upright), shapes };
}

/** The rules that run inside a box, off its edges. */
export function rulesWithin({ level, upright, shapes }: Rules, box: Box): Rules {
  const inside = (low: number, high: number, from: number, to: number) => (rule: Rule) =>
    rule.at > low + NEAR && rule.at < high - NEAR && rule.to > from + NEAR && rule.from < to - NEAR;
  return {
    level: level.filter(inside(box.y0, box.y1, box.x0, box.x1)),
    upright: upright.filter(inside(box.x0, box.x1, box.y0, box.y1)),
    shapes: shapes.filter((shape) => area(intersection(shape, box)) > 0.7 * area(shape)),
  };
}

/** Whether a rule lies between `low` and `high` and passes the point `along`. */
export function ruleBetween(rules: readonly Rule[], low: number, high: number, along: number): boolean {
  return rules.some(({ at, from, to }) => at > low && at < high && from < along && along < to);
}

/** The places of rules, rising, with those close together taken as one. */
export function placesOf(rules: readonly Rule[]): number[] {
  const places: number[] = [];
  for (const at of rules.map((rule) => rule.at).sort((a, b) => a - b))
    if (places.length === 0 || at - places[places.length - 1] > 1.5 * NEAR) places.push(at);
  return places;
}
