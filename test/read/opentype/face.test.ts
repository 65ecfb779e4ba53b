import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { shapeHash } from "../../../scripts/lib/base/geometry/outline.ts";
import { readUnicodeCmap } from "../../../scripts/lib/read/opentype/cmap.ts";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { readLanguages, readSubstitutions } from "../../../scripts/lib/read/opentype/gsub.ts";
import { namedInstances, postScriptName } from "../../../scripts/lib/read/opentype/instances.ts";
import { testFont } from "../../support/typeset.ts";
import { collectionOf, variableFont } from "./support.ts";

const devanagari = openFace(testFont("Devanagari"));

test("shaping gives glyphs from left to right, with their clusters", () => {
  const [sign, ka, la] = devanagari.shape("किल");
  assert.deepEqual([sign.cluster, ka.cluster, la.cluster], [0, 0, 2]);
  assert.deepEqual(
    [ka.glyph, ka.x, la.advance],
    [devanagari.glyphOf(0x915), sign.advance, devanagari.advance(la.glyph)],
  );
  assert.deepEqual(
    openFace(testFont("Hebrew"))
      .shape("אב")
      .map(({ cluster }) => cluster),
    [1, 0],
  );
});

test("features and language change the glyphs", () => {
  const latin = openFace(testFont("Latin"));
  assert.deepEqual([latin.shape("fi").length, latin.shape("fi", { features: ["-liga"] }).length], [1, 2]);
  assert.ok(readLanguages(devanagari.table("GSUB")).includes("MAR "));
  assert.notEqual(devanagari.shape("ल", { language: "mr" })[0].glyph, devanagari.shape("ल")[0].glyph);
});

test("a collection's fonts, and a face that was destroyed, still draw", () => {
  const second = openFace(collectionOf(testFont("Latin"), testFont("Devanagari")), 1);
  assert.equal(postScriptName(second.tables), "NotoSansDevanagari-Regular");
  const glyph = second.glyphOf(0x915);
  devanagari.destroy();
  assert.ok(shapeHash(second.outline(glyph)) > 0);
  assert.equal(shapeHash(second.outline(glyph)), shapeHash(devanagari.outline(glyph)));
});

test("variations change the outlines", () => {
  const font = variableFont(testFont("Latin"));
  assert.deepEqual(namedInstances(openFace(font).tables), [{ wght: 900 }]);
  const shapes = [400, 650, 900]
    .map((wght) => openFace(font, 0, { wght }))
    .map((face) => shapeHash(face.outline(face.glyphOf(65))));
  assert.equal(new Set(shapes).size, 3);
});

test("GSUB holds the ligatures that shaping makes", () => {
  const [ra, virama] = [0x930, 0x94d].map((codePoint) => devanagari.glyphOf(codePoint));
  const reph = readSubstitutions(devanagari.table("GSUB")).find(({ features }) => features.has("rphf"));
  assert.deepEqual([reph.from, reph.to], [[ra, virama], [devanagari.shape("र्क")[1].glyph]]);
});

test("damaged cmap and GSUB tables are read without throwing", async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 40 });
  const damaged = (name, changes) => {
    const table = devanagari.table(name).slice();
    for (const [at, byte] of changes) table[at % table.length] = byte;
    return table;
  };
  const property = fc.property(damage, (changes) => {
    assert.ok(readSubstitutions(damaged("GSUB", changes)).every(({ from }) => from.length > 0));
    assert.ok([...readUnicodeCmap(damaged("cmap", changes)).keys()].every((codePoint) => codePoint <= 0x10ffff));
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
});
