// A small network turns a picture's features into a direction, so that the same letter in two designs points
// the same way. tools/look-alike/train.py makes it.
import { readFileSync } from "node:fs";
import { once } from "../fonts/data.ts";
import { packagePath } from "../paths.ts";
import { FEATURES } from "./features.ts";

export const DIMENSIONS = 96;
const SIZES = [FEATURES, 384, 256, DIMENSIONS];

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

/** The cosine between a vector and the one that starts at `at` in `others`. */
export function cosine(vector: Float32Array, others: Float32Array, at = 0): number {
  let [even, odd] = [0, 0];
  for (let step = 0; step < DIMENSIONS; step += 2) {
    even += vector[step] * others[at + step];
    odd += vector[step + 1] * others[at + step + 1];
  }
  return even + odd;
}
