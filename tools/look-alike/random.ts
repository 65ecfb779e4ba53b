let state = 1;

/** A seeded number from 0 up to 1 (Park and Miller's generator), so that the data can be made again. */
export function random(): number {
  state = (state * 48271) % 0x7fffffff;
  return state / 0x7fffffff;
}

/** A seeded number from `-reach` to `reach`, most often near 0. */
export function jitter(reach: number): number {
  return (random() - random()) * reach;
}
