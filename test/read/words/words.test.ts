import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import * as mupdf from "mupdf";
import { openFace } from "../../../scripts/lib/read/opentype/face.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { mergeParts } from "../../../scripts/lib/read/survey/merge.ts";
import { surveyPart } from "../../../scripts/lib/read/survey/part.ts";
import { at, onePage, textOf } from "../../support/pdf.ts";
import { testFont, typeset } from "../../support/typeset.ts";

const line = (operators) => `BT /F 10 Tf 50 700 Td ${operators} ET\n`;
const span = (text, shown) =>
  `/Span<</ActualText<FEFF${Buffer.from(text, "utf16le").swap16().toString("hex")}>>>BDC (${shown}) Tj EMC`;

const CASES = [
  ["gaps are spaces and kerning is not", line("[(W) 80 (or) -30 (ds) -250 (apart)] TJ"), "Words apart"],
  ["a blank that takes no room is no space", line("[(joi ) 278 (ned up)] TJ"), "joined up"],
  ["spaces squeezed to fit a line are spaces", line("-1.9 Tw (tight as can be) Tj"), "tight as can be"],
  ["an accent drawn before its letter joins it", line("[(r\\264) 444 (esum\\264) 444 (e)] TJ"), "résumé"],
  ["so does one drawn after it", line("[(re) 444 (\\264) -111 (sume) 444 (\\264)] TJ"), "résumé"],
  ["letter-spaced words stay whole", line("3 Tc (WIDE TITLE) Tj"), "WIDE TITLE"],
  ["single letters apart stay apart", line("[(a) -333 (b) -333 (c) -333 (d) -333 (e)] TJ"), "a b c d e"],
  ["a superscript stays on its line", line("(E=mc) Tj 4 Ts /F 7 Tf (2) Tj 0 Ts /F 10 Tf ( holds) Tj"), "E=mc2 holds"],
  [
    "a line printed four times appears once",
    [0, 0.3, 0.6, 0.3].map((shift) => at(50 + shift, 700 + shift, "all bold letters")).join(""),
    "all bold letters",
  ],
  ["so do glyphs printed twice each", line("[(h) 540 (h) 0 (i) 210 (i) 0 (l) 210 (l) 0 (l) 210 (l)] TJ"), "hill"],
  ["other text printed on top is kept", at(50, 700, "underneath it") + at(52, 700, "OVERLAY"), "underneath it OVERLAY"],
  ["a hole filled later", line("[(mi) -556 (dle of it)] TJ") + at(60.55, 700, "d"), "middle of it"],
  ["a hole filled at once in another font", line("[(2) -611 (.)] TJ /T 10 Tf 5.56 0 Td [(L) -278 (mol)] TJ"), "2L.mol"],
  [
    "turned text follows level text",
    `${at(50, 700, "level text here")}BT /F 10 Tf 0 1 -1 0 20 300 Tm (margin) Tj ET`,
    "level text here\nmargin",
  ],
  ["sound ActualText is kept", line(`(a ) Tj ${span("किताब", "xyz")} ( b) Tj`), "a किताब b"],
  ["ActualText over several words is shared out", line(span("one two", "x y")), "one two"],
  ["unsound ActualText is not", line(span("\uFFFD", "real")), "real"],
];
for (const [name, content, expected] of CASES)
  test(name, async () => assert.equal(await textOf(onePage(content)), `${expected}\n\f`));

test("the order of drawing does not matter", async () => {
  const rows = [0, 1, 2].map((row) => [0, 1, 2, 3].map((column) => `w${row}${column}`));
  const drawn = rows.flatMap((words, row) => words.map((word, column) => at(50 + 22 * column, 700 - 12 * row, word)));
  const property = fc.property(fc.shuffledSubarray(drawn, { minLength: drawn.length }), async (order) => {
    assert.equal(await textOf(onePage(order.join(""))), `${rows.map((words) => words.join(" ")).join("\n")}\n\f`);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test("a right-to-left mark that starts a line belongs to that line", async () => {
  const lines = ["טז", "קַזְ"];
  assert.equal(await textOf(typeset({ lines })), `${lines.join("\n").normalize()}\n\f`);
});

test("a space left out after a sign is still a space, in a font that draws its others", async () => {
  const pdf = new mupdf.PDFDocument(typeset({ lines: ["তবু ইহার একটু বেশি"] }));
  const contents = pdf.findPage(0).get("Contents");
  const drawn = contents.readStream().asString();
  const space = `<${openFace(testFont("Bengali")).glyphOf(0x20).toString(16).padStart(4, "0")}>`;
  assert.ok(drawn.includes(space));
  contents.writeStream(drawn.replace(space, "<> Tj ET BT <>"));
  assert.equal(await textOf(pdf.saveToBuffer("").asUint8Array().slice()), "তবু ইহার একটু বেশি\n\f");
});

test("a survey is the same however its pages are shared out", async () => {
  const pdf = await openPdf(typeset({ pages: [["एक दो one"], ["तीन दो"], ["two एक"], ["चार"]] }));
  const merged = async (...shares) =>
    mergeParts(await Promise.all(shares.map((share) => surveyPart(pdf, share))), 4, () => "");
  assert.deepEqual(await merged([1, 2], [0, 3]), await merged([0, 1, 2, 3]));
});

test("what a clip leaves of a second printing is dropped", async () => {
  const text = at(50, 700, "a typographic heading");
  assert.equal(await textOf(onePage(`${text}q 80 690 40 30 re W n ${text} Q`)), "a typographic heading\n\f");
});
