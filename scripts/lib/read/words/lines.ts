import type { Extent } from "./fragments.ts";

/** A segment, and the range of the page's words that it holds. */
export interface WordRun extends Extent {
  firstWord: number;
  endWord: number;
}

const LINE_FIELDS = 7;

/** Packs a page's runs, whose words follow one another, for storing. */
export function packRuns(runs: readonly WordRun[]): Float32Array {
  const packed = new Float32Array(runs.length * LINE_FIELDS);
  let at = 0;
  for (const run of runs) {
    packed[at++] = run.u0;
    packed[at++] = run.u1;
    packed[at++] = run.baseline;
    packed[at++] = run.size;
    packed[at++] = run.angle;
    packed[at++] = run.first;
    packed[at++] = run.endWord;
  }
  return packed;
}

export function unpackRuns(packed: Float32Array): WordRun[] {
  const runs: WordRun[] = [];
  for (let at = 0; at < packed.length; at += LINE_FIELDS) {
    runs.push({
      u0: packed[at],
      u1: packed[at + 1],
      baseline: packed[at + 2],
      size: packed[at + 3],
      angle: packed[at + 4],
      first: packed[at + 5],
      firstWord: at === 0 ? 0 : packed[at - 1] | 0,
      endWord: packed[at + 6] | 0,
    });
  }
  return runs;
}
