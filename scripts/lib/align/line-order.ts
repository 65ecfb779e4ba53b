import type { Line } from "../text/types.ts";
import { fold } from "./fold.ts";
import { hashOf } from "./grams.ts";

// Short, repeated text such as a table's cells can only be placed by its order. Most producers draw in the source's
// order, but some draw a table by columns or a page in no order at all, so the source itself is asked.

/** Keys taken from either side of the joint between two lines. */
const HALF = 6;

function keysOf(text: string): number[] {
  const keys: number[] = [];
  for (const character of text) keys.push(...fold(character.codePointAt(0) as number).keys);
  return keys;
}

function byRows(lines: readonly Line[], indices: readonly number[]): number[] {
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
  /** One bit for each sequence of `2 * HALF` keys that the source holds. */
  private grams: Uint8Array | undefined;
  private readonly shift: number;

  constructor(source: Uint16Array) {
    this.source = source;
    this.shift = Math.max(1, Math.clz32(source.length | 0xfff) - 4);
  }

  private bitOf(keys: ArrayLike<number>, start: number): number {
    return Math.imul(hashOf(keys, start, 2 * HALF), 0x9e3779b1) >>> this.shift;
  }

  private indexSource(): Uint8Array {
    const grams = new Uint8Array(2 ** (29 - this.shift));
    for (let start = 0; start + 2 * HALF <= this.source.length; start++) {
      const bit = this.bitOf(this.source, start);
      grams[bit >>> 3] |= 1 << (bit & 7);
    }
    return grams;
  }

  /** How many lines follow on from those before them as they do somewhere in the source. */
  private joints(order: readonly number[], heads: number[][], tails: number[][]): number {
    this.grams ??= this.indexSource();
    let count = 0;
    let before: number[] = [];
    for (const index of order) {
      const joint = [...before, ...heads[index]];
      const bit = this.bitOf(joint, joint.length - 2 * HALF);
      if (joint.length >= 2 * HALF) count += (this.grams[bit >>> 3] >> (bit & 7)) & 1;
      before = [...before, ...tails[index]].slice(-2 * HALF);
    }
    return count;
  }

  /** The indices of a page's lines as drawn, as read or row by row: whichever is most like the source. */
  of(lines: readonly Line[]): number[] {
    const read = lines.map((_, index) => index);
    const firstGlyphs = lines.map((line) => line.words[0]?.clusters[0]?.glyphs[0] ?? Number.MAX_SAFE_INTEGER);
    const drawn = read.toSorted((a, b) => firstGlyphs[a] - firstGlyphs[b]);
    const orders = [drawn, read, byRows(lines, read)];
    if (orders.every((order) => order.every((index, at) => index === at))) return read;
    const heads = lines.map(({ text }) => keysOf(text.slice(0, 3 * HALF)).slice(0, HALF));
    const tails = lines.map(({ text }) => keysOf(text.slice(-4 * HALF)));
    const scores = orders.map((order) => this.joints(order, heads, tails));
    return orders[scores.indexOf(Math.max(...scores))];
  }
}
