// A few numbers about an outline that one pass over its points can give, and what they are for each character.
import { readFileSync } from "node:fs";
import { once } from "../fonts/data.ts";
import type { Outline } from "../geometry/outline.ts";
import { CUBIC, MOVE, operandCount, QUAD } from "../geometry/outline.ts";
import { packagePath } from "../paths.ts";

/**
 * Bottom, height and width in ems. Then, in parts of the box, the centre of the ink and its spread across and up;
 * the correlation of x and y; and the number of holes.
 */
export type Signature = ArrayLike<number>;
export const [BOTTOM, HEIGHT, WIDTH] = [0, 1, 2];
/** How far each of the numbers usually strays between two designs. */
const SPREADS = [0.05, 0.07, 0.11, 0.045, 0.04, 0.03, 0.025, 0.09, 0.4];

/** A curve counts as two straight edges that meet in its middle. */
function corners(outline: Outline, at: number, points: number[]): void {
  const verb = outline[at];
  const end = at + operandCount(verb) - 1;
  for (let axis = 0; axis < 2 && (verb === QUAD || verb === CUBIC); axis++) {
    const ends = outline[at - 2 + axis] + outline[end + axis];
    const handles = outline[at + 1 + axis] + outline[end - 2 + axis];
    points.push(verb === QUAD ? (ends + handles) / 4 : (ends + 3 * handles) / 8);
  }
  points.push(outline[end], outline[end + 1]);
}

/** The moments of the ink come from its edges by Green's theorem. */
export function signatureOf(outline: Outline): Signature {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  let [area, mx, my, mxx, myy, mxy] = [0, 0, 0, 0, 0, 0];
  const areas: number[] = [];
  for (let at = 0; at < outline.length; ) {
    const points: number[] = [];
    do {
      corners(outline, at, points);
      at += 1 + operandCount(outline[at]);
    } while (at < outline.length && outline[at] !== MOVE);
    const before = area;
    for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
      const u = points[from];
      const v = points[from + 1];
      const x = points[to];
      const y = points[to + 1];
      const cross = u * y - x * v;
      area += cross;
      mx += (u + x) * cross;
      my += (v + y) * cross;
      mxx += (u * u + u * x + x * x) * cross;
      myy += (v * v + v * y + y * y) * cross;
      mxy += (2 * u * v + u * y + x * v + 2 * x * y) * cross;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < bottom) bottom = y;
      if (y > top) top = y;
    }
    areas.push(area - before);
  }
  const [width, height, x, y] = [right - left, top - bottom, mx / 3 / area, my / 3 / area];
  const [across, up] = [Math.sqrt(mxx / 6 / area - x * x), Math.sqrt(myy / 6 / area - y * y)];
  const correlation = (mxy / 12 / area - x * y) / across / up;
  const holes = areas.filter((own) => own / area < -0.01).length;
  return [
    bottom,
    height,
    width,
    (x - left) / width,
    (y - bottom) / height,
    across / width,
    up / height,
    correlation,
    holes,
  ];
}

/** The sum of the squared differences in spreads, with a limit to what any one of them adds. */
export function signatureDistance(a: Signature, b: Signature, from = 0): number {
  let total = 0;
  for (let at = from; at < SPREADS.length; at++) total += Math.min(25, ((a[at] - b[at]) / SPREADS[at]) ** 2 || 0);
  return total;
}

// The file is rows of 16-bit numbers by rising code point: the code point, then a signature in thousandths.
const ROW = 1 + SPREADS.length;

export function packSignatures(rows: readonly [codePoint: number, signature: Signature][]): Uint8Array {
  const numbers = rows.flatMap(([code, signature]) => [code, ...Array.from(signature, (value) => 1000 * value)]);
  return new Uint8Array(Int16Array.from(numbers).buffer);
}

const table = once(
  () => new Int16Array(new Uint8Array(readFileSync(packagePath("data", "look-alike", "signatures.bin"))).buffer),
);

/** The signatures of a character's usual designs, the commonest first; none if it is not known. */
export function signaturesOf(codePoint: number): Signature[] {
  const rows = table();
  let [low, high] = [0, rows.length / ROW];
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
