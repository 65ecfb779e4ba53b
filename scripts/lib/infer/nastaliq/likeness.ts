// How alike two ligatures are, in different hands: by the strokes of their bodies, their sizes, and their dots.
import { featuresOf, type Picture, pictureBounds } from "../look-alike/features.ts";
import { type Ink, type Speck, sideOf } from "./ink.ts";

const GRID = 10;
const DIRECTIONS = 8;
const CELLS = GRID * GRID;

export interface Body {
  /** How much edge runs in each direction in each cell of a grid, as a vector of length 1. */
  edges: Float32Array;
  /** The same on a grid of half the size, which is quicker to compare and less strict. */
  coarse: Float32Array;
  width: number;
  height: number;
}

export interface Mark {
  /** From 0 at the left of the body to 1 at its right. */
  x: number;
  /** From -1 under the body to 1 over it. */
  side: number;
  /** Its area in dots, and its part of its box, which is lower for a sign such as hamza than for dots. */
  dots: number;
  fill: number;
}

export interface Shape {
  body: Body;
  marks: Mark[];
}

function normalised(values: Float32Array): Float32Array {
  const length = Math.sqrt(dot(values, values)) || 1;
  return values.map((value) => value / length);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function bodyOf(picture: Picture): Body {
  const box = pictureBounds(picture);
  const edges = normalised(featuresOf(picture, box).slice(0, CELLS * DIRECTIONS));
  const coarse = new Float32Array((CELLS / 4) * DIRECTIONS);
  for (let at = 0; at < edges.length; at++) {
    const cell = Math.floor(at / DIRECTIONS);
    const wide = Math.floor(cell / GRID / 2) * (GRID / 2) + Math.floor((cell % GRID) / 2);
    coarse[wide * DIRECTIONS + (at % DIRECTIONS)] += edges[at];
  }
  return { edges, coarse: normalised(coarse), width: box.x1 - box.x0, height: box.y1 - box.y0 };
}

/** The area of one dot, which is the mark of the pen's nib: a square on its corner. */
export function dotArea(specks: readonly Speck[]): number {
  const squares = specks.filter(
    ({ width, height, area }) => Math.abs(Math.log(width / height)) < 0.25 && area > 0.45 * width * height,
  );
  return squares.map(({ area }) => area).sort((a, b) => a - b)[Math.floor(0.3 * squares.length)] ?? 0.012;
}

export function marksOf({ body, specks }: Ink, unit: number): Mark[] {
  const { x0, x1 } = pictureBounds(body);
  return specks.map((speck) => ({
    x: (speck.x - x0) / (x1 - x0),
    side: Math.max(-1, Math.min(1, 2 * sideOf(speck, body))),
    dots: speck.area / unit,
    fill: speck.area / (speck.width * speck.height),
  }));
}

/** The image distortion model: each cell of `a` is compared with the likest of the nine cells of `b` round its place. */
function distortion(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let row = 0; row < GRID; row++) {
    for (let column = 0; column < GRID; column++) {
      const own = (row * GRID + column) * DIRECTIONS;
      let least = Infinity;
      for (let y = Math.max(0, row - 1); y <= Math.min(GRID - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(GRID - 1, column + 1); x++) {
          let sum = 0;
          for (let step = 0, other = (y * GRID + x) * DIRECTIONS; step < DIRECTIONS; step++) {
            const difference = a[own + step] - b[other + step];
            sum += difference * difference;
          }
          if (sum < least) least = sum;
        }
      }
      total += least;
    }
  }
  return total;
}

const WEIGHTS = { rigid: 25, elastic: 60, size: 25, marks: 5 };
/** How far hands differ in a mark's place, in ems, and in its fill. */
const SPREAD = 0.3;
const FILL = 0.2;

/** `scale` takes the template's lengths to the font's. All scores are log-likelihoods, 0 at best. */
export function sizeScore(body: Body, template: Body, scale: number): number {
  const ratio = (own: number, other: number): number => Math.log((own / scale + 0.2) / (other + 0.2));
  return -WEIGHTS.size * (ratio(body.width, template.width) ** 2 + ratio(body.height, template.height) ** 2);
}

export function roughScore(body: Body, template: Body): number {
  return -2 * WEIGHTS.rigid * (1 - dot(body.coarse, template.coarse));
}

export function strokeScore({ edges }: Body, template: Body): number {
  const elastic = (distortion(edges, template.edges) + distortion(template.edges, edges)) / 2;
  return -WEIGHTS.rigid * (1 - dot(edges, template.edges)) - WEIGHTS.elastic * elastic;
}

/** By the kernel distance between the two sets, so that two dots match whether they touch or not. */
export function markScore({ body, marks }: Shape, template: Shape): number {
  const kernel = (ones: readonly Mark[], others: readonly Mark[]): number => {
    let sum = 0;
    for (const a of ones) {
      for (const b of others) {
        const apart =
          (((a.x - b.x) * body.width) / (SPREAD * (0.6 + 0.4 * body.width))) ** 2 +
          (a.side - b.side) ** 2 +
          ((a.fill - b.fill) / FILL) ** 2;
        sum += a.dots * b.dots * Math.exp(-apart / 2);
      }
    }
    return sum;
  };
  const [own, other] = [kernel(marks, marks), kernel(template.marks, template.marks)];
  const squared = Math.max(0, own + other - 2 * kernel(marks, template.marks));
  // The more dots there are, the more their sizes and places differ.
  return (-WEIGHTS.marks * 2 * squared) / (1 + 0.5 * Math.sqrt(own + other) + 0.25 * Math.sqrt(squared));
}
