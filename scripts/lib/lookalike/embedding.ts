// A small network turns a picture's features into a direction, so that the same letter in two designs points
// the same way. tools/look-alike/train.ts makes it.
import { readFileSync } from "node:fs";
import { once } from "../fonts/data.ts";
import { packagePath } from "../paths.ts";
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
  () => new Uint8Array(readFileSync(packagePath("data", "look-alike", "network.bin"))),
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

/** Negative inputs count as 0, which is the rectifier between layers. Most inputs are 0, and cost nothing. */
function apply(input: Float32Array, { scales, biases, weights }: Layer): Float32Array {
  const size = scales.length;
  const active: number[] = [];
  for (let at = 0; at < input.length; at++) if (input[at] > 0) active.push(at);
  const rows = Int32Array.from(active, (at) => at * size);
  const values = Int32Array.from(active, (at) => Math.round(input[at] * 512));
  const output = new Float32Array(size);
  for (let at = 0; at < size; at += 4) {
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let row = 0; row < rows.length; row++) {
      const from = rows[row] + at;
      const value = values[row];
      a = (a + Math.imul(value, weights[from])) | 0;
      b = (b + Math.imul(value, weights[from + 1])) | 0;
      c = (c + Math.imul(value, weights[from + 2])) | 0;
      d = (d + Math.imul(value, weights[from + 3])) | 0;
    }
    output[at] = a;
    output[at + 1] = b;
    output[at + 2] = c;
    output[at + 3] = d;
  }
  for (let at = 0; at < size; at++) output[at] = (output[at] / 512) * scales[at] + biases[at];
  return output;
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

/** A quick test on a third of the dimensions. It turns away most strangers, and next to no pair with a cosine over 0.6. */
export function mayBeAlike(a: Float32Array, b: Float32Array): boolean {
  let even = 0;
  let odd = 0;
  for (let step = 0; step < DIMENSIONS / 3; step += 2) {
    even += a[step] * b[step];
    odd += a[step + 1] * b[step + 1];
  }
  return even + odd > 0.06;
}
