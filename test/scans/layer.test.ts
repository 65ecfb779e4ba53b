import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openInMupdf } from "../../scripts/lib/read/pdf/mupdf.ts";
import { extractText, fixPdf } from "../../scripts/lib/run/library/index.ts";
import { inVisualOrder } from "../../scripts/lib/write/pdf/right-to-left.ts";
import { needs } from "../support/programs.ts";
import { TEXT_READERS } from "../support/readers.ts";
import { typeset } from "../support/typeset.ts";
import { Work } from "../support/work.ts";
import { assertLooksAlike, assertReads, wordsOf } from "../write/pdf/support.ts";
import { OFFLINE, pdfOf, put } from "../write/records/support.ts";
import { pictureOf, printed, scanOf, TEXTS } from "./support.ts";

const PEERS = needs("tesseract", "pdftotext", "qpdf");
const WITH_OCR = { fontPath: [], ocr: true, jobs: 1 };
const ENGLISH = TEXTS.Latin.join(" ");
const PAGE = printed(TEXTS.Latin);

for (const [name, input, truth] of [
  ["in Devanagari", scanOf([printed(TEXTS.Devanagari)]), TEXTS.Devanagari],
  ["in Hebrew", scanOf([printed(TEXTS.Hebrew)]), TEXTS.Hebrew],
  ["askew, on a turned page", scanOf([printed(TEXTS.Latin, 1.5)], { page: "/Rotate 90" }), TEXTS.Latin],
]) {
  test(`a scan ${name} gets a layer that four readers copy, and is not fixed twice`, PEERS, async () => {
    const { bytes, notes } = await fixPdf(input, WITH_OCR);
    assert.deepEqual(notes, []);
    for (const [reader, read] of Object.entries(TEXT_READERS))
      assert.deepEqual(wordsOf(await read(bytes)).sort(), wordsOf(truth.join(" ")).sort(), reader);
    await assertLooksAlike(input, bytes);
    const { text, report } = await extractText(bytes, OFFLINE);
    assert.deepEqual([wordsOf(text), report.status], [wordsOf(truth.join(" ")), "ok"]);
    assert.equal((await fixPdf(bytes, WITH_OCR)).changed, false);
  });
}

test("a number within right-to-left text keeps its order in the layer", () => {
  assert.equal(inVisualOrder("ב-1,950."), ".1,950-ב");
});

test("a search of a scan lands on the printed word", PEERS, async () => {
  const find = async (pdf) => (await openInMupdf(pdf, [])).document.loadPage(0).search("farmers")[0][0];
  const [wanted, found] = [
    await find(typeset({ lines: TEXTS.Latin })),
    await find((await fixPdf(scanOf([PAGE]), WITH_OCR)).bytes),
  ];
  for (const [at, value] of wanted.entries()) assert.ok(Math.abs(found[at] - value) < 5, `${found} is not ${wanted}`);
});

const FOOTER = put(
  20,
  8,
  "Downloaded from the archive of the village library by a guest, for personal use only and not for sale or any other gain",
  "F",
  7,
);
const WATERMARK = `0.5 g BT /F 50 Tf .94 .34 -.34 .94 40 110 Tm (CONFIDENTIAL) Tj ET 0 g`;

test("a scan is known by its ink under a watermark and a footer", PEERS, async () => {
  const input = scanOf([PAGE], { over: `${WATERMARK} ${FOOTER}` });
  assert.equal((await extractText(input, OFFLINE)).report.status, "partial");
  const { text, report } = await extractText(input, WITH_OCR);
  assert.deepEqual([wordsOf(text).slice(-wordsOf(ENGLISH).length), report.unread_pages], [wordsOf(ENGLISH), []]);
  assert.equal(text.match(/Downloaded/g).length, 1);
});

test("an illustration, a blank page and a background are no unread pages", PEERS, async () => {
  const drawing = pictureOf(
    pdfOf("9 w 80 600 m 200 790 300 560 520 760 c S .4 g 300 570 120 90 re f 40 700 m 90 780 l 140 700 l f"),
  );
  const blank = { ...PAGE, pixels: PAGE.pixels.map(() => 255) };
  for (const options of [OFFLINE, WITH_OCR]) {
    for (const over of ["", FOOTER]) {
      const { text, report } = await extractText(scanOf([drawing, blank], { over }), options);
      assert.deepEqual([text.replace(/Downloaded.*|\s/g, ""), report.status], ["", "ok"]);
    }
  }
});

const BAD = TEXTS.Latin.map((_, at) =>
  put(50, 187 - 22 * at, "tbe rlver rlses ln tbe nortbern bllls and rnns", "F", 14),
).join("");

for (const [name, layer] of Object.entries({
  invisible: { over: `3 Tr ${BAD}` },
  "under the picture": { under: BAD },
})) {
  test(`an OCR layer that is ${name} is kept, and replaced on request`, PEERS, async () => {
    const input = scanOf([PAGE], layer);
    assert.equal((await fixPdf(input, WITH_OCR)).changed, false);
    const redo = { ...WITH_OCR, redoOcr: true };
    assert.deepEqual(wordsOf((await extractText(input, redo)).text), wordsOf(ENGLISH));
    const { bytes } = await fixPdf(input, redo);
    await assertLooksAlike(input, bytes);
    for (const fixed of [bytes, (await fixPdf(bytes, redo)).bytes]) await assertReads(fixed, ENGLISH);
  });
}

test("make takes OCR, OCR_LANG and TEXT_AS, and does again what they change", PEERS, async () => {
  const broken = typeset({ lines: TEXTS.Devanagari, toUnicode: "cmap" });
  const work = new Work({ "input/scan.pdf": scanOf([PAGE], { over: `3 Tr ${BAD}` }), "input/broken.pdf": broken });
  const fixed = (name) => readFileSync(work.path(`out/${name}.fixed.pdf`));
  work.make("text", "pdf");
  const layered = fixed("broken");
  assert.match(work.read("out/scan.txt"), /rlver/);
  work.make("pdf", "TEXT_AS=actual-text");
  assert.deepEqual([layered.includes("GlyphmendLayer"), fixed("broken").includes("GlyphmendLayer")], [true, false]);
  work.remove("input/broken.pdf");
  work.make("text", "pdf", "OCR=redo", "OCR_LANG=eng");
  for (const text of [work.read("out/scan.txt"), await TEXT_READERS.poppler(fixed("scan"))])
    assert.deepEqual(wordsOf(text), wordsOf(ENGLISH));
  assert.notEqual(work.attempt("text", "OCR=redo", "OCR_LANG=xyz").status, 0);
  assert.match(work.report("scan").errors.join(), /Install tesseract-ocr-xyz/);
});
