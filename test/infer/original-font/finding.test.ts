import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { machine } from "#machine";
import { flatten } from "../../../scripts/lib/base/geometry/outline.ts";
import { gather as embedded } from "../../../scripts/lib/infer/embedded-font/gather.ts";
import { indexFolders } from "../../../scripts/lib/infer/original-font/font-index.ts";
import { gather } from "../../../scripts/lib/infer/original-font/gather.ts";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { packTable, writeSfnt } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { pdfOf } from "../../read/fonts/support.ts";
import { collectionOf, variableFont } from "../../read/opentype/support.ts";
import { testFont, testFontPath, typeset } from "../../support/typeset.ts";
import { ask, folderOf } from "./support.ts";

const LINE = "Sphinx of black quartz judge my vow";
const latin = testFont("Latin");
const stripped = typeset({ lines: [LINE], toUnicode: "none", stripped: true });

/** The line in a Type 3 font: renumbered, with its curves cut into lines, rounded, and `scale` times too large. */
function asType3(face, scale = 1) {
  const letters = [...new Set(LINE)].map((letter) => face.glyphOf(letter.charCodeAt(0)));
  const round = (value) => Math.round(value * 1500);
  const path = (points) =>
    points.map((value, at) => `${round(value)} ${at % 2 ? (at === 1 ? "m" : "l") : ""}`).join(" ");
  const font = `<</Subtype/Type3/FontMatrix[${scale / 1500} 0 0 ${scale / 1500} 0 0]/FirstChar 0
    /Widths[${letters.map((glyph) => round(face.advance(glyph))).join(" ")}]
    /Encoding<</Differences[0 ${letters.map((_, i) => `/x${i}`).join("")}]>>
    /CharProcs<<${letters.map((_, i) => `/x${i} ${i + 2} 0 R`).join("")}>>>>`;
  const procedures = letters.map((glyph) => [
    "",
    `0 0 d0 ${flatten(face.outline(glyph), 0.0005).map(path).join(" ")} f`,
  ]);
  const codes = Buffer.from([...LINE].map((letter) => letters.indexOf(face.glyphOf(letter.charCodeAt(0)))));
  return pdfOf([font, ...procedures], `BT /F 10 Tf 20 500 Td <${codes.toString("hex")}> Tj ET`, 600);
}

/** The Latin font with no layout tables, whose cmap gives the glyphs of `drawn` to the characters from A on. */
function eightBit(drawn: string, font = latin) {
  const face = openFace(font);
  const glyphs = [...drawn].map((letter) => face.glyphOf(letter.charCodeAt(0)));
  const cmap = packTable([0, 1, 3, 1, 0, 12, 6, 10 + 2 * glyphs.length, 0, 65, glyphs.length, ...glyphs]);
  return writeSfnt(new Map([...face.tables].filter(([tag]) => !/^(G...|post)$/.test(tag))).set("cmap", cmap));
}

test("a font that was converted, rounded and scaled is found in a collection", async () => {
  const helperFonts = [folderOf({ "Both Weights.TTC": collectionOf(testFont("Latin", "sans", 700), latin) })];
  for (const scale of [1, 1.37]) {
    const { text, evidence } = await ask(gather, asType3(openFace(latin), scale), { helperFonts });
    assert.equal(text, LINE);
    assert.deepEqual(
      evidence.originals.map(({ path, index }) => [basename(path), index]),
      [["Both Weights.TTC", 1]],
    );
  }
});

test("a variable font is found at a named instance, and between two", async () => {
  const font = variableFont(latin);
  const helperFonts = [folderOf({ "variable.ttf": font })];
  for (const wght of [900, 590]) {
    const { text, evidence } = await ask(gather, asType3(openFace(font, 0, { wght })), { helperFonts });
    assert.equal(text, LINE);
    assert.ok(Math.abs(evidence.originals[0].variations.wght - wght) < 15);
  }
});

test("another weight of the family is not the original", async () => {
  const helperFonts = [folderOf({ "bold.woff": testFont("Latin", "sans", 700) })];
  assert.deepEqual((await ask(gather, typeset({ lines: [LINE] }), { helperFonts })).evidence.proposals, []);
});

test("helper fonts are always tried, and FONT_PATH only for open glyphs", async () => {
  const folders = [folderOf({ "font.woff": latin })];
  const wrong = typeset({ lines: [LINE], toUnicode: "wrong", stripped: true });
  assert.equal((await ask(gather, wrong, { helperFonts: folders }, [])).text, LINE);
  assert.deepEqual((await ask(gather, wrong, { fontPath: folders }, [])).evidence.proposals, []);
  assert.equal((await ask(gather, wrong, { fontPath: folders })).text, LINE);
});

test("a font that cannot be read is named and passed over", async () => {
  const files = {
    "cut.ttf": openFace(latin).sfnt.subarray(0, 900),
    "empty.otf": "",
    "ill.ttx": "<ttFont>",
    "web.woff2": "wOF2",
  };
  const folder = folderOf({ ...files, "font.woff": latin });
  const { text, evidence } = await ask(gather, stripped, { helperFonts: [folder] });
  assert.equal(text, LINE);
  assert.deepEqual(
    evidence.notes.map((note) => /the font (\S+)/.exec(note)[1]),
    Object.keys(files),
  );
});

test("the index follows a font that is replaced, and outlives a damaged cache", async () => {
  const folder = folderOf({ "font.woff": testFont("Greek") });
  assert.deepEqual((await ask(gather, stripped, { helperFonts: [folder] })).evidence.originals, []);
  writeFileSync(join(folder, "font.woff"), latin);
  for (const file of readdirSync(`${machine.cache.folder()}/font-index`))
    writeFileSync(`${machine.cache.folder()}/font-index/${file}`, "junk");
  assert.equal((await ask(gather, stripped, { helperFonts: [folder] })).text, LINE);
});

test("a legacy font's Latin cmap does not vouch for Latin claims", async () => {
  const font = eightBit("कखगघचछजझटठडढणतथदधन", testFont("Devanagari"));
  const pdf = typeset({ lines: ["ABCDEFGHIJKLMNOPQR"], font });
  assert.deepEqual((await ask(embedded, pdf)).evidence.proposals, []);
  assert.deepEqual(
    (await ask(gather, pdf, { helperFonts: [folderOf({ "legacy.ttf": font })] })).evidence.proposals,
    [],
  );
});

test("a cmap that only numbers the glyphs does not overturn the PDF's mapping", async () => {
  const helperFonts = [folderOf({ "numbered.ttf": eightBit([...new Set(LINE)].join("")) })];
  const { evidence } = await ask(gather, typeset({ lines: [LINE] }), { helperFonts });
  assert.deepEqual([evidence.originals.length, evidence.proposals], [1, []]);
});

test("a healthy Latin font's tables are not asked", async () => {
  assert.deepEqual((await ask(embedded, typeset({ lines: [LINE] }))).evidence.proposals, []);
});

test("a WOFF2 font is read", async () => {
  const helperFonts = [folderOf({ "font.woff2": readFileSync(`${testFontPath("Latin")}2`) })];
  const { text, evidence } = await ask(gather, stripped, { helperFonts });
  assert.deepEqual([text, evidence.notes], [LINE, []]);
});

test("fonts of a collection that share outlines but not their em are measured apart", async () => {
  const collection = collectionOf(latin, latin);
  const [first, second] = [12, 16].map((at) => collection.readUInt32BE(at));
  const record = (tag: string, font: number) => collection.indexOf(tag, font);
  for (const tag of ["glyf", "loca"])
    collection.copy(collection, record(tag, second), record(tag, first), record(tag, first) + 16);
  collection.writeUInt16BE(2000, collection.readUInt32BE(record("head", second) + 8) + 18);
  const { faces } = await indexFolders([folderOf({ "both.ttc": collection })]);
  const [large, small] = faces.map(({ boxes }) => Math.max(...boxes));
  assert.ok(Math.abs(large - 2 * small) <= 1);
});

test("a font folder that cannot be searched is passed over", async () => {
  const loop = join(folderOf({}), "loop");
  symlinkSync(loop, loop);
  assert.equal((await ask(gather, stripped, { fontPath: [loop, folderOf({ "font.woff": latin })] })).text, LINE);
});

const CJK = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

test("a CJK font on FONT_PATH is measured only when asked for, whatever is cached", {
  skip: !existsSync(CJK),
}, async () => {
  const counts = [];
  for (const withEastAsian of [false, true, false])
    counts.push((await indexFolders([CJK], withEastAsian)).faces.length);
  assert.deepEqual(counts.map(Boolean), [false, true, false]);
});
