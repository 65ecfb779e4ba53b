import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fc from "fast-check";
import sharp from "sharp";
import { LimitError } from "../../scripts/lib/base/errors.ts";
import { BLANK, OutlineBuilder, toSvgPath } from "../../scripts/lib/base/geometry/outline.ts";
import { packagePath } from "../../scripts/lib/base/paths.ts";
import { rasterise } from "../../scripts/lib/base/raster/bitmap.ts";
import { encodePgm, encodePng } from "../../scripts/lib/base/raster/encode.ts";
import { openFace } from "../../scripts/lib/read/opentype/face.ts";

const UNIT = { x0: 0, y0: 0, x1: 1, y1: 1 };
const inkOf = ({ pixels }) => pixels.reduce((sum, grey) => sum + (255 - grey) / 255, 0);

function polygon(...points) {
  const pen = new OutlineBuilder();
  pen.moveTo(points[0], points[1]);
  for (let at = 2; at < points.length; at += 2) pen.lineTo(points[at], points[at + 1]);
  return { outline: pen.finish(), x: 0, y: 0 };
}

test("the ink of a triangle is its area", async () => {
  const coordinates = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.property(coordinates, ([a, b, c, d, e, f]) => {
      const area = Math.abs((c - a) * (f - b) - (e - a) * (d - b)) / 2;
      assert.ok(Math.abs(inkOf(rasterise([polygon(a, b, c, d, e, f)], 20, 0, UNIT)) - area * 400) < 0.1);
    }),
    { seed: 1 },
  );
});

test("what lies outside the frame is cut off, and leaves nothing behind", () => {
  assert.equal(inkOf(rasterise([polygon(-3, -3, 0.5, -3, 0.5, 4, -3, 4)], 10, 0, UNIT)), 50);
  assert.equal(inkOf(rasterise([polygon(2, 0, 3, 0, 3, 1), polygon(-2, 0, -3, 0, -3, 1)], 10, 0, UNIT)), 0);
  assert.equal(inkOf(rasterise([polygon(0.5, 0, 9, 0, 9, 1, 0.5, 1)], 10, 0, UNIT)), 50);
});

test("glyphs wound in opposite ways do not cancel", () => {
  assert.equal(inkOf(rasterise([polygon(0, 0, 1, 0, 1, 1, 0, 1), polygon(0, 0, 0, 1, 1, 1, 1, 0)], 10)), 100);
});

test("a blank glyph is white, and a giant one is refused", () => {
  assert.deepEqual([...rasterise([{ outline: BLANK, x: 0, y: 0 }], 10).pixels], [255, 255, 255, 255]);
  assert.throws(() => rasterise([polygon(0, 0, 1e4, 0, 0, 1e4)], 100), LimitError);
});

test("a letter is drawn as librsvg draws it, and survives encoding", async () => {
  const file = packagePath("node_modules/@fontsource/noto-serif/files/noto-serif-latin-400-normal.woff");
  const face = openFace(readFileSync(file));
  const outline = face.outline(face.shape("B")[0].glyph);
  const bitmap = rasterise([{ outline, x: 0, y: 0 }], 50, 0, UNIT);
  const svg = `<svg width="50" height="50" viewBox="0 -1000 1000 1000"><path d="${toSvgPath(outline)}"/></svg>`;
  const theirs = await sharp(Buffer.from(svg)).flatten({ background: "white" }).greyscale().raw().toBuffer();
  assert.ok(inkOf(bitmap) > 300);
  assert.ok(bitmap.pixels.every((grey, at) => Math.abs(grey - theirs[at]) < 32));
  assert.deepEqual(
    await sharp(await encodePng(bitmap))
      .greyscale()
      .raw()
      .toBuffer(),
    Buffer.from(bitmap.pixels),
  );
  assert.equal(encodePgm(bitmap).subarray(0, -2500).toString(), "P5\n50 50\n255\n");
});
