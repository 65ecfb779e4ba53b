/** A typed array sorts without calls, but a new one costs more than sorting a few values. */
const ROOM = new Float64Array(256);

function sorted(values: readonly number[]): Float64Array {
  if (values.length > ROOM.length) return new Float64Array(values).sort();
  ROOM.set(values);
  return ROOM.subarray(0, values.length).sort();
}

/** The value with half of the weight on either side; NaN where there is none. */
export function median(values: readonly number[], weights?: readonly number[]): number {
  if (!weights) return sorted(values)[(values.length - 1) >> 1] ?? Number.NaN;
  let rest = sum(weights) / 2;
  for (const at of [...values.keys()].sort((a, b) => values[a] - values[b])) {
    rest -= weights[at];
    if (rest <= 0) return values[at];
  }
  return Number.NaN;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
