import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { cosine, DIMENSIONS, normalised } from "../../../scripts/lib/infer/look-alike/embedding.ts";
import { nearestItems } from "../../../scripts/lib/infer/look-alike/nearest.ts";
import { PackedMatrix } from "../../../scripts/lib/infer/look-alike/packed-matrix.ts";
import { regionsOf } from "../../../scripts/lib/infer/look-alike/regions.ts";

const SEEDED = { seed: 21, numRuns: 50 };
const integers = (length, most) =>
  fc.array(fc.integer({ min: -most, max: most }), { minLength: length, maxLength: length });

test("a packed product is exact, whatever the signs of its neighbours", async () => {
  const rows = fc.array(integers(7, 20), { minLength: 9, maxLength: 9 });
  await fc.assert(
    fc.property(rows, integers(9, 20), fc.integer({ min: 1, max: 4 }), (matrix, input, lanes) => {
      const product = new PackedMatrix(7, lanes, (row) => Int8Array.from(matrix[row])).multiply(
        Float32Array.from(input),
        1,
      );
      const plain = matrix[0].map((_, column) => matrix.reduce((sum, row, at) => sum + row[column] * input[at], 0));
      assert.deepEqual([...product.subarray(0, 7)], plain);
    }),
    SEEDED,
  );
});

test("the nearest items are found, and the far ones left", async () => {
  const [centre, ...others] = await fc.sample(integers(DIMENSIONS, 1000), { seed: 21, numRuns: 301, unbiased: true });
  const vector = normalised(Float32Array.from(centre));
  const items = others.map((noise, at) => ({
    vector: normalised(Float32Array.from(noise, (value, step) => value + (at / 100 - 1) * centre[step])),
  }));
  const ranked = items.toSorted((a, b) => cosine(vector, b.vector) - cosine(vector, a.vector));
  const few = nearestItems(vector, items, 0.3, 10);
  assert.ok(ranked.slice(0, 10).every((item) => few.includes(item)) && few.length < 60);
  const all = nearestItems(vector, items, 0.3, Infinity);
  assert.ok(items.every((item) => all.includes(item) || cosine(vector, item.vector) < 0.3));
  assert.ok(all.every((item) => cosine(vector, item.vector) > 0.25));
});

test("a ring, its hole, a dot at its corner and a fork are regions of their own", () => {
  const rows = ["..........", ".###..#.#.", ".#.#..#.#.", ".###..###.", "....#.....", ".........."];
  const ink = Float32Array.from(rows.join(""), (pixel) => Number(pixel === "#"));
  assert.deepEqual(
    regionsOf(ink, 10, 0.3)
      .map(({ isInk, pixels, columns, rows }) => [isInk, pixels, columns / pixels, rows / pixels])
      .slice(1),
    [
      [true, 8, 2, 2],
      [true, 7, 7, 15 / 7],
      [false, 1, 2, 2],
      [true, 1, 4, 4],
    ],
  );
});
