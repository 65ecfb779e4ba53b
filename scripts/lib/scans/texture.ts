// The texture of print, as co-occurrence histograms of oriented gradients (Watanabe, Ito and Yokoi, 2009): how often an
// edge that faces one way has an edge that faces another way at a given offset. It differs more between scripts than
// between fonts, and needs no letter to be cut out.
import type { Bitmap } from "../base/raster/bitmap.ts";
import { longestLines, type Print, pictureOf } from "./ink.ts";

/** Lines are scaled so that their marks are this many pixels high. */
const SIZE = 14;
const DIRECTIONS = 8;
const PAIRS = DIRECTIONS ** 2;
/** Right and down, in pixels. The opposite offsets would count the same pairs again. */
const OFFSETS = [
  ...[2, 4, 7, 11].flatMap((step) => [`${step},0`, `0,${step}`, `${step},${step}`, `${-step},${step}`]),
  ...[2, 4].flatMap((step) => [2, -2].flatMap((way) => [`${way * step},${step}`, `${(way / 2) * step},${2 * step}`])),
].map((pair) => pair.split(",").map(Number));
export const FEATURES = OFFSETS.length * PAIRS;
/** More letters than this tell nothing new. */
const ENOUGH = 400;
/** The least Sobel gradient of an edge, where black to white gives 4. */
const EDGE = 0.8;

/** The ink from 0 to 1 at a scale, each pixel the mean of nine samples. */
function scaled({ width, height, pixels }: Bitmap, scale: number): { width: number; ink: Float32Array } {
  const [columns, rows] = [Math.floor(width * scale), Math.floor(height * scale)];
  const ink = new Float32Array(columns * rows);
  const step = 1 / (3 * scale);
  for (let y = 0; y < 3 * rows; y++) {
    const from = Math.floor((y + 0.5) * step) * width;
    const to = Math.floor(y / 3) * columns;
    for (let x = 0; x < 3 * columns; x++)
      if (pixels[from + Math.floor((x + 0.5) * step)] === 0) ink[to + Math.floor(x / 3)] += 1 / 9;
  }
  return { width: columns, ink };
}

/** By pixel, the direction in which the ink grows, or -1 away from an edge. */
function directionsOf(ink: Float32Array, width: number): Int8Array {
  const directions = new Int8Array(ink.length).fill(-1);
  for (let at = width + 1; at < ink.length - width - 1; at++) {
    const falling = ink[at + width + 1] - ink[at - width - 1];
    const rising = ink[at - width + 1] - ink[at + width - 1];
    const dx = falling + rising + 2 * (ink[at + 1] - ink[at - 1]);
    const dy = falling - rising + 2 * (ink[at + width] - ink[at - width]);
    if (dx * dx + dy * dy > EDGE ** 2)
      directions[at] = Math.round((Math.atan2(dy, dx) * DIRECTIONS) / (2 * Math.PI) + DIRECTIONS) % DIRECTIONS;
  }
  return directions;
}

/** The square roots of the pairs' frequencies, which gives the vector length 1. */
export function textureOf(print: Print): Float32Array {
  const counts = new Float32Array(FEATURES);
  let total = 0;
  for (const line of longestLines(print, ENOUGH)) {
    const { width, ink } = scaled(pictureOf(print, line), SIZE / line.size);
    const directions = directionsOf(ink, width);
    const steps = OFFSETS.map(([right, down]) => down * width + right);
    for (let at = 0; at < directions.length; at++) {
      for (let offset = 0; directions[at] >= 0 && offset < steps.length; offset++) {
        const other = at + steps[offset] < directions.length ? directions[at + steps[offset]] : -1;
        if (other < 0) continue;
        counts[offset * PAIRS + directions[at] * DIRECTIONS + other]++;
        total++;
      }
    }
  }
  return counts.map((count) => Math.sqrt(count / (total || 1)));
}

/** The texture of the same print turned by 180°: each edge faces the other way, and the two of a pair change places. */
export function upsideDown(texture: Float32Array): Float32Array {
  const opposite = (direction: number): number => (direction + DIRECTIONS / 2) % DIRECTIONS;
  return texture.map((_, at) => {
    const [first, second] = [Math.floor((at % PAIRS) / DIRECTIONS), at % DIRECTIONS];
    return texture[at - (at % PAIRS) + opposite(second) * DIRECTIONS + opposite(first)];
  });
}
