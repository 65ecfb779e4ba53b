// A picture as numbers: how much edge runs in each of eight directions in each cell of a grid laid over its ink.
// Edges keep their direction when a stroke gets heavier, which pixels do not.

import type { Box } from "../../base/geometry/box.ts";
import { flatten, type Outline, polygonBounds } from "../../base/geometry/outline.ts";
import { fillPolygons } from "../../base/raster/fill.ts";
import { type Region, regionsOf } from "./regions.ts";

/** One or more glyphs, each as polygons in ems. */
export type Picture = number[][][];

const SIZE = 50;
const MARGIN = 2;
const GRID = 10;
const DIRECTIONS = 8;
const EDGES = GRID * GRID * DIRECTIONS;
const COARSE_GRID = 5;
const SPOTS = COARSE_GRID * COARSE_GRID;
/** The edges, where the dots are, where the holes are, and how much wider than high or higher than wide it is. */
export const FEATURES: number = EDGES + 2 * SPOTS + 2;

/** An outline at `x`, `y`, with the font's slant taken out. */
export function polygonsOf(outline: Outline, slant = 0, x = 0, y = 0): number[][] {
  const polygons = flatten(outline, 0.003);
  for (const points of polygons) {
    for (let at = 0; at < points.length; at += 2) {
      points[at + 1] += y;
      points[at] += x - slant * points[at + 1];
    }
  }
  return polygons;
}

export function mapPicture(picture: Picture, move: (x: number, y: number) => [number, number]): Picture {
  return picture.map((polygons) =>
    polygons.map((points) => {
      const moved: number[] = [];
      for (let at = 0; at < points.length; at += 2) {
        const point = move(points[at], points[at + 1]);
        moved.push(point[0], point[1]);
      }
      return moved;
    }),
  );
}

export function pictureBounds(picture: Picture): Box {
  return polygonBounds(picture.flat());
}

const SLANT_STEP = 0.025;
const SLANT_STEPS = 18;
/** For one glyph, in square ems. */
const MOST_VOTES = 0.15;

/** How far the stems of a font lean to the right for each unit of height; 0 unless most of them agree. */
export function slantOf(outlines: readonly Outline[]): number {
  const lengths = new Float64Array(2 * SLANT_STEPS + 1);
  for (const outline of outlines) {
    const own = new Float64Array(lengths.length);
    for (const points of flatten(outline, 0.01)) {
      for (let at = 0, from = points.length - 2; at < points.length; from = at, at += 2) {
        const rise = points[at + 1] - points[from + 1];
        const step = Math.round((points[at] - points[from]) / rise / SLANT_STEP);
        if (Math.abs(step) <= SLANT_STEPS) own[SLANT_STEPS + step] += rise * rise;
      }
    }
    // Among round letters, one slash would outvote all the rest.
    const scale = Math.min(1, MOST_VOTES / Math.max(...own));
    for (const [step, length] of own.entries()) lengths[step] += scale * length;
  }
  const near = (step: number): number => lengths[step - 1] + 1.5 * lengths[step] + lengths[step + 1];
  let best = SLANT_STEPS;
  for (let step = SLANT_STEPS + 4; step < 2 * SLANT_STEPS; step++) if (near(step) > near(best)) best = step;
  const mirrored = near(2 * SLANT_STEPS - best);
  return near(best) > 2 * near(SLANT_STEPS) && near(best) > 3 * mirrored ? (best - SLANT_STEPS) * SLANT_STEP : 0;
}

const canvas = { width: SIZE, height: SIZE, ink: new Float32Array(SIZE * SIZE) };
/** For each row or column of pixels, the cell before it and the share that goes to the cell after it. */
const POSITIONS = Float32Array.from({ length: SIZE }, (_, pixel) =>
  Math.min(GRID - 1.001, Math.max(0, ((pixel + 0.5) * GRID) / SIZE - 0.5)),
);

function spread(features: Float32Array, column: number, row: number, direction: number, amount: number): void {
  const x = POSITIONS[column];
  const y = POSITIONS[row];
  const right = x - (x | 0);
  const below = (y - (y | 0)) * amount;
  const at = ((y | 0) * GRID + (x | 0)) * DIRECTIONS + direction;
  features[at] += (amount - below) * (1 - right);
  features[at + DIRECTIONS] += (amount - below) * right;
  features[at + GRID * DIRECTIONS] += below * (1 - right);
  features[at + (GRID + 1) * DIRECTIONS] += below * right;
}

/** Marks the middle of a detached bit of ink or a hole. They are small, and often all that tells two letters apart. */
function markSpot(features: Float32Array, { isInk, pixels, columns, rows }: Region): void {
  const x = (columns / pixels / SIZE) * COARSE_GRID - 0.5;
  const y = (rows / pixels / SIZE) * COARSE_GRID - 0.5;
  const strength = isInk ? Math.min(1, 60 / pixels + 0.2) : 1;
  for (let cell = 0; cell < SPOTS; cell++) {
    const distance = Math.sqrt(((cell % COARSE_GRID) - x) ** 2 + (Math.floor(cell / COARSE_GRID) - y) ** 2);
    features[EDGES + (isInk ? SPOTS : 0) + cell] += strength * Math.max(0, 1 - distance / 1.4);
  }
}

/** Each is from 0 to about 1. Size and position play no part. */
export function featuresOf(picture: Picture, { x0, y0, x1, y1 }: Box = pictureBounds(picture)): Float32Array {
  const width = Math.max(x1 - x0, 1e-4);
  const height = Math.max(y1 - y0, 1e-4);
  // The shorter side is stretched part of the way, so that narrow and wide designs come closer.
  const room = SIZE - 2 * MARGIN;
  const scaleX = (room * Math.min(1, (width / height) ** 0.4)) / width;
  const scaleY = (room * Math.min(1, (height / width) ** 0.4)) / height;
  const { ink } = canvas;
  ink.fill(0);
  for (const polygons of picture) {
    fillPolygons(canvas, polygons, [scaleX, scaleY, (SIZE - (x0 + x1) * scaleX) / 2, (SIZE - (y0 + y1) * scaleY) / 2]);
  }
  const features = new Float32Array(FEATURES);
  for (let row = 1; row < SIZE - 1; row++) {
    for (let column = 1, at = row * SIZE + 1; column < SIZE - 1; column++, at++) {
      // Sobel's gradient, split between the nearest axis and the nearest diagonal.
      const rising = ink[at + SIZE + 1] - ink[at - SIZE - 1];
      const falling = ink[at - SIZE + 1] - ink[at + SIZE - 1];
      const dx = rising + falling + 2 * (ink[at + 1] - ink[at - 1]);
      const dy = rising - falling + 2 * (ink[at + SIZE] - ink[at - SIZE]);
      const across = Math.abs(dx);
      const along = Math.abs(dy);
      if (across + along < 0.05) continue;
      spread(features, column, row, across > along ? (dx > 0 ? 0 : 1) : dy > 0 ? 2 : 3, Math.abs(across - along));
      spread(features, column, row, (dx > 0 ? 4 : 6) + (dy > 0 ? 0 : 1), Math.min(across, along) * Math.SQRT2);
    }
  }
  for (let at = 0; at < EDGES; at++) features[at] = features[at] < 0.3 ? 0 : Math.sqrt(features[at] / 48);
  // The first region is the paper around the ink.
  for (const region of regionsOf(ink, SIZE, 0.3).slice(1)) if (region.pixels >= 3) markSpot(features, region);
  features[FEATURES - (width > height ? 1 : 2)] = Math.min(1, Math.abs(Math.log(width / height)) / 2.5);
  return features;
}
