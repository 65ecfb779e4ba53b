import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { wordKeyOf } from "../../../scripts/lib/decode/word-keys.ts";
import { MendedDocument } from "../../../scripts/lib/mend/document.ts";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { loadFont } from "../../../scripts/lib/read/fonts/load.ts";
import { u16, u32 } from "../../../scripts/lib/read/opentype/sfnt.ts";
import { repairPdf } from "../../../scripts/lib/write/pdf/repair.ts";
import { GLYPHMEND, scratch } from "../../support/programs.ts";
import { TEXT_READERS } from "../../support/readers.ts";
import {
  ALONE,
  assertLooksAlike,
  assertReads,
  build,
  FONT,
  LEGACY,
  mendWith,
  PEERS,
  qpdf,
  stream,
  textOf,
} from "./support.ts";

const page = (text) => stream(`BT /F 14 Tf 20 150 Td (${text}) Tj ET`);
const BROKEN = build({ objects: [page("ikta mukt")] });
const TEXT = "किता मुकत";

test("a sound PDF is copied byte for byte", async () => {
  const input = build({ objects: [page("Nothing is wrong with this page.")] });
  assert.deepEqual(await repairPdf(await mendPdf(input, ALONE)), { bytes: input, changed: false, notes: [] });
});

test("where ToUnicode is enough, the content stays as it is", PEERS, async () => {
  const input = build({ objects: [page("abc cab")] });
  const { bytes } = await repairPdf(await mendWith(input, { a: "ж", b: "у", c: "𝐀" }));
  await assertReads(bytes, "жу𝐀 𝐀жу");
  await assertLooksAlike(input, bytes);
  assert.ok(Buffer.from(bytes).includes(page("abc cab")));
});

test("invisible text holds characters beyond U+FFFF, and the bytes that strings escape", PEERS, async () => {
  const { bytes } = await repairPdf(
    await mendWith(build({ objects: [page("ik b cd")] }), { ...LEGACY, b: "𑀓", c: "ऩ", d: "ऍ" }),
  );
  await assertReads(bytes, "कि 𑀓 ऩऍ", { readers: ["poppler", "mupdf", "pdfjs"] });
});

test("an unknown glyph keeps its mapping, and so does a code that no page draws", PEERS, async () => {
  const cmap =
    "begincmap 1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <51> <0416> <5A> <042F> endbfchar endcmap";
  const input = build({
    objects: [stream("BT /F 14 Tf 20 150 Td (ikQ) Tj 0 -30 Td (Q) Tj ET"), stream(cmap)],
    font: FONT.replace(">>", "/ToUnicode 5 0 R>>"),
  });
  const unknown = { text: "\uFFFD", source: "none", confidence: 0 };
  const { bytes } = await repairPdf(await mendWith(input, { ...LEGACY, Q: unknown }));
  await assertReads(bytes, "किЖ Ж");
  const again = await mendPdf(bytes, ALONE);
  assert.equal(textOf(again), "कि\uFFFD\n\uFFFD\n\f");
  const font = loadFont(again.pdf.file.object(3));
  assert.deepEqual(
    [..."kZ"].map((letter) => font.claims(letter.charCodeAt(0))[0].text),
    ["क", "Я"],
  );
});

test("words that a person has joined or parted copy so, in both forms", PEERS, async () => {
  const { pdf, survey, maps } = await mendPdf(build({ objects: [page("in the gar den, inthe sun")] }), ALONE);
  const [, , gar, den, inthe] = Array.from(survey.pages[0].words, (id) => survey.words[id].glyphs);
  for (const [text, ...words] of [
    ["garden,", gar, den],
    ["in the", inthe],
  ])
    maps[0].set(wordKeyOf(survey, ...words).key, { text, source: "manual", confidence: 1 });
  const document = new MendedDocument(pdf, survey, maps, []);
  await assertReads((await repairPdf(document)).bytes, "in the garden, in the sun");
  const { bytes } = await repairPdf(document, { textAs: "actual-text" });
  await assertReads(bytes, "in the garden, in the sun", { readers: ["poppler", "pdfium"] });
});

test("a fixed PDF keeps its fonts and doubts, and is not fixed again", async () => {
  const document = await mendWith(BROKEN, { ...LEGACY, m: { text: "म", source: "ocr", confidence: 0.6 } });
  const { bytes } = await repairPdf(document);
  const again = await mendPdf(bytes, ALONE);
  const ids = ({ survey }) => survey.fonts.map((font) => font.id);
  assert.deepEqual(ids(again), ids(document));
  assert.deepEqual(again.maps, document.maps);
  assert.deepEqual(again.survey.glyphs, document.survey.glyphs);
  assert.deepEqual(await repairPdf(again), { bytes, changed: false, notes: [] });
});

test("threads give the same bytes", async () => {
  const objects = [page("ikta mukt"), stream("/P BMC BT /F 9 Tf 9 9 Td (ix) Tj ET EMC")];
  const input = build({
    objects,
    pages: Array.from({ length: 320 }, (_, index) => `/Contents ${4 + (index % 2)} 0 R`),
  });
  const document = await mendWith(input, LEGACY);
  assert.deepEqual((await repairPdf(document, { jobs: 3 })).bytes, (await repairPdf(document, { jobs: 1 })).bytes);
});

const FURNISHED = build({
  objects: [
    page("ikta mukt"),
    "<</Type/Outlines/First 6 0 R/Last 6 0 R/Count 1>>",
    "<</Title<FEFF0915000D0028>/Parent 5 0 R/Dest[10 0 R/XYZ 0.1234567891 -0.00000012 null]>>",
    "<</Type/Annot/Subtype/Link/Rect[0 0 9 9]/Border[0 0 0]/A<</S/URI/URI(urn:a\\)b)>>/Odd#20N#E4me true>>",
    "<</FT/Sig/T(Signature)/V<</Type/Sig/ByteRange[0 1 2 3]/Contents<00FF>>>>>",
    stream("<x:xmpmeta xmlns:x='adobe:ns:meta/'/>", "/Type/Metadata/Subtype/XML"),
  ],
  pages: ["/Contents 4 0 R/Annots[7 0 R]"],
  catalog: "/Outlines 5 0 R/AcroForm<</Fields[8 0 R]>>/Metadata 9 0 R",
});

test("bookmarks, links, fields and metadata survive, and a void signature is noted", PEERS, async () => {
  const { bytes, notes } = await repairPdf(await mendWith(FURNISHED, LEGACY));
  const objects = ["5", "6", "7", "8", "9"].map((number) => `--json-object=${number}`);
  const [before, after] = [FURNISHED, bytes].map(
    (file) =>
      JSON.parse(qpdf(file, "--json", "--json-key=qpdf", "--json-stream-data=inline", ...objects).stdout).qpdf[1],
  );
  assert.equal(Object.keys(before).length, 5);
  assert.deepEqual(after, before);
  assert.match(notes.join(), /voids the PDF's digital signature/);
});

test("object streams stay object streams", PEERS, async () => {
  const input = qpdf(FURNISHED, "--object-streams=generate", "--linearize", "-").stdout;
  const { bytes } = await repairPdf(await mendWith(input, LEGACY));
  assert.match(qpdf(bytes, "--show-xref").stdout.toString(), /: compressed/);
  await assertReads(bytes, TEXT);
  await assertLooksAlike(input, bytes);
});

for (const method of [["40"], ["128", "--use-aes=n"], ["128", "--use-aes=y"], ["256"]]) {
  test(`encryption ${method.join(" ")} keeps its passwords and permissions`, PEERS, async () => {
    const input = qpdf(
      BROKEN,
      "--allow-weak-crypto",
      "--encrypt",
      "user",
      "owner",
      ...method,
      "--extract=n",
      "--",
      "-",
    ).stdout;
    const { bytes } = await repairPdf(await mendWith(input, LEGACY, { passwords: ["user"] }));
    for (const password of ["user", "owner", "wrong"]) {
      const [before, after] = [input, bytes].map(
        (file) => qpdf(file, `--password=${password}`, "--show-encryption").stdout,
      );
      assert.equal(after.toString(), before.toString());
    }
    await assert.rejects(TEXT_READERS.mupdf(bytes), /encrypted/);
    await assertReads(bytes, TEXT, { password: "user" });
    await assertLooksAlike(input, bytes, "user");
  });
}

test("names that are not UTF-8 survive in an encrypted file", PEERS, async () => {
  const objects = [stream("BT /F#E4 14 Tf 20 150 Td (ikta mukt) Tj ET")];
  const plain = build({ objects, pages: ["/Contents 4 0 R/Resources<</Font<</F#E4 3 0 R>>>>"] });
  const input = qpdf(plain, "--encrypt", "user", "owner", "256", "--", "-").stdout;
  const { bytes } = await repairPdf(await mendWith(input, LEGACY, { passwords: ["user"] }));
  await assertReads(bytes, TEXT, { password: "user" });
  await assertLooksAlike(input, bytes, "user");
});

test("an encrypted file with a damaged table and a malformed object is repaired whole", PEERS, async () => {
  const sound = build({ objects: [page("ikta mukt"), "[/Damage]"], catalog: "/Extra 5 0 R" });
  const locked = qpdf(sound, "--encrypt", "user", "owner", "256", "--", "-").stdout.toString("latin1");
  const input = Buffer.from(locked.replace("[ /Damage", "( /Damage").replace("startxref\n", "$&1"), "latin1");
  assert.ok(input.includes("( /Damage"));
  const { bytes } = await repairPdf(await mendWith(input, LEGACY, { passwords: ["user"] }));
  await assertReads(bytes, TEXT, { password: "user" });
});

test("the font of the invisible text has a sound table directory", async () => {
  const { file } = (await mendPdf((await repairPdf(await mendWith(BROKEN, LEGACY))).bytes, ALONE)).pdf;
  const font = file
    .objectNumbers()
    .flatMap((number) => file.object(number).stream?.("FontFile2") ?? [])[0]
    .decode();
  const sum = (start: number, length: number) =>
    Array.from({ length: Math.ceil(length / 4) }, (_, i) => u32(font, start + 4 * i)).reduce((a, b) => a + b) % 2 ** 32;
  assert.deepEqual(
    [4, 6, 8, 10].map((at) => u16(font, at)),
    [6, 64, 2, 32],
  );
  assert.equal(u32(font, 16), sum(u32(font, 20), u32(font, 24)));
  assert.equal(sum(0, font.length), 0xb1b0afba);
});

test("glyphmend fix writes beside its input, and never over it", async () => {
  const folder = scratch();
  const input = join(folder, "a book.PDF");
  writeFileSync(input, BROKEN);
  mkdirSync(join(folder, "maps"));
  const [{ id }] = (await mendPdf(BROKEN, ALONE)).survey.fonts;
  const entries = [..."iktamu"].map((letter) => `00${letter.charCodeAt(0).toString(16)} = "${LEGACY[letter]}"\n`);
  writeFileSync(join(folder, "maps", `${id}.toml`), entries.join(""));
  const fix = (...args) =>
    spawnSync(process.execPath, [...GLYPHMEND, "fix", "--no-ocr", "--font-path=", ...args], {
      cwd: folder,
      encoding: "utf8",
    });

  const done = fix("a book.PDF", "--maps", "maps");
  assert.deepEqual([done.status, done.stdout, done.stderr], [0, "Wrote a book.fixed.pdf.\n", ""]);
  await assertReads(readFileSync(join(folder, "a book.fixed.pdf")), TEXT, { readers: ["mupdf"] });

  const refused = fix("a book.PDF", "-o", input);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /would overwrite the input/);
  assert.deepEqual(readFileSync(input), BROKEN);
});
