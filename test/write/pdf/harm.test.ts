import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { writeSfnt } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { samplePages } from "../../../scripts/lib/write/pdf/check.ts";
import { repairPdf } from "../../../scripts/lib/write/pdf/repair.ts";
import { revise } from "../../../scripts/lib/write/pdf/revise.ts";
import { writeToUnicode } from "../../../scripts/lib/write/pdf/to-unicode.ts";
import { stream as binaryStream } from "../../support/pdf.ts";
import { needs } from "../../support/programs.ts";
import { TEXT_READERS } from "../../support/readers.ts";
import { testFont } from "../../support/typeset.ts";
import {
  ALONE,
  assertLooksAlike,
  assertReads,
  build,
  FONT,
  form,
  LEGACY,
  mendWith,
  PEERS,
  qpdf,
  stream,
  textOf,
  wordsOf,
} from "./support.ts";

const LINE = "BT /F 14 Tf 20 150 Td (ikta mukt) Tj ET";
const TEXT = "किता मुकत";
const fixed = async (input, entries = LEGACY, options = {}) => repairPdf(await mendWith(input, entries, options));

test("a field that readers draw in a repaired font keeps its value", PEERS, async () => {
  const field = "<</Type/Annot/Subtype/Widget/FT/Tx/T(name)/V(kta)/F 4/Rect[20 20 200 50]/DA(/F 18 Tf 0 g)>>";
  const input = build({
    objects: [stream(LINE), field],
    pages: ["/Contents 4 0 R/Annots[5 0 R]"],
    catalog: "/AcroForm<</Fields[5 0 R]/NeedAppearances true/DR<</Font<</F 3 0 R>>>>>>",
  });
  const { bytes } = await fixed(input);
  await assertLooksAlike(input, bytes);
  await assertReads(bytes, TEXT, { readers: ["pdfium", "pdfjs"] });
});

test("a TrueType font whose glyphs readers find through ToUnicode keeps it", PEERS, async () => {
  const tables = new Map(openFace(testFont("Devanagari")).tables);
  tables.delete("post");
  const texts = new Map([..."कमल"].map((letter, at) => [65 + at, letter]));
  const input = build({
    objects: [
      stream("BT /F 24 Tf 20 150 Td (ABC) Tj ET"),
      binaryStream(Buffer.from(writeSfnt(tables))),
      stream(writeToUnicode(texts, 1)),
    ],
    font:
      "<</Type/Font/Subtype/TrueType/BaseFont/Test/FirstChar 65/LastChar 67/Widths[760 600 680]/ToUnicode 6 0 R" +
      "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[65/g1/g2/g3]>>/FontDescriptor<</FontName/Test/Flags 32/FontFile2 5 0 R>>>>",
  });
  const { bytes, notes } = await fixed(input, { A: "न", B: "य", C: "न" });
  await assertLooksAlike(input, bytes);
  await assertReads(bytes, "नयन", { readers: ["poppler", "pdfium"] });
  assert.match(notes.join(), /pdf.js still gives its old text/);
});

test("a form that takes other resources from each page is drawn with each page's", PEERS, async () => {
  const page = (alpha) =>
    `/Contents 4 0 R/Resources<</Font<</F 3 0 R>>/XObject<</X 5 0 R>>/ExtGState<</G<</ca ${alpha}>>>>>>`;
  const input = build({ objects: [stream("/X Do"), form(`/G gs ${LINE}`, "")], pages: [page(1), page(0.3)] });
  await assertLooksAlike(input, (await fixed(input)).bytes);
});

/** By cell, the words in its tag, as Poppler finds them. */
function cellsOf(bytes) {
  const { stdout } = spawnSync("pdfinfo", ["-struct-text", "-"], { input: bytes, encoding: "utf8" });
  return stdout
    .split("TD")
    .slice(1)
    .map((cell) => cell.match(/[\p{Lo}\p{M}]+/gu)?.join(" "));
}

for (const [name, move, entries, expected] of [
  ["from left to right, with no move of the pen", "", LEGACY, ["किता", "मुकत", "क्षि"]],
  ["from right to left", "32 0 Td", { i: "א", k: "ב", t: "ג", a: "ד", m: "ה", u: "ו", x: "ז" }, ["אבגד", "הובג", "אז"]],
]) {
  test(`each cell of a tagged row keeps its own text ${name}`, needs("pdfinfo", "pdftoppm", "qpdf"), async () => {
    const cells = ["ikta", "mukt", "ix"].map((text, at) => `/TD <</MCID ${at}>> BDC ${move} (${text} ) Tj EMC`);
    const input = build({
      objects: [
        stream(`BT /F 14 Tf 20 150 Td ${cells.join(" ")} ET`),
        "<</Type/StructTreeRoot/K[6 0 R 7 0 R 8 0 R]/ParentTree<</Nums[0[6 0 R 7 0 R 8 0 R]]>>>>",
        ...cells.map((_, at) => `<</S/TD/P 5 0 R/Pg 9 0 R/K ${at}>>`),
      ],
      pages: ["/Contents 4 0 R/StructParents 0"],
      catalog: "/StructTreeRoot 5 0 R/MarkInfo<</Marked true>>",
    });
    const { bytes } = await fixed(input, entries);
    assert.deepEqual(cellsOf(bytes), expected);
    await assertLooksAlike(input, bytes);
    assert.deepEqual(cellsOf((await fixed(bytes, { x: entries.k })).bytes).slice(0, 2), expected.slice(0, 2));
  });
}

/** A page that uses, for a font of its own, the name that the repair gives its invisible font. */
const CLASHING = "/Contents 5 0 R/Resources<</Font<</F 3 0 R/GMLayer 6 0 R>>>>";
const OBJECTS = [
  stream(LINE),
  stream(`/P BMC ${LINE} BT /GMLayer 14 Tf 20 90 Td (OK) Tj ET EMC`),
  FONT.replace("Helvetica", "Courier"),
];

test("a page that the repair would harm stays as it was, and the others are repaired", PEERS, async () => {
  const input = build({ objects: OBJECTS, pages: ["/Contents 4 0 R", CLASHING, "/Contents 4 0 R", CLASHING] });
  const { bytes, changed, notes } = await fixed(input);
  assert.deepEqual(
    [changed, notes],
    [true, ["The repair would harm pages 2, 4, left as before. Take that text from the text output."]],
  );
  await assertLooksAlike(input, bytes);
  await assertReads(bytes, `${TEXT} ikta mukt OK ${TEXT} ikta mukt OK`);
});

test("where every page would be harmed, the PDF is copied, with a note", async () => {
  const input = build({ objects: OBJECTS, pages: [CLASHING] });
  const { bytes, changed, notes } = await fixed(input);
  assert.deepEqual([bytes, changed], [input, false]);
  assert.match(notes.join(), /copied as it is/);
});

test("a long book of like pages is checked on one of each kind", async () => {
  const objects = [stream(LINE), stream(`/P BMC ${LINE} EMC`)];
  const pages = Array.from({ length: 60 }, (_, index) => `/Contents ${index === 41 ? 5 : 4} 0 R`);
  const { constructs } = await revise(await mendWith(build({ objects, pages }), LEGACY), {}, []);
  assert.deepEqual([constructs.size, samplePages(constructs)], [60, [0, 41]]);
});

test("an encrypted PDF keeps its clear metadata, and passes qpdf's check", PEERS, async () => {
  const xmp = stream("<x:xmpmeta xmlns:x='adobe:ns:meta/'>KEPT</x:xmpmeta>", "/Type/Metadata/Subtype/XML");
  const plain = build({ objects: [stream(LINE), xmp], catalog: "/Metadata 5 0 R" });
  for (const method of [["256"], ["128", "--use-aes=y"]]) {
    const input = qpdf(
      plain,
      "--object-streams=generate",
      "--encrypt",
      "",
      "o",
      ...method,
      "--cleartext-metadata",
      "--",
      "-",
    ).stdout;
    const { bytes } = await fixed(input);
    assert.ok(Buffer.from(bytes).includes("KEPT") && qpdf(bytes, "--decrypt", "--qdf", "-").stdout.includes("KEPT"));
    assert.match(qpdf(bytes, "--show-encryption").stdout.toString(), /stream encryption method: AES/);
    await assertLooksAlike(input, bytes);
    await assertReads(bytes, TEXT);
  }
});

test("an encrypted PDF whose objects have later generations is repaired whole", PEERS, async () => {
  const plain = build({ objects: [stream(LINE)] }).toString("latin1");
  let row = 0;
  const bumped = plain
    .replace(/(?<=[\s[])([345]) 0 (R|obj)/g, "$1 1 $2")
    .replace(/00000 n/g, (old) => (++row > 2 ? "00001 n" : old));
  const saved = new mupdf.PDFDocument(Buffer.from(bumped, "latin1")).saveToBuffer("encrypt=aes-128,owner-password=o");
  const input = Buffer.from(saved.asUint8Array());
  assert.ok(input.includes("5 1 obj"));
  const { bytes } = await fixed(input);
  await assertLooksAlike(input, bytes);
  await assertReads(bytes, TEXT);
});

test("private keys have a prefix, and a file with the keys of version 0.1 still reads", PEERS, async () => {
  const content =
    "/P BMC BT /F 14 Tf 20 150 Td /Span <</ActualText <FEFF09260940>>> BDC (ikta) Tj EMC ( mukt) Tj ET EMC";
  const document = await mendWith(build({ objects: [stream(content)] }), LEGACY);
  const plain = qpdf((await repairPdf(document)).bytes, "--qdf", "-").stdout.toString("latin1");
  const former = {
    Font: "GlyphmendFont",
    ToUnicode: "GlyphmendToUnicode",
    Layer: "GlyphmendLayer",
    Span: "GM",
    Text: "GMText",
    Maps: "GlyphmendMaps",
  };
  assert.deepEqual(new Set(plain.match(/(?<=\/GLYM_)\w+/g)), new Set([...Object.keys(former), "TextAs"]));
  const renamed = plain.replace(/\/GLYM_(\w+)/g, (key, name) => (former[name] ? `/${former[name]}` : key));
  const old = spawnSync("fix-qdf", { input: Buffer.from(renamed, "latin1") }).stdout;
  assert.equal(textOf(await mendPdf(old, ALONE)), textOf(document));
  const { bytes } = await fixed(old, { m: "न" });
  assert.deepEqual(wordsOf(await TEXT_READERS.poppler(bytes)), ["दी", "नुकत"]);
});
