import { fold } from "./fold.ts";
import { GramSet, hashOf } from "./grams.ts";
import type { LinePart } from "./printed-page.ts";

// Short, repeated text such as a table's cells can only be placed by its order. Most producers draw in the source's
// order, but some draw a table by columns or a page in no order at all, so the source itself is asked.

/** Keys taken from either side of the joint between two lines. */
const HALF = 6;
/** Longer lines are found wherever they stand, and so are a few short ones. */
const SHORT = 24;
const MANY = 6;

function keysOf(text: string): number[] {
  const keys: number[] = [];
  for (const character of text) for (const key of fold(character.codePointAt(0) as number).keys) keys.push(key);
  return keys;
}

function byRows(lines: readonly LinePart[], indices: readonly number[]): number[] {
  const rows: number[][] = [];
  let bottom = -Infinity;
  for (const index of indices.toSorted((a, b) => lines[a].box.y0 - lines[b].box.y0)) {
    const { y0, y1 } = lines[index].box;
    if ((y0 + y1) / 2 > bottom) {
      rows.push([]);
      bottom = y1;
    }
    rows[rows.length - 1].push(index);
  }
  const direction = lines.filter((line) => line.rightToLeft).length * 2 > lines.length ? -1 : 1;
  return rows.flatMap((row) => row.sort((a, b) => direction * (lines[a].box.x0 - lines[b].box.x0)));
}

export class LineOrder {
  private readonly source: Uint16Array;
  private grams: GramSet | undefined;

  constructor(source: Uint16Array) {
    this.source = source;
  }

  /** How many lines follow on from those before them as they do somewhere in the source. */
  private joints(order: readonly number[], heads: number[][], tails: number[][]): number {
    this.grams ??= new GramSet(this.source, 2 * HALF);
    let count = 0;
    const joint: number[] = [];
    for (const index of order) {
      const before = joint.length;
      const end = joint.push(...heads[index]);
      if (end >= 2 * HALF && this.grams.has(hashOf(joint, end - 2 * HALF, 2 * HALF))) count++;
      for (let left = end - before; left > 0; left--) joint.pop();
      joint.push(...tails[index]);
    }
    return count;
  }

  /** The indices of a page's lines as drawn, as read or row by row: whichever is most like the source. */
  of(lines: readonly LinePart[]): number[] {
    const read = lines.map((_, index) => index);
    if (lines.filter((line) => line.text.length < SHORT).length < MANY) return read;
    const drawn = read.toSorted((a, b) => lines[a].firstGlyph - lines[b].firstGlyph);
    const orders = [drawn, read, byRows(lines, read)];
    if (orders.every((order) => order.every((index, at) => index === at))) return read;
    const heads = lines.map(({ text }) => keysOf(text.slice(0, 3 * HALF)).slice(0, HALF));
    const tails = lines.map(({ text }) => keysOf(text.slice(-4 * HALF)));
    const scores = orders.map((order) => this.joints(order, heads, tails));
    return orders[scores.indexOf(Math.max(...scores))];
  }
}
