// The connected regions of ink and of paper in a small picture, by union-find over the runs of each row.

export interface Region {
  isInk: boolean;
  pixels: number;
  /** The sums of its pixels' columns and rows. */
  columns: number;
  rows: number;
}

interface Run extends Region {
  start: number;
  end: number;
  /** An earlier run of its region, which has taken over its sums. */
  parent: Run | undefined;
  index: number;
}

function rootOf(run: Run): Run {
  let root = run;
  while (root.parent) root = root.parent;
  return root;
}

function join(one: Run, other: Run): void {
  if (one === other) return;
  const first = one.index < other.index ? one : other;
  const second = first === one ? other : one;
  second.parent = first;
  first.pixels += second.pixels;
  first.columns += second.columns;
  first.rows += second.rows;
}

/** In the order of their first pixels. Pixels that only share a corner are not connected. */
export function regionsOf(ink: Float32Array, width: number, threshold: number): Region[] {
  const runs: Run[] = [];
  for (let row = 0, above = 0; row * width < ink.length; row++) {
    const first = runs.length;
    for (let start = 0, end = 1; start < width; start = end++) {
      const isInk = ink[row * width + start] > threshold;
      while (end < width && ink[row * width + end] > threshold === isInk) end++;
      const pixels = end - start;
      const columns = (pixels * (start + end - 1)) / 2;
      const run: Run = {
        isInk,
        pixels,
        columns,
        rows: pixels * row,
        start,
        end,
        parent: undefined,
        index: runs.length,
      };
      runs.push(run);
      while (above < first && runs[above].end <= start) above++;
      for (let at = above; at < first && runs[at].start < end; at++)
        if (runs[at].isInk === isInk) join(rootOf(runs[at]), rootOf(run));
    }
    above = first;
  }
  return runs.filter(({ parent }) => !parent);
}
