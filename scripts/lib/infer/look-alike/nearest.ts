// Finds the templates that point nearly the same way as a picture, by rough cosines with all of them at once.
import { remember } from "../../base/memo.ts";
import { DIMENSIONS } from "./embedding.ts";
import { PackedMatrix } from "./packed-matrix.ts";

interface Item {
  vector: Float32Array;
}

/** Both vectors are rounded to this length, so that their product fits in 13 bits. A cosine then errs by about 0.007. */
const LENGTH = 60;
const LANES = 4;
const SLACK = 0.02;
/** Products are counted in bins of 16. */
const BIN_BITS = 4;

const matrixOf = remember((items: readonly Item[]) => {
  const values = new Int8Array(DIMENSIONS * items.length);
  for (let item = 0; item < items.length; item++) {
    const { vector } = items[item];
    for (let step = 0, at = item; step < DIMENSIONS; step++, at += items.length)
      values[at] = Math.floor(LENGTH * vector[step] + 0.5);
  }
  return new PackedMatrix(items.length, LANES, (row) => values.subarray(row * items.length, (row + 1) * items.length));
});

const counts = new Int32Array(2 ** (12 - BIN_BITS));

/** The `most` nearest of the items whose cosine is over `least`, which is positive, and a few that come close. In their order. */
export function nearestItems<T extends Item>(
  vector: Float32Array,
  items: readonly T[],
  least: number,
  most: number,
): T[] {
  const products = matrixOf(items).multiply(vector, LENGTH);
  const floor = Math.floor((least - SLACK) * LENGTH * LENGTH);
  const above: number[] = [];
  counts.fill(0);
  for (let item = 0; item < items.length; item++) {
    if (products[item] < floor) continue;
    above.push(item);
    counts[products[item] >> BIN_BITS]++;
  }
  let bin = counts.length;
  for (let taken = 0; bin > 0 && taken < most; ) taken += counts[--bin];
  const cut = (bin << BIN_BITS) - SLACK * LENGTH * LENGTH;
  return above.filter((item) => products[item] >= cut).map((item) => items[item]);
}
