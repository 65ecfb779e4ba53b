// A small network turns a picture's features into a direction, so that the same letter in two designs points
// the same way. tools/look-alike/train.ts makes it.
import { machine } from "#machine";
import { once } from "../../base/memo.ts";
import { FEATURES } from "./features.ts";
import { PackedMatrix } from "./packed-matrix.ts";

export const DIMENSIONS = 96;
/** Of the input, and of each layer's output. */
export const SIZES: readonly number[] = [FEATURES, 384, 256, DIMENSIONS];

interface Layer {
  scales: Float32Array;
  biases: Float32Array;
  /** For each input, its weight in each output. */
  weights: PackedMatrix;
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
      weights: new PackedMatrix(outputs, 2, (input) => new Int8Array(buffer, start + (8 + input) * outputs, outputs)),
    };
  });
});

/** Inputs are rounded to this fraction. A sum then passes 26 bits only where an output would be in the hundreds. */
const STEPS = 512;

function apply(input: Float32Array, { scales, biases, weights }: Layer, index: number): Float32Array {
  const sums = weights.multiply(input, STEPS);
  // The rectifier stands between layers.
  const least = index < SIZES.length - 2 ? 0 : -Infinity;
  const output = new Float32Array(scales.length);
  for (let at = 0; at < output.length; at++)
    output[at] = Math.max(least, (Math.fround(sums[at]) / STEPS) * scales[at] + biases[at]);
  return output;
}

export function normalised(vector: Float32Array): Float32Array {
  const length = Math.sqrt(cosine(vector, vector)) || 1;
  const unit = vector.slice();
  for (let step = 0; step < unit.length; step++) unit[step] /= length;
  return unit;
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
