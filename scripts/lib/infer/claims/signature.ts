// A few numbers about an outline that one pass over its points can give, and what they are for each character.
import { machine } from "#machine";
import { MOVE, type Outline, operandCount, polygonBounds, QUAD } from "../../base/geometry/outline.ts";
import { once, remember } from "../../base/memo.ts";

/**
 * Bottom, height and width in ems. Then, in parts of the box, the centre of the ink and its spread across and up;
 * the correlation of x and y; and the number of holes.
 */
export type Signature = readonly number[];
export const BOTTOM = 0;
export const HEIGHT = 1;
export const WIDTH = 2;
/** How far each of the numbers usually strays between two designs. */
const SPREADS = [0.05, 0.07, 0.11, 0.045, 0.04, 0.03, 0.025, 0.09, 0.4];

/** A contour as a polygon. A curve counts as two straight edges that meet in its middle. Returns where the next starts. */
function corners(outline: Outline, start: number, points: number[]): number {
  let at = start;
  do {
    const verb = outline[at];
    const end = at + operandCount(verb) - 1;
    for (let axis = 0; axis < 2 && verb >= QUAD; axis++) {
      const ends = outline[at - 2 + axis] + outline[end + axis];
      const handles = outline[at + 1 + axis] + outline[end - 2 + axis];
      points.push(verb === QUAD ? (ends + handles) / 4 : (ends + 3 * handles) / 8);
    }
    points.push(outline[end], outline[end + 1]);
    at = end + 2;
  } while (at < outline.length && outline[at] !== MOVE);
  return at;
}

/** Adds a polygon's area, and its moments in x, y, x², y² and xy, by Green's theorem. Returns twice the area. */
function addMoments(sums: Float64Array, points: readonly number[]): number {
  const before = sums[0];
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    const u = points[from];
    const v = points[from + 1];
    const x = points[to];
    const y = points[to + 1];
    const cross = u * y - x * v;
    sums[0] += cross;
    sums[1] += (u + x) * cross;
    sums[2] += (v + y) * cross;
    sums[3] += (u * u + u * x + x * x) * cross;
    sums[4] += (v * v + v * y + y * y) * cross;
    sums[5] += (2 * u * v + u * y + x * v + 2 * x * y) * cross;
  }
  return sums[0] - before;
}

export function signatureOf(outline: Outline): Signature {
  const polygons: number[][] = [];
  for (let at = 0; at < outline.length; ) at = corners(outline, at, polygons[polygons.push([]) - 1]);
  const sums = new Float64Array(6);
  const areas = polygons.map((points) => addMoments(sums, points));
  const { x0, y0, x1, y1 } = polygonBounds(polygons);
  const area = sums[0];
  const x = sums[1] / 3 / area;
  const y = sums[2] / 3 / area;
  const across = Math.sqrt(sums[3] / 6 / area - x * x);
  const up = Math.sqrt(sums[4] / 6 / area - y * y);
  const correlation = (sums[5] / 12 / area - x * y) / across / up;
  const holes = areas.filter((own) => own / area < -0.01).length;
  const width = x1 - x0;
  const height = y1 - y0;
  return [y0, height, width, (x - x0) / width, (y - y0) / height, across / width, up / height, correlation, holes];
}

/** Documents with the same font share its outlines. */
export const signatureIn = remember(signatureOf);

const PER_SPREAD = Float64Array.from(SPREADS, (spread) => 1 / spread);

/** The sum of the squared differences in spreads, with a limit to what any one of them adds. It stops at `enough`. */
export function signatureDistance(a: Signature, b: Signature, from = 0, enough = Infinity): number {
  let total = 0;
  for (let at = from; at < PER_SPREAD.length && total < enough; at++) {
    const spreads = (a[at] - b[at]) * PER_SPREAD[at];
    if (spreads * spreads > 0) total += Math.min(25, spreads * spreads);
  }
  return total;
}

// The file is rows of 16-bit numbers by rising code point: the code point, then a signature in thousandths.
const ROW = 1 + SPREADS.length;

export function packSignatures(rows: readonly [codePoint: number, signature: Signature][]): Uint8Array {
  const numbers = rows.flatMap(([code, signature]) => [code, ...Array.from(signature, (value) => 1000 * value)]);
  return new Uint8Array(Int16Array.from(numbers).buffer);
}

const table = once(() => new Int16Array(new Uint8Array(machine.readShipped("data/look-alike/signatures.bin")).buffer));

/** The signatures of a character's usual designs, the commonest first; none if it is not known. */
export function signaturesOf(codePoint: number): Signature[] {
  const rows = table();
  let low = 0;
  let high = rows.length / ROW;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rows[middle * ROW] & 0xffff) < codePoint) low = middle + 1;
    else high = middle;
  }
  const signatures: Signature[] = [];
  for (let at = low * ROW; at < rows.length && (rows[at] & 0xffff) === codePoint; at += ROW) {
    signatures.push(SPREADS.map((_, field) => rows[at + 1 + field] / 1000));
  }
  return signatures;
}
