// Step 3: train.ts WORK [EPOCHS]. Writes data/look-alike/network.bin. Each label has a direction, and the loss is the
// cross-entropy of the cosines with those directions. Height and depth are added to the cosines, so that the network
// is not asked to tell o from O.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../../scripts/lib/base/files.ts";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import { cosine, DIMENSIONS } from "../../scripts/lib/infer/look-alike/embedding.ts";
import { FEATURES } from "../../scripts/lib/infer/look-alike/features.ts";
import { type Matrix, matrix, multiply, rowOf, TILE, temporarily, transpose } from "./matrix.ts";
import { backward, forward, INPUTS, serialise } from "./network.ts";
import { jitter, random } from "./random.ts";

const [work, epochs = "16"] = process.argv.slice(2);
/** A step takes some groups of samples. A group is of one alphabet, and competes with it and a few strangers. */
const GROUPS = 4;
const GROUP = 128;
const STRANGERS = 96;
const SHARPNESS = 18;
const MARGIN = 0.08;
const DROPOUT = 0.1;

const features = readFileSync(join(work, "features.u8"));
const fields = new Float32Array(new Uint8Array(readFileSync(join(work, "samples.f32"))).buffer);
const samples = Array.from({ length: features.length / FEATURES }, (_, at) => {
  const [alphabet, label, bottom, top] = fields.subarray(5 * at);
  return { alphabet, label, bottom, top, features: features.subarray(at * FEATURES, (at + 1) * FEATURES) };
});
type Sample = (typeof samples)[number];

interface Target {
  direction: Float32Array;
  /** The sum of its squared gradients so far, as in Adagrad. */
  travelled: number;
  bottom: number;
  top: number;
  seen: number;
}

const targets: Target[] = [];
const alphabets: { samples: Sample[]; labels: Set<number> }[] = [];
const mean = new Float32Array(FEATURES);
for (const sample of samples) {
  const direction = (): Float32Array => new Float32Array(DIMENSIONS).map(() => jitter(0.07));
  targets[sample.label] ??= { direction: direction(), travelled: 0.01, bottom: 0, top: 0, seen: 0 };
  const target = targets[sample.label];
  target.seen++;
  target.bottom += (sample.bottom - target.bottom) / target.seen;
  target.top += (sample.top - target.top) / target.seen;
  alphabets[sample.alphabet] ??= { samples: [], labels: new Set() };
  alphabets[sample.alphabet].samples.push(sample);
  alphabets[sample.alphabet].labels.add(sample.label);
  for (let at = 0; at < FEATURES; at++) mean[at] += sample.features[at] / 100 / samples.length;
}

function pick<T>(items: readonly T[]): T {
  return items[Math.floor(random() * items.length)];
}

/** Scales each row to length 1, and returns the lengths that they had. */
function normalise(vectors: Matrix): number[] {
  return Array.from({ length: vectors.rows }, (_, row) => {
    const vector = rowOf(vectors, row);
    const length = Math.sqrt(cosine(vector, vector));
    for (let at = 0; at < DIMENSIONS; at++) vector[at] /= length;
    return length;
  });
}

/** Carries a gradient back through `normalise`. */
function throughNormalise(gradients: Matrix, vectors: Matrix, lengths: number[]): Matrix {
  for (const [row, length] of lengths.entries()) {
    const [gradient, vector] = [rowOf(gradients, row), rowOf(vectors, row)];
    const along = cosine(gradient, vector);
    for (let at = 0; at < DIMENSIONS; at++) gradient[at] = (gradient[at] - along * vector[at]) / length;
  }
  return gradients;
}

function misplacement(difference: number): number {
  return Math.min(2, Math.max(0, 12 * Math.abs(difference) - 1));
}

/** Turns a sample's cosines into the gradient of its loss. True if the sample was named rightly. */
function toGradient(row: Float32Array, { label, bottom, top }: Sample, rivals: Target[]): boolean {
  const truth = rivals.indexOf(targets[label]);
  row[truth] -= MARGIN;
  let total = 0;
  for (let at = 0; at < row.length; at++) {
    const rival = rivals[at];
    const counts = row[at] > 0.1 || at === truth;
    row[at] = counts
      ? Math.exp(SHARPNESS * row[at] - misplacement(bottom - rival.bottom) - misplacement(top - rival.top))
      : 0;
    total += row[at];
  }
  for (let at = 0; at < row.length; at++) row[at] = row[at] < 1e-6 * total ? 0 : row[at] / total;
  return row[truth]-- > 0.5;
}

let right = 0;

/** Moves the directions, and returns the gradient at the group's vectors. */
function compete(group: Sample[], vectors: Matrix): Matrix {
  const labels = new Set(alphabets[group[0].alphabet].labels);
  const wanted = Math.ceil((labels.size + STRANGERS) / TILE) * TILE;
  while (labels.size < wanted) labels.add(pick(samples).label);
  const rivals = [...labels].map((label) => targets[label]);
  const directions = matrix(rivals.length, DIMENSIONS);
  for (const [row, { direction }] of rivals.entries()) directions.data.set(direction, row * DIMENSIONS);
  const lengths = normalise(directions);
  const errors = multiply(vectors, transpose(directions));
  for (const [row, sample] of group.entries()) if (toGradient(rowOf(errors, row), sample, rivals)) right++;
  const pulls = throughNormalise(multiply(errors, vectors, true), directions, lengths);
  for (const [row, rival] of rivals.entries()) {
    const pull = rowOf(pulls, row);
    rival.travelled += cosine(pull, pull) / DIMENSIONS;
    const rate = 0.02 / Math.sqrt(rival.travelled);
    for (let at = 0; at < DIMENSIONS; at++) rival.direction[at] -= rate * pull[at];
  }
  return multiply(errors, directions);
}

const keeps = Float32Array.from({ length: 2 ** 16 }, () => (random() < DROPOUT ? 0 : 1 / (1 - DROPOUT)));

function learn(step: number, rate: number): void {
  const groups = Array.from({ length: GROUPS }, () => {
    const { samples: own } = alphabets[pick(samples).alphabet];
    return Array.from({ length: GROUP }, () => pick(own));
  });
  const input = matrix(GROUPS * GROUP, INPUTS);
  input.data.fill(0);
  for (const [row, sample] of groups.flat().entries()) {
    const [values, start] = [rowOf(input, row), Math.floor(random() * (keeps.length - FEATURES))];
    for (let at = 0; at < FEATURES; at++) values[at] = (0.01 * sample.features[at] - mean[at]) * keeps[start + at];
  }
  const outputs = forward(input);
  const vectors = outputs[outputs.length - 1];
  const lengths = normalise(vectors);
  const gradients = matrix(vectors.rows, DIMENSIONS);
  for (const [at, group] of groups.entries()) {
    const start = at * GROUP * DIMENSIONS;
    const own = { rows: GROUP, columns: DIMENSIONS, data: vectors.data.subarray(start, start + GROUP * DIMENSIONS) };
    gradients.data.set(compete(group, own).data, start);
  }
  backward(outputs, throughNormalise(gradients, vectors, lengths), rate, step);
}

const stepsInEpoch = Math.ceil(samples.length / (GROUPS * GROUP));
const steps = Number(epochs) * stepsInEpoch;
for (let step = 1; step <= steps; step++) {
  temporarily(() => learn(step, 2.5e-3 * Math.min(step / 150, 1 - step / (steps + 1))));
  if (step % stepsInEpoch > 0) continue;
  console.log(`epoch ${step / stepsInEpoch}: ${((100 * right) / samples.length).toFixed(1)}% right by a margin`);
  right = 0;
}
writeAtomic(packagePath("data", "look-alike", "network.bin"), serialise(mean));
