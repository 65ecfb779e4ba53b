import { type Gaps, lowerBound } from "./sides.ts";

const BASE = 0x01000193;

export function hashOf(keys: ArrayLike<number>, start: number, length: number): number {
  let hash = 0;
  for (let i = start; i < start + length; i++) hash = (Math.imul(hash, BASE) + keys[i]) | 0;
  return hash;
}

/** Where each sequence of `size` free keys occurs. A bucket may hold other sequences too, so callers compare the keys. */
export class GramIndex {
  /** Bucket after bucket, rising within each. */
  readonly positions: Int32Array;
  private readonly offsets: Int32Array;
  private readonly shift: number;

  constructor(keys: Uint16Array, gaps: Gaps, size: number) {
    const bits = Math.max(12, 32 - Math.clz32(gaps.total >> 1));
    this.shift = 32 - bits;
    const offsets = new Int32Array(2 ** bits + 1);
    const buckets = new Int32Array(gaps.total);
    let leaving = 1;
    for (let n = 0; n < size; n++) leaving = Math.imul(leaving, BASE);
    let count = 0;
    for (let gap = 0; gap < gaps.starts.length; gap++) {
      const last = gaps.ends[gap] - size;
      if (last < gaps.starts[gap]) continue;
      let hash = hashOf(keys, gaps.starts[gap], size);
      for (let at = gaps.starts[gap]; at <= last; at++) {
        const bucket = this.bucketOf(hash);
        buckets[count++] = bucket;
        offsets[bucket]++;
        if (at < last) hash = (Math.imul(hash, BASE) + keys[at + size] - Math.imul(keys[at], leaving)) | 0;
      }
    }
    for (let bucket = 1; bucket < offsets.length; bucket++) offsets[bucket] += offsets[bucket - 1];
    const positions = new Int32Array(count);
    for (let gap = gaps.starts.length - 1; gap >= 0; gap--) {
      const first = gaps.starts[gap];
      for (let at = gaps.ends[gap] - size; at >= first; at--) positions[--offsets[buckets[--count]]] = at;
    }
    this.offsets = offsets;
    this.positions = positions;
  }

  private bucketOf(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> this.shift;
  }

  /** Adds to `found` the `reach` occurrences on either side of `position`. */
  around(hash: number, position: number, reach: number, found: number[]): void {
    const bucket = this.bucketOf(hash);
    const [start, end] = [this.offsets[bucket], this.offsets[bucket + 1]];
    const middle = lowerBound(this.positions, position, start, end);
    for (let at = Math.max(start, middle - reach); at < Math.min(end, middle + reach); at++) {
      if (!found.includes(this.positions[at])) found.push(this.positions[at]);
    }
  }
}
