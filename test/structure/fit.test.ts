import assert from "node:assert/strict";
import { test } from "node:test";
import { DESIGN_BITS, Labels, labelNumber } from "../../tools/structure/labels.ts";
import { exampleOf, regress } from "../../tools/structure/regression.ts";

test("regression finds the log odds of its examples", () => {
  // One in four without the feature, and three in four with it.
  const examples = [false, true].flatMap((on) =>
    Array.from({ length: 400 }, (_, at) => exampleOf({ on }, (at % 4 === 0) !== on)),
  );
  const [bias, weight] = regress(examples, 0.001);
  assert.ok(Math.abs(bias + Math.log(3)) < 0.01 && Math.abs(weight - 2 * Math.log(3)) < 0.01);
});

test("a colour carries its label's number beside the design's own colour", () => {
  const labels = new Labels();
  for (let number = 1; number < 4096; number++) {
    const colour = Number.parseInt(labels.add({ kind: "other" }, 0x3070c0), 16);
    assert.deepEqual([labelNumber(colour), colour & DESIGN_BITS], [number, 0x3070c0]);
  }
  assert.throws(() => labels.add({ kind: "other" }), /too many/);
});
