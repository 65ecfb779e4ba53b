import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BLANK,
  flatten,
  OutlineBuilder,
  outlineBounds,
  shapeHash,
  toSvgPath,
  transformOutline,
} from "../../../scripts/lib/base/geometry/outline.ts";

function arch(closing = false) {
  const builder = new OutlineBuilder();
  builder.moveTo(9, 9);
  builder.moveTo(0, 0);
  builder.quadTo(500, 1000, 1000, 0);
  if (closing) builder.lineTo(0, 0);
  return builder.finish(0.001);
}

test("bounds hold the ink, not the control points", () => {
  const { x0, y0, x1, y1 } = outlineBounds(arch());
  assert.deepEqual([x0, y0, x1], [0, 0, 1]);
  assert.ok(Math.abs(y1 - 0.5) < 0.001);
});

test("a shape's hash ignores empty moves and closing lines, but not its place", () => {
  assert.equal(shapeHash(arch()), shapeHash(arch(true)));
  assert.notEqual(shapeHash(arch()), shapeHash(transformOutline(arch(), [1, 0, 0, 1, 0, 0.01])));
  assert.ok(Number.isSafeInteger(shapeHash(arch())) && shapeHash(arch()) > 0);
  assert.equal(shapeHash(BLANK), 0);
});

test("a flattened curve lies on the curve", () => {
  const [points] = flatten(arch());
  assert.ok(points.length > 10);
  for (let at = 0; at < points.length; at += 2) {
    assert.ok(Math.abs(points[at + 1] - 2 * points[at] * (1 - points[at])) < 1e-6);
  }
});

test("SVG path data has y down", () => {
  assert.equal(toSvgPath(arch()), "M0 0Q500 -1000 1000 0Z");
});
