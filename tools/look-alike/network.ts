// The network while it learns: dense layers with rectifiers between them, trained by Adam with weight decay.
import { SIZES } from "../../scripts/lib/infer/look-alike/embedding.ts";
import { type Matrix, matrix, multiply, TILE, transpose } from "./matrix.ts";
import { jitter } from "./random.ts";

const DECAY = 0.1;

class Parameter {
  readonly value: Matrix;
  private readonly mean: Float32Array;
  private readonly square: Float32Array;

  constructor(rows: number, columns: number, reach: number) {
    this.value = matrix(rows, columns);
    this.value.data.set(this.value.data.map(() => jitter(reach)));
    this.mean = new Float32Array(rows * columns);
    this.square = new Float32Array(rows * columns);
  }

  descend(gradient: Float32Array, rate: number, step: number): void {
    const { mean, square } = this;
    const { data } = this.value;
    const forgetting = Math.max(0.01, 1 / step);
    for (let at = 0; at < data.length; at++) {
      mean[at] += 0.1 * (gradient[at] - mean[at]);
      square[at] += forgetting * (gradient[at] * gradient[at] - square[at]);
      data[at] -= rate * (mean[at] / (Math.sqrt(square[at]) + 1e-8) + DECAY * data[at]);
    }
  }
}

/** The input's columns, padded for multiplying. */
export const INPUTS: number = Math.ceil(SIZES[0] / TILE) * TILE;

const layers = SIZES.slice(1).map((outputs, at) => ({
  weights: new Parameter(at === 0 ? INPUTS : SIZES[at], outputs, Math.sqrt(12 / SIZES[at])),
  biases: new Parameter(1, outputs, 0),
}));

/** The input, and the output of each layer. */
export function forward(input: Matrix): Matrix[] {
  const outputs = [input];
  for (const [index, { weights, biases }] of layers.entries()) {
    const output = multiply(outputs[index], weights.value);
    const { data, columns } = output;
    const least = index < layers.length - 1 ? 0 : -Infinity;
    for (let at = 0; at < data.length; at++) data[at] = Math.max(least, data[at] + biases.value.data[at % columns]);
    outputs.push(output);
  }
  return outputs;
}

/** Takes one step against the gradient of the loss at the last output. */
export function backward(outputs: Matrix[], last: Matrix, rate: number, step: number): void {
  let gradient = last;
  for (const [index, { weights, biases }] of [...layers.entries()].reverse()) {
    const { data, columns } = gradient;
    const forWeights = multiply(outputs[index], gradient, true);
    const forBiases = new Float32Array(columns);
    for (let at = 0; at < data.length; at++) forBiases[at % columns] += data[at];
    if (index > 0) {
      gradient = multiply(gradient, transpose(weights.value));
      const [below, passed] = [outputs[index].data, gradient.data];
      for (let at = 0; at < passed.length; at++) if (below[at] === 0) passed[at] = 0;
    }
    weights.descend(forWeights.data, rate, step);
    biases.descend(forBiases, rate, step);
  }
}

/** The file that embedding.ts reads. `mean` was taken off the inputs in training, and goes into the first biases. */
export function serialise(mean: Float32Array): Buffer {
  const parts = layers.flatMap(({ weights, biases }, index) => {
    const { columns } = weights.value;
    const data = weights.value.data.subarray(0, SIZES[index] * columns);
    const scales = new Float32Array(columns);
    for (const [at, weight] of data.entries())
      scales[at % columns] = Math.max(scales[at % columns], Math.abs(weight) / 127);
    const rounded = Int8Array.from(data, (weight, at) => Math.round(weight / scales[at % columns]));
    const shifted = biases.value.data.slice();
    for (const [at, weight] of index === 0 ? rounded.entries() : []) {
      shifted[at % columns] -= mean[Math.floor(at / columns)] * weight * scales[at % columns];
    }
    return [scales, shifted, rounded];
  });
  return Buffer.concat(parts.map(({ buffer }) => new Uint8Array(buffer)));
}
