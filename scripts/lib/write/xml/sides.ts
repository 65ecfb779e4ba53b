import type { Keys } from "./keys.ts";

export const FREE = -1;

/** One of the two texts, with the position in the other that each key is matched to, or `FREE`. */
export interface Side extends Keys {
  partner: Int32Array;
}

export interface Sides {
  source: Side;
  print: Side;
  inRunningHead: Uint8Array;
  /** For each source key, one more than a partner that it had and lost, or 0. It would otherwise win the same again. */
  refused: Int32Array;
}

export function link(one: Side, other: Side, i: number, j: number, length: number): void {
  for (let n = 0; n < length; n++) {
    one.partner[i + n] = j + n;
    other.partner[j + n] = i + n;
  }
}

/** The first index in `start` to `end` of a rising list whose value is at least `value`. */
export function lowerBound(list: ArrayLike<number>, value: number, start = 0, end = list.length): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The stretches of a side that have no partner yet. */
export class Gaps {
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** Free keys before each gap. */
  private readonly before: number[] = [];
  total = 0;

  constructor({ partner }: Side) {
    for (let end = 0, start = partner.indexOf(FREE); start >= 0; start = partner.indexOf(FREE, end)) {
      for (end = start; end < partner.length && partner[end] === FREE; ) end++;
      this.starts.push(start);
      this.ends.push(end);
      this.before.push(this.total);
      this.total += end - start;
    }
  }

  /** Free keys before a position. */
  rank(position: number): number {
    const gap = lowerBound(this.ends, position);
    return gap < this.ends.length ? this.before[gap] + Math.max(0, position - this.starts[gap]) : this.total;
  }
}
