import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { shapeHash } from "../../../scripts/lib/base/geometry/outline.ts";
import { openCff } from "../../../scripts/lib/read/fonts/cff.ts";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { minimalTables, writeSfnt } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { compileTtx } from "../../../scripts/lib/read/opentype/ttx/compile.ts";
import { needs, scratch } from "../../support/programs.ts";
import { testFont } from "../../support/typeset.ts";
import { cffProgram } from "../fonts/support.ts";

function roundTrip(font: Uint8Array) {
  const folder = scratch();
  writeFileSync(join(folder, "font"), font);
  execFileSync("ttx", ["-q", "-x", "GPOS", "-o", join(folder, "font.ttx"), join(folder, "font")]);
  const [before, after] = [font, compileTtx(readFileSync(join(folder, "font.ttx")))].map((bytes) => openFace(bytes));
  const shapes = (face) => Array.from({ length: face.glyphCount }, (_, glyph) => shapeHash(face.outline(glyph)));
  assert.ok(new Set(shapes(before)).size > 50);
  assert.deepEqual(shapes(after), shapes(before));
  return { before, after };
}

test("a TrueType dump draws and shapes as its font does", needs("ttx"), () => {
  const { before, after } = roundTrip(testFont("Devanagari"));
  const glyphs = (face) => face.shape("शिक्षार्थियों द्वारा राष्ट्रीय हिंदी ऑफ़ श्रृंखला").map(({ glyph }) => glyph);
  assert.deepEqual(glyphs(after), glyphs(before));
});

test("a CFF dump draws as its font does", needs("ttx"), async () => {
  const cff = await cffProgram();
  roundTrip(writeSfnt(minimalTables(openCff(cff).glyphCount, 1000).set("CFF ", cff)));
});

test("a dump of some tables only is refused with the remedy", () => {
  assert.throws(() => compileTtx(Buffer.from("<ttFont><GSUB/></ttFont>")), /run ttx with no options/);
});

test("a dump's Shift-JIS cmap is not taken for Unicode", () => {
  const subtable = (encoding: number, code: number) =>
    `<cmap_format_4 platformID="3" platEncID="${encoding}"><map code="${code}" name="a"/></cmap_format_4>`;
  const dump = `<ttFont><GlyphOrder><GlyphID name=".notdef"/><GlyphID name="a"/></GlyphOrder>
    <glyf><TTGlyph name="a"/></glyf><cmap>${subtable(1, 0x3042)}${subtable(2, 0x82a0)}</cmap></ttFont>`;
  assert.deepEqual(openFace(compileTtx(Buffer.from(dump))).unicodes(), [0x3042]);
});
