// A small network turns a picture's features into a direction, so that the same letter in two designs points
// the same way. tools/look-alike/train.ts makes it.
import { machine } from "#machine";
import { once, remember } from "../../base/memo.ts";
import { FEATURES } from "./features.ts";

export const DIMENSIONS = 96;
/** Of the input, and of each layer's output. */
export const SIZES: readonly number[] = [FEATURES, 384, 256, DIMENSIONS];

interface Layer {
  scales: Float32Array;
  biases: Float32Array;
  /** For each input, its weight in each output. */
  weights: Int8Array;
}

export const networkBytes: () => Uint8Array = once(
  () => new Uint8Array(machine.readShipped("data/look-alike/network.bin")),
);

const layers = once((): Layer[] => {
  const { buffer } = networkBytes();
  let at = 0;
  return SIZES.slice(1).map((outputs, index) => {
    const start = at;
    at += (8 + SIZES[index]) * outputs;
    return {
      scales: new Float32Array(buffer, start, outputs),
      biases: new Float32Array(buffer, start + 4 * outputs, outputs),
      weights: new Int8Array(buffer, start + 8 * outputs, SIZES[index] * outputs),
    };
  });
});

/** Adds four inputs' shares to each output. A short loop that runs often is the soonest optimised. */
function addRows(sums: Int32Array, weights: Int8Array, rows: number[], values: number[], first: number): void {
  const a = values[first];
  const b = values[first + 1];
  const c = values[first + 2];
  const d = values[first + 3];
  const fromA = rows[first];
  const fromB = rows[first + 1];
  const fromC = rows[first + 2];
  const fromD = rows[first + 3];
  for (let at = 0, { length } = sums; at < length; at++)
    sums[at] += a * weights[fromA + at] + b * weights[fromB + at] + c * weights[fromC + at] + d * weights[fromD + at];
}

/** Negative inputs count as 0, which is the rectifier between layers. Most inputs are 0, and cost nothing. */
function apply(input: Float32Array, { scales, biases, weights }: Layer): Float32Array {
  const rows: number[] = [];
  const values: number[] = [];
  for (let at = 0; at < input.length; at++) {
    if (!(input[at] > 0)) continue;
    rows.push(at * scales.length);
    values.push(Math.round(input[at] * 512) | 0);
  }
  rows.push(0, 0, 0);
  values.push(0, 0, 0);
  const sums = new Int32Array(scales.length);
  for (let row = 0; row + 3 < rows.length; row += 4) addRows(sums, weights, rows, values, row);
  return scales.map((scale, at) => (Math.fround(sums[at]) / 512) * scale + biases[at]);
}

export function normalised(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** A vector of length 1. */
export function embed(features: Float32Array): Float32Array {
  return normalised(layers().reduce(apply, features));
}

export function cosine(a: Float32Array, b: Float32Array): number {
  let even = 0;
  let odd = 0;
  for (let step = 0; step < DIMENSIONS; step += 2) {
    even += a[step] * b[step];
    odd += a[step + 1] * b[step + 1];
  }
  return even + odd;
}

const HEAD = DIMENSIONS / 3;

/** Side by side, since the test below otherwise spends its time waiting for memory. */
const headsOf = remember((items: readonly { vector: Float32Array }[]) => {
  const heads = new Float32Array(items.length * HEAD);
  for (let item = 0; item < items.length; item++) heads.set(items[item].vector.subarray(0, HEAD), item * HEAD);
  return heads;
});

/** A quick test on a third of the dimensions. It rejects most unrelated items, and next to no pair with a cosine over 0.6. */
export function mayBeAlike<T extends { vector: Float32Array }>(vector: Float32Array, items: readonly T[]): T[] {
  const heads = headsOf(items);
  const alike: T[] = [];
  for (let item = 0, at = 0; item < items.length; item++) {
    let even = 0;
    let odd = 0;
    for (let step = 0; step < HEAD; step += 4, at += 4) {
      even += vector[step] * heads[at] + vector[step + 2] * heads[at + 2];
      odd += vector[step + 1] * heads[at + 1] + vector[step + 3] * heads[at + 3];
    }
    if (even + odd > 0.06) alike.push(items[item]);
  }
  return alike;
}
