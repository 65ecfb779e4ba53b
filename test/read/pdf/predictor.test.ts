import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import * as mupdf from "mupdf";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { deflated, onePage } from "../../support/pdf.ts";

test("predicted rows decode as they do in mupdf", async () => {
  const layout = fc.record({
    predictor: fc.constantFrom(2, 15),
    colours: fc.integer({ min: 1, max: 4 }),
    bits: fc.constantFrom(1, 4, 8, 16),
    columns: fc.integer({ min: 1, max: 9 }),
    types: fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 1, maxLength: 6 }),
    noise: fc.uint8Array({ minLength: 100, maxLength: 100 }),
  });
  await fc.assert(
    fc.property(layout, async ({ predictor, colours, bits, columns, types, noise }) => {
      const depth = predictor === 2 ? 8 : bits;
      const length = Math.ceil((colours * depth * columns) / 8);
      const rows = types.flatMap((type, row) => [
        ...(predictor === 2 ? [] : [type]),
        ...noise.slice(row, row + length),
      ]);
      const parameters = `/DecodeParms<</Predictor ${predictor}/Colors ${colours}/BitsPerComponent ${depth}/Columns ${columns}>>`;
      const bytes = onePage("", { catalog: "/Sample 4 0 R", objects: [deflated(Buffer.from(rows), parameters)] });
      const theirs = new mupdf.PDFDocument(bytes).newIndirect(4).readStream().asUint8Array().slice();
      assert.deepEqual([...(await openPdf(bytes)).file.catalog.get("Sample").decode()], [...theirs]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
