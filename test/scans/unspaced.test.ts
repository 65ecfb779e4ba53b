import assert from "node:assert/strict";
import { test } from "node:test";
import { joinUnspaced } from "../../scripts/lib/scans/unspaced.ts";

function joined(...placed) {
  const line = placed.map(([text, x]) => ({ text, confidence: 0.9, box: { x0: x, y0: 0, x1: x + 8, y1: 10 } }));
  return joinUnspaced(line).map((word) => word.text);
}

test("OCR's single letters are joined in scripts without spaces, up to a real gap", () => {
  assert.deepEqual(joined(["ค", 0], ["\u0E4D", 0], ["า", 9], ["ท", 18], ["ี", 40], ["ก", 70]), ["คำที", "ก"]);
  assert.deepEqual(joined(["中", 0], ["文", 9], ["a", 18], ["b", 27]), ["中文", "a", "b"]);
});
