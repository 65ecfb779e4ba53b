// Logistic regression with a Gaussian prior on the weights, by Newton's method.
import type { Features } from "../../scripts/lib/structure/decision.ts";

export interface Example {
  /** The bias's 1, then the features. */
  values: Float32Array;
  truth: boolean;
}

export function exampleOf(features: Features, truth: boolean): Example {
  return { values: Float32Array.from([1, ...Object.values(features)], Number), truth };
}

export function logOddsOf({ values }: Example, weights: readonly number[]): number {
  return weights.reduce((sum, weight, at) => sum + weight * values[at], 0);
}

/** Solves a symmetric, positive definite system in place, by Gauss-Jordan elimination. */
function solve(matrix: number[][], vector: number[]): number[] {
  for (const [pivot, pivotRow] of matrix.entries()) {
    for (const [at, row] of matrix.entries()) {
      const factor = at === pivot ? 0 : row[pivot] / pivotRow[pivot];
      for (let column = pivot; column < row.length; column++) row[column] -= factor * pivotRow[column];
      vector[at] -= factor * vector[pivot];
    }
  }
  return vector.map((value, at) => value / matrix[at][at]);
}

/** `precision` is that of the prior: the greater, the smaller the weights. */
export function regress(examples: readonly Example[], precision: number): number[] {
  let weights = Array.from(examples[0].values, () => 0);
  for (let change = Infinity, round = 0; change > 1e-3 && round < 30; round++) {
    const gradient = weights.map((weight) => precision * weight);
    const hessian = weights.map((_, row) => weights.map((_, column) => (row === column ? precision : 0)));
    for (const example of examples) {
      const { values, truth } = example;
      const probability = 1 / (1 + Math.exp(-logOddsOf(example, weights)));
      for (let row = 0; row < values.length; row++) {
        if (values[row] === 0) continue;
        gradient[row] += (probability - Number(truth)) * values[row];
        const curvature = probability * (1 - probability) * values[row];
        for (let column = 0; column < values.length; column++) hessian[row][column] += curvature * values[column];
      }
    }
    const step = solve(hessian, gradient);
    weights = weights.map((weight, at) => weight - step[at]);
    change = Math.max(...step.map(Math.abs));
  }
  return weights;
}
