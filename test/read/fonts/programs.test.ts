import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { shapeHash } from "../../../scripts/lib/base/geometry/outline.ts";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { packTable, writeSfnt } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { testFont } from "../../support/typeset.ts";
import { assertDrawsLikeMupdf, cffProgram, embedding, fontOf, textOf, type1Program } from "./support.ts";

const latin = openFace(testFont("Latin"));

const cidFont = (map: number[], extra = "") => [
  `<</Subtype/Type0/Encoding/Identity-H${extra}/DescendantFonts[<</Subtype/CIDFontType2/CIDToGIDMap 3 0 R/BaseFont/Test
    /CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>/FontDescriptor<</FontFile2 2 0 R>>>>]>>`,
  ["", latin.sfnt],
  ["", packTable(map)],
];

const type3 = (procedure: string, matrix = ".001 0 0 .001", width = 600) => [
  `<</Type/Font/Subtype/Type3/FontBBox[0 0 0 0]/FontMatrix[${matrix} 0 0]/FirstChar 65/LastChar 65/Widths[${width}]
    /Encoding<</Differences[65/a65]>>/CharProcs<</a65 2 0 R>>/Resources<</XObject<</X 3 0 R>>>>>>`,
  ["", `${width} 0 d0 ${procedure}`],
  ["/Subtype/Form/BBox[0 0 999 999]/Matrix[2 0 0 1 0 0]", "0 0 200 300 re f"],
];

test("Type 1: curves, subroutines, flex, accents and the built-in encoding", async () => {
  const objects = embedding("FontFile", type1Program(), "", 4);
  await assertDrawsLikeMupdf(objects, [1, 2, 3]);
  const font = await fontOf(...objects);
  assert.deepEqual([textOf(font, 2), font.isBlank(32), font.isBlank(1)], ["Á", true, false]);
});

test("CFF, by name", async () => {
  await assertDrawsLikeMupdf(
    embedding("FontFile3", await cffProgram(), "/Encoding<</Differences[1/ae/fi]>>"),
    [1, 2, 65],
  );
});

test("TrueType, by name and by CID", async () => {
  const simple = embedding("FontFile2", latin.sfnt, "/Encoding/WinAnsiEncoding");
  const byCid = cidFont([0, 0, latin.glyphOf(0xe9)]);
  await assertDrawsLikeMupdf(simple, [65, 0x93, 0xe9]);
  await assertDrawsLikeMupdf(byCid, [2]);
  const outlines = [
    ...(await (await fontOf(...simple)).outlines([0xe9])),
    ...(await (await fontOf(...byCid)).outlines([2])),
  ];
  assert.equal(shapeHash(outlines[0]), shapeHash(outlines[1]));
});

test("a symbolic subset that numbers its glyphs as they come claims nothing", async () => {
  const glyphs = Array.from({ length: 70 }, (_, code) => latin.glyphOf(97 + (code % 26)));
  const cmap = packTable([0, 1, 3, 0, 0, 12, 6, 150, 0, 0xf000, 70, ...glyphs]);
  const objects = embedding("FontFile2", writeSfnt(new Map(latin.tables).set("cmap", cmap)), "", 4);
  await assertDrawsLikeMupdf(objects, [1, 32, 65]);
  assert.deepEqual((await fontOf(...objects)).claims(65), []);
});

test("the one glyph of an OCR layer's font is no picture of its letters", async () => {
  const font = await fontOf(...cidFont(new Array(100).fill(latin.glyphOf(32)), "/ToUnicode/Identity-H"));
  assert.deepEqual([font.isBlank(65), font.isBlank(32), await font.outlines([65])], [false, true, [undefined]]);
});

test("Type 3: fills, even-odd holes, strokes and forms", async () => {
  for (const procedure of [
    "0 0 m 0 700 500 700 500 0 c 250 -200 200 0 v f",
    "0 0 600 600 re 150 150 300 300 re f*",
    "100 w 2 J 0 0 m 500 0 l 500 500 l S 0 300 200 400 re S",
    "q 1 0 0 1 100 300 cm /X Do Q 0 0 100 100 re f 0 0 900 900 re n",
  ]) {
    await assertDrawsLikeMupdf(type3(procedure), [65]);
  }
});

test("Type 3: bitmaps in units of pixels, plain and fax-coded", async () => {
  const image = (entries, data) => type3(`40 0 0 40 0 0 cm BI /IM true/W 8/H 4${entries} ID ${data} EI`, "1 0 0 1", 40);
  await assertDrawsLikeMupdf(image("/D[1 0]/F/AHx", "f0 f0 ff 03>"), [65], 0.2);
  // Group 4: a row of two white and three black pixels, and three rows that repeat it.
  await assertDrawsLikeMupdf(image("/F[/AHx/CCF]/DP[null<</K -1/Columns 8>>]", "2f7fe0>"), [65], 0.2);
  const empty = await fontOf(...image("/F/AHx", "ffffffff>"));
  assert.deepEqual([empty.em, empty.isBlank(65), textOf(empty, 65)], [80, true, "A"]);
});

test("a Type 3 glyph that draws itself is a problem", async () => {
  const font = await fontOf(...type3("/X Do").slice(0, 2), ["/Subtype/Form", "/X Do /X Do"]);
  assert.deepEqual(await font.outlines([65]), [undefined]);
  assert.match(font.problems[0], /draws itself/);
});

test("a damaged program is named, and the encoding still reads", async () => {
  const font = await fontOf(...embedding("FontFile2", latin.sfnt.subarray(0, 200), "/Encoding/WinAnsiEncoding"));
  assert.deepEqual([textOf(font, 65), font.isBlank(65), await font.outlines([65])], ["A", false, [undefined]]);
  assert.match(font.problems[0], /program cannot be read/);
});

test("no damage makes a font throw, or give an outline that is not finite", async () => {
  const programs = { FontFile: type1Program(), FontFile2: latin.sfnt, FontFile3: await cffProgram() };
  const damage = fc.array(fc.tuple(fc.oneof(fc.nat(400), fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 30 });
  const property = fc.property(fc.constantFrom(...Object.keys(programs)), damage, async (key, changes) => {
    const program = Uint8Array.from(programs[key]);
    for (const [at, byte] of changes) program[at % program.length] = byte;
    const font = await fontOf(...embedding(key, program));
    const codes = [1, 2, 3, 32, 65, 200];
    for (const code of codes) [font.claims(code), font.isBlank(code), font.glyphIndex(code), font.width(code)];
    for (const outline of await font.outlines(codes)) assert.ok(outline?.every(Number.isFinite) ?? true);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});

/** The Latin font with the offsets of its loca table changed. */
function withOffsets(change: (offsets: number[]) => void): Uint8Array {
  const head = Buffer.from(latin.table("head"));
  const loca = Buffer.from(latin.table("loca"));
  const offsets = Array.from({ length: latin.glyphCount + 1 }, (_, at) =>
    head.readUInt16BE(50) ? loca.readUInt32BE(4 * at) : 2 * loca.readUInt16BE(2 * at),
  );
  change(offsets);
  head.writeUInt16BE(1, 50);
  const long = packTable(offsets.flatMap((offset) => [offset >>> 16, offset & 0xffff]));
  return writeSfnt(new Map([...latin.tables, ["head", head], ["loca", long]]));
}

test("a glyph whose loca entry falls keeps its ink, and one that lies beyond the table is not blank", async () => {
  const [t, glyph] = [116, latin.glyphOf(116)];
  const falling = withOffsets((offsets) => offsets.fill(0, glyph + 1));
  const font = await fontOf(...embedding("FontFile2", falling, "/Encoding/WinAnsiEncoding"));
  assert.equal(shapeHash((await font.outlines([t]))[0]), shapeHash(latin.outline(glyph)));
  const beyond = withOffsets((offsets) => offsets.fill(2 ** 24, glyph));
  const lost = await fontOf(...embedding("FontFile2", beyond, "/Encoding/WinAnsiEncoding"));
  assert.deepEqual([lost.isBlank(t), textOf(lost, t), lost.isBlank(32)], [false, "t", true]);
});

test("a TrueType font with no program and no encoding is read by its widths", async () => {
  const withWidths = (ae, oslash) =>
    fontOf(`<</Subtype/TrueType/BaseFont/ArialMT/FirstChar 241/Widths[${ae} 0 0 0 0 0 0 0 ${oslash}]>>`);
  assert.equal(textOf(await withWidths(889, 611), 241), "æ");
  assert.equal(textOf(await withWidths(556, 556), 241), "ñ");
});

test("a control code that a font without a program neither names nor measures is blank", async () => {
  const font = await fontOf("<</Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>");
  assert.deepEqual([font.isBlank(0), font.isBlank(68)], [true, false]);
});

test("a bar code, whose space has ink, keeps its codes, and a subset numbered from 32 does not", async () => {
  const codes = Array.from({ length: 224 }, () => latin.glyphOf(0x7c));
  const cmap = packTable([0, 1, 1, 0, 0, 12, 6, 10 + 2 * codes.length, 0, 32, codes.length, ...codes]);
  const program = writeSfnt(new Map([...latin.tables, ["cmap", cmap]]));
  const withWidths = (widths) => fontOf(...embedding("FontFile2", program, `/FirstChar 32/Widths[${widths}]`, 4));
  assert.equal(textOf(await withWidths("580 0 0 0 0 0 0 0 0 0 580"), 42), "*");
  assert.equal(textOf(await withWidths("580 ".repeat(11)), 42), undefined);
});
