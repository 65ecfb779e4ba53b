import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gather } from "../../../scripts/lib/infer/ocr/gather.ts";
import { weigh } from "../../../scripts/lib/infer/weigh/weigh.ts";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { openInMupdf } from "../../../scripts/lib/read/pdf/mupdf.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { surveyPdf } from "../../../scripts/lib/read/survey/survey.ts";
import { extractText } from "../../../scripts/lib/run/library/index.ts";
import { repairPdf } from "../../../scripts/lib/write/pdf/repair.ts";
import { TEXT_FORMS } from "../../../scripts/lib/write/pdf/text-form.ts";
import { needs, scratch } from "../../support/programs.ts";
import { TEXT_READERS } from "../../support/readers.ts";
import { typeset } from "../../support/typeset.ts";
import { ALONE, assertLooksAlike, build, form, mendWith, PEERS, qpdf, stream, textOf, wordsOf } from "./support.ts";

/** ToUnicode alone could mend these, and so give the hidden word away. */
const CYRILLIC = { a: "д", b: "о", c: "м", s: "к", t: "т" };
const [SHOWN, SECRET] = ["дом", "кот"];
/** "sbt" lies from x = 120 to 139. */
const LINE = "BT /F 14 Tf 20 150 Td [(abc) -5530 (sbt) -3000 (abc)] TJ ET";
const BOX = "116 145 28 20 re";
const image = (entries = "") => `BI /W 1 /H 1 /BPC 8 /CS /G ${entries} ID a EI`;
const annotated = (entries) => ({
  objects: [stream(LINE), `<</Type/Annot/F 4/Rect[116 145 144 165]${entries}>>`, form("0 0 300 200 re f", "")],
  pages: ["/Contents 4 0 R/Annots[5 0 R]"],
});
const drawn = (content, resources = "") => ({ objects: [stream(content)], resources });
const STATES = "/ExtGState<</Half<</ca .5>>/Full<</ca 1>>/Multiply<</BM/Multiply>>>>";

const HIDING = {
  "a black box": drawn(`${LINE} ${BOX} f`),
  "a white box": drawn(`${LINE} 1 g ${BOX} f`),
  "two boxes that meet within a letter": drawn(`${LINE} 116 145 28 9 re f 116 154 28 11 re f`),
  "a rounded box": drawn(`${LINE} 120 144 m 140 144 l 146 144 146 166 140 166 c 120 166 l 114 166 114 144 120 144 c f`),
  "a thick stroke": drawn(`${LINE} 16 w 116 154 m 144 154 l S`),
  "a black highlight": drawn(`${LINE} /Multiply gs ${BOX} f`, STATES),
  "a box of its own colour behind it": drawn(`${BOX} f ${LINE}`),
  "a picture": drawn(`${LINE} 28 0 0 20 116 145 cm ${image()}`),
  "a hole in the clip": drawn(`0 0 300 200 re ${BOX} W* n ${LINE}`),
  "an annotation": annotated("/Subtype/Square/AP<</N 6 0 R>>"),
  "an annotation with no appearance": annotated("/Subtype/Square/IC[0 0 0]"),
};

for (const [name, parts] of Object.entries(HIDING)) {
  test(`text hidden by ${name} is in no output`, async () => {
    const document = await mendWith(build(parts), CYRILLIC);
    assert.deepEqual(wordsOf(textOf(document)), [SHOWN, SHOWN]);
    assert.deepEqual(wordsOf(await TEXT_READERS.pdfjs((await repairPdf(document)).bytes)), [SHOWN, SHOWN]);
  });
}

for (const [name, parts] of Object.entries({
  "a translucent box": drawn(`${LINE} /Half gs ${BOX} f`, STATES),
  "a yellow highlight": drawn(`${LINE} /Multiply gs 1 1 0 rg ${BOX} f`, STATES),
  "a box in a translucent group": {
    objects: [stream(`${LINE} /Half gs /X Do`), form(`/Full gs ${BOX} f`, "/Group<</S/Transparency>>")],
    resources: `${STATES}/XObject<</X 5 0 R>>`,
  },
  "a box that is clipped away": drawn(`${LINE} 0 0 50 50 re W n ${BOX} f`),
  "a frame": drawn(`${LINE} 110 140 40 30 re ${BOX} f* ${BOX} S`),
  "a line through it": drawn(`${LINE} 116 153 28 1 re f`),
  "a box of another colour behind it": drawn(`${BOX} f 1 g ${BOX} f 0 g ${LINE}`),
  "paint that it clips": drawn(`${LINE.replace("BT", "BT 7 Tr")} 0 0 300 200 re f`),
  "a box under a second printing": drawn(`${LINE} 1 g ${BOX} f 0 g ${LINE}`),
  "a stencil": drawn(`${LINE} 28 0 0 20 116 145 cm BI /W 1 /H 1 /IM true ID a EI`),
  "the scan that it is the OCR layer of": drawn(`${LINE} 1 g 0 0 300 200 re f 300 0 0 200 0 0 cm ${image()}`),
  "a picture, where it is invisible": drawn(`3 Tr ${LINE} 28 0 0 20 116 145 cm ${image()}`),
})) {
  test(`text is not hidden by ${name}`, async () => {
    const document = await mendWith(build(parts), CYRILLIC);
    assert.deepEqual([wordsOf(textOf(document)), document.survey.pages[0].hidden], [[SHOWN, SECRET, SHOWN], undefined]);
  });
}

for (const textAs of TEXT_FORMS) {
  test(`no reader finds hidden text in the ${textAs} form, nor after a second repair`, PEERS, async () => {
    const input = build({
      objects: [
        stream(`${LINE} ${BOX} f BT /F 14 Tf 20 20 Td (sbt) Tj ET q 0 0 1 1 re W n BT 20 100 Td (sbt) Tj ET Q`),
      ],
      pages: ["/Contents 4 0 R/CropBox[0 50 300 200]"],
    });
    const first = await repairPdf(await mendWith(input, CYRILLIC), { textAs });
    const second = await repairPdf(await mendWith(first.bytes, { c: "л" }), { textAs });
    for (const [reader, read] of Object.entries(TEXT_READERS)) {
      assert.doesNotMatch((await read(first.bytes)) + (await read(second.bytes)), /к|т/, reader);
      if (reader !== "pdfjs") assert.equal((await read(second.bytes)).match(/дол/g)?.length, 2, reader);
    }
    await assertLooksAlike(input, second.bytes);
  });
}

test("a form's text is not written where another page hides it", async () => {
  const input = build({
    objects: [stream("/X Do"), stream(`/X Do ${BOX} f`), form(LINE)],
    pages: ["/Contents 4 0 R", "/Contents 5 0 R"],
    resources: "/XObject<</X 6 0 R>>",
  });
  const { bytes, notes } = await repairPdf(await mendWith(input, CYRILLIC));
  assert.doesNotMatch(await TEXT_READERS.mupdf(bytes), /кот/);
  assert.match(notes.join(), /pages 1, 2 may copy wrongly/);
});

test("the words after a hidden one are found where they are printed", async () => {
  const input = build(drawn("/P BMC BT /F 14 Tf 120 150 Td (sbt   abc) Tj ET EMC 116 145 28 20 re f"));
  const { document } = await openInMupdf((await repairPdf(await mendWith(input, CYRILLIC))).bytes, []);
  assert.ok(Math.abs(document.loadPage(0).search(SHOWN)[0][0][0] - 150.4) < 1);
});

test("hidden words that the input gives rightly follow their page's text, and the report counts them", async () => {
  const input = build({
    objects: [stream(`${LINE} ${BOX} f BT 20 20 Td (cat) Tj ET`)],
    pages: ["/Contents 4 0 R/CropBox[0 50 300 200]"],
  });
  const { text, report } = await extractText(input, ALONE);
  assert.deepEqual([wordsOf(text), report.words.hidden], [["abc", "abc", "sbt", "cat"], 2]);
  assert.match(
    report.notes.join("\n"),
    /outside the crop box, on page 1: 1\..*\n.*covered or clipped away, on page 1: 1\./,
  );
  assert.equal((await repairPdf(await mendPdf(input, ALONE))).changed, false);
});

test("a box on the text changes no FONT, and a glyph that is always hidden is in no map", async () => {
  const [plain, boxed] = await Promise.all(
    [LINE, `${LINE} ${BOX} f`].map((each) => mendPdf(build(drawn(each)), ALONE)),
  );
  assert.equal(boxed.survey.fonts[0].id, plain.survey.fonts[0].id);
  assert.deepEqual(
    [...boxed.maps[0].values()].map(({ text }) => text),
    ["a", "b", "c"],
  );
});

test("what OCR reads of an encrypted PDF stays out of the cache", needs("tesseract", "qpdf"), async () => {
  const plain = typeset({
    lines: ["the witness lives by the harbour and keeps a small boat there"],
    toUnicode: "none",
    stripped: true,
  });
  const cached = [];
  for (const input of [qpdf(plain, "--encrypt", "user", "owner", "256", "--", "-").stdout, plain]) {
    process.env.XDG_CACHE_HOME = scratch();
    const survey = await surveyPdf(await openPdf(input, ["user"]));
    const open = [...survey.glyphs.keys()].filter((id) => !survey.glyphs[id].blank);
    await gather({ survey, settings: { ...ALONE, helperFonts: [] }, earlier: [], verdict: weigh(survey, []), open });
    cached.push(existsSync(join(process.env.XDG_CACHE_HOME, "glyphmend/ocr")));
  }
  assert.deepEqual(cached, [false, true]);
});
