import assert from "node:assert/strict";
import { test } from "node:test";
import { shippedFace } from "../../../scripts/lib/read/opentype/shipped-fonts.ts";
import { ALPHABETS } from "../../../scripts/lib/unicode/alphabets.ts";

test("every script but Han and Hangul comes with a font that draws it", () => {
  const drawn = ({ name, probe }) =>
    shippedFace(name)
      ?.shape(probe)
      .every(({ glyph }) => glyph > 0);
  assert.deepEqual(
    ALPHABETS.filter((alphabet) => !drawn(alphabet)).map(({ name }) => name),
    ["Han", "Hangul"],
  );
});

test("the fonts keep their layout tables", () => {
  assert.equal(shippedFace("Devanagari").shape("क्ष").length, 1);
  assert.ok(
    shippedFace("Arabic")
      .shape("بب")
      .every(({ glyph }) => glyph !== shippedFace("Arabic").glyphOf(0x628)),
  );
});
