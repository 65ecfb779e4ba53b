import type { Keys } from "./keys.ts";
import { type Gaps, lowerBound } from "./sides.ts";

// A gram is a sequence of keys of some fixed size.

const BASE = 0x01000193;

export function hashOf(keys: ArrayLike<number>, start: number, size: number): number {
  let hash = 0;
  for (let i = start; i < start + size; i++) hash = (Math.imul(hash, BASE) + keys[i]) | 0;
  return hash;
}

/** The top bits of a hash, well mixed. */
function slotOf(hash: number, bits: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
}

/** Calls `visit` for each gram of the keys `start` to `end`. Each hash is rolled on from the last. */
function eachGram(
  keys: Uint16Array,
  start: number,
  end: number,
  size: number,
  visit: (hash: number, at: number) => void,
): void {
  if (end - start < size) return;
  let leaving = 1;
  for (let n = 0; n < size; n++) leaving = Math.imul(leaving, BASE);
  let hash = hashOf(keys, start, size);
  visit(hash, start);
  for (let at = start; at + size < end; at++) {
    hash = (Math.imul(hash, BASE) + keys[at + size] - Math.imul(keys[at], leaving)) | 0;
    visit(hash, at + 1);
  }
}

/** Which grams a text holds. It errs about once in twenty, by saying yes. */
export class GramSet {
  private readonly bits: number;
  private readonly bytes: Uint8Array;

  constructor(keys: Uint16Array, size: number) {
    this.bits = Math.min(31, 36 - Math.clz32(keys.length | 0xfff));
    this.bytes = new Uint8Array(2 ** (this.bits - 3));
    eachGram(keys, 0, keys.length, size, (hash) => {
      const slot = slotOf(hash, this.bits);
      this.bytes[slot >>> 3] |= 1 << (slot & 7);
    });
  }

  has(hash: number): boolean {
    const slot = slotOf(hash, this.bits);
    return (this.bytes[slot >>> 3] & (1 << (slot & 7))) !== 0;
  }
}

/** Where each gram of free keys occurs. A slot may hold other grams too, so callers compare the keys. */
export class GramIndex {
  private readonly bits: number;
  /** Slot after slot, rising within each. */
  private readonly positions: Int32Array;
  private readonly offsets: Int32Array;

  /** Takes only the grams that have a break of at least `least` before them. */
  constructor({ keys, breaks }: Keys, { starts, ends, total }: Gaps, size: number, least: number) {
    const hashes = new Int32Array(total);
    let count = 0;
    const take = (hash: number, at: number): void => {
      if (breaks[at] >= least) hashes[count++] = hash;
    };
    for (let gap = 0; gap < starts.length; gap++) eachGram(keys, starts[gap], ends[gap], size, take);
    const bits = Math.max(12, 31 - Math.clz32(count));
    const offsets = new Int32Array(2 ** bits + 1);
    for (let n = 0; n < count; n++) offsets[slotOf(hashes[n], bits)]++;
    for (let slot = 1; slot < offsets.length; slot++) offsets[slot] += offsets[slot - 1];
    const positions = new Int32Array(count);
    for (let gap = starts.length - 1; gap >= 0; gap--) {
      for (let at = ends[gap] - size, first = starts[gap]; at >= first; at--) {
        if (breaks[at] >= least) positions[--offsets[slotOf(hashes[--count], bits)]] = at;
      }
    }
    this.bits = bits;
    this.offsets = offsets;
    this.positions = positions;
  }

  /** Adds to `found` the `reach` occurrences on either side of `position`. */
  around(hash: number, position: number, reach: number, found: number[]): void {
    const slot = slotOf(hash, this.bits);
    const start = this.offsets[slot];
    const end = this.offsets[slot + 1];
    const middle = lowerBound(this.positions, position, start, end);
    for (let at = Math.max(start, middle - reach); at < Math.min(end, middle + reach); at++) {
      if (!found.includes(this.positions[at])) found.push(this.positions[at]);
    }
  }
}
