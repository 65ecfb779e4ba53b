// Multinomial logistic regression by Fisher scoring, with a ridge penalty.

export interface Choice {
  /** The part of its score that is not fitted. */
  offset: number;
  values: number[];
  right: boolean;
}

const STEPS = 25;
/** Fisher scoring overshoots from a poor start. */
const DAMPING = 0.6;

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(matrix: number[][], vector: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, vector[at]]);
  for (const [pivot, own] of rows.entries()) {
    for (const row of rows) {
      const factor = row === own ? 0 : row[pivot] / own[pivot];
      for (const column of row.keys()) row[column] -= factor * own[column];
    }
  }
  return rows.map((row, at) => row[vector.length] / row[at]);
}

function probabilitiesOf(choices: readonly Choice[], weights: readonly number[]): number[] {
  const scores = choices.map(({ offset, values }) =>
    values.reduce((sum, value, at) => sum + value * weights[at], offset),
  );
  const odds = scores.map((score) => Math.exp(Math.max(-40, score - Math.max(...scores))));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

/** The weights under which the right choices are likeliest. Each pays `ridge` for its squared distance from `start`. */
export function fitSoftmax(examples: readonly Choice[][], start: readonly number[], ridge: number): number[] {
  let weights = [...start];
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, at) => ridge * (start[at] - weight));
    const information = weights.map((_, i) => weights.map((_, j) => (i === j ? ridge : 0)));
    for (const choices of examples) {
      const probabilities = probabilitiesOf(choices, weights);
      const right = choices.reduce((sum, choice, at) => sum + (choice.right ? probabilities[at] : 0), 0);
      const means = weights.map((_, i) =>
        choices.reduce((sum, { values }, at) => sum + probabilities[at] * values[i], 0),
      );
      for (const [at, choice] of choices.entries()) {
        const probability = probabilities[at];
        if (probability < 1e-6 && !choice.right) continue;
        const centred = choice.values.map((value, i) => value - means[i]);
        for (let i = 0; i < centred.length; i++) {
          if (choice.right) gradient[i] += (probability / right) * centred[i];
          for (let j = 0; j < centred.length; j++) information[i][j] += probability * centred[i] * centred[j];
        }
      }
    }
    const change = solve(information, gradient);
    weights = weights.map((weight, at) => weight + DAMPING * change[at]);
  }
  return weights;
}
