import assert from "node:assert/strict";
import { test } from "node:test";
import * as mupdf from "mupdf";
import { needs } from "../../support/programs.ts";
import { typeset } from "../../support/typeset.ts";
import { drawPdf, linesPdf, map, outline, prose, show, wrappers } from "./support.ts";

const LEAD = "The miller kept his accounts in a green book";
const NEXT = "and nobody else was allowed to read them.";

// Source, printed pages, and the expected cuts.
const CASES = {
  "a line-end hyphen": [
    `<p>${LEAD} of extraordinary size.</p>`,
    [[`${LEAD} of extra-`, "ordinary size."]],
    `${LEAD} of extra|ordinary size.|`,
  ],
  "changed case and quotes": ["<p>“Straße” – café</p>", [['"STRASSE" - CAFE']], "“Straße” – café|"],
  "a ligature in the source": ["<p>oﬃce hours</p>", [["office hours"]], "oﬃce hours|"],
  "tabs and line ends": [`<p>\n\t${LEAD}\r\n\t${NEXT}\n</p>`, [[LEAD, NEXT]], `\n\t${LEAD}\n\t|${NEXT}\n|`],
  "generated numbers and punctuation": [
    `<d><h>Mills</h><p>${LEAD} <x>7</x></p></d>`,
    [["1.2. Mills", `${LEAD} [7].`]],
    `Mills|${LEAD} |7|`,
  ],
  "a title beside its form for the contents, which is not printed": [
    `<d><p>${LEAD}</p><title>On the green book</title><toctitle>On the green book</toctitle><p>${NEXT}</p></d>`,
    [[LEAD, "2. On the green book", NEXT]],
    `${LEAD}|On the green book|[On the green book]${NEXT}|`,
  ],
  "a caption after its form for the contents, which is printed": [
    `<d><p>${LEAD}</p><toccaption>A wheel of the north</toccaption><caption>A wheel of the north, in oak</caption><p>${NEXT}</p></d>`,
    [["A wheel of the north"], [LEAD, "A wheel of the north, in oak", NEXT]],
    `${LEAD}|A wheel of the north|A wheel of the north, in oak|${NEXT}|`,
  ],
  "running heads and page numbers": [
    `<p>${LEAD} ${NEXT}</p>`,
    [
      ["and the mill", LEAD, "1"],
      ["and the mill", NEXT, "2"],
    ],
    `${LEAD} |${NEXT}|`,
  ],
  "a footnote that moved": [
    `<p>${LEAD}<fn>It was bound in cloth.</fn> ${NEXT}</p>`,
    [[LEAD, NEXT], ["It was bound in cloth."]],
    `${LEAD}|It was bound in cloth.| ${NEXT}|`,
  ],
  "reference fields in another order": [
    "<ref><given>Ann</given><surname>Ito</surname><title>Water wheels of the north</title><year>1987</year>" +
      "<doi>10.1/87</doi><volume>4</volume></ref>",
    [["Ito, A. (1987). Water wheels of the north, 4."]],
    "A|[nn]Ito|Water wheels of the north|1987|[10.1/87]4|",
  ],
  "MathML beside its unprinted TeX": [
    `<p>${LEAD} <tex>\\frac{z}{w}</tex><math><mi>𝑥</mi><mo>−</mo><mn>2</mn><mo>&#x2062;</mo><mi>y</mi></math> ${NEXT}</p>`,
    [[`${LEAD} x-2y`, NEXT]],
    `${LEAD} |[\\frac{z}{w}]𝑥|−|2|[\u2062]y| ${NEXT}|`,
  ],
  "an unprinted paragraph that opens like the next": [
    `<d><p>${NEXT}</p><p>The miller kept a dog.</p><p>${LEAD}</p></d>`,
    [[NEXT, LEAD]],
    `${NEXT}|[The miller kept a dog.]${LEAD}|`,
  ],
  "unprinted words that an advertisement shares": [
    `<d><p>${LEAD} <i>fine white flour</i> ${NEXT}</p></d>`,
    [[LEAD, NEXT, LEAD.replace(/\w/g, "x"), "Ask your grocer for our fine white flour by name today"]],
    `${LEAD} |[fine white flour] ${NEXT}|`,
  ],
  "a letter that the PDF has lost": [`<p>${LEAD}</p>`, [[LEAD.replace("accounts", "accunts")]], `${LEAD}|`],
  "a short line read out of turn": [
    `<d><p>${LEAD} with brass corners ${NEXT}</p><p>${NEXT.toUpperCase()} ${LEAD}</p></d>`,
    [[LEAD, NEXT, NEXT, LEAD], ["with brass corners"]],
    `${LEAD} |with brass corners |${NEXT}|${NEXT.toUpperCase()} |${LEAD}|`,
  ],
  "a misprinted letter": [`<p>${LEAD}</p>`, [[LEAD.replace("accounts", "accoumts")]], `${LEAD}|`],
};

for (const [name, [source, pages, expected]] of Object.entries(CASES)) {
  test(`maps ${name}`, async () => assert.equal(outline((await map(source, linesPdf(...pages))).output), expected));
}

test("spans carry mapPdfToXml's attributes, on every page, with boxes from the glyphs", async () => {
  const second = "BT /F 10.3 Tf 1 0 0 rg 100 700 Td (WWWiii) Tj ET";
  const { output } = await map(
    "<d><p>First</p><p><b>WWW</b>iii</p></d>",
    drawPdf([show("7") + show("First", 50, 200), second]),
  );
  assert.deepEqual(
    [...output.match(/<pdf:span[^>]*>/)[0].matchAll(/ pdf:(\w+)=/g)].map((match) => match[1]).join(" "),
    "boundaryid boundarysequence boundarytype fontcolor fontfamily fontsize height left page text top width",
  );
  const [first, wide, narrow] = wrappers(output);
  assert.deepEqual(
    [first.boundaryid, first.boundarysequence, first.page, first.left, first.width],
    ["2", "1", "1", "50", "30"],
  );
  assert.ok(first.top < 195 && Number(first.top) + Number(first.height) > 200 && first.height < 13);
  for (const span of [wide, narrow]) {
    const { boundaryid, boundarysequence, page, text, fontcolor, fontfamily, fontsize } = span;
    assert.deepEqual([boundaryid, boundarysequence, page, text], ["3", "0", "2", "WWWiii"]);
    assert.deepEqual([fontcolor, fontfamily, fontsize], ["#ff0000", "Helvetica", "10.5"]);
  }
  // Helvetica's W is 0.944 em wide and its i 0.222.
  assert.deepEqual([wide.left, wide.width, narrow.left, narrow.width], ["100", "29.17", "129.17", "6.86"]);
});

test("boxes are measured from the rotated media box, and sideways text has a width", async () => {
  const place = async (entries) => wrappers((await map("<p>Mill</p>", drawPdf([show("Mill")], entries))).output)[0];
  const plain = await place({});
  assert.deepEqual(await place({ CropBox: [20, 30, 500, 760] }), plain);
  const turned = await place({ Rotate: 90, CropBox: [20, 30, 500, 760] });
  assert.deepEqual([turned.top, turned.height, turned.width], [plain.left, plain.width, plain.height]);
  assert.ok(Math.abs(turned.left - (800 - plain.top - plain.height)) <= 0.5);
});

test("a title goes to the heading, not to the running head above it", async () => {
  const pdf = linesPdf(["The Water Mill", "The Water Mill", "1.", LEAD], ["The Water Mill", NEXT]);
  const [title] = wrappers((await map(`<d><h>The Water Mill</h><p>${LEAD} ${NEXT}</p></d>`, pdf)).output);
  assert.equal(title.boundaryid, "2");
});

for (const drawn of ["rows", "columns"]) {
  test(`repeated cells keep their places in a table drawn by ${drawn}`, async () => {
    const { random } = prose(3);
    const cells = Array.from({ length: 120 }, (_, n) => ({
      text: ["0", "1", "10", "yes"][random(4)],
      x: 50 + 80 * (n % 6),
      y: 100 + 20 * Math.floor(n / 6),
    }));
    const order = drawn === "rows" ? cells : cells.toSorted((a, b) => a.x - b.x);
    const pdf = drawPdf([order.map(({ text, x, y }) => show(text, x, y)).join("")]);
    const spans = wrappers(
      (await map(`<table>${cells.map(({ text }) => `<td>${text}</td>`).join("")}</table>`, pdf)).output,
    );
    assert.deepEqual(
      spans.map(({ left, top }) => [Number(left), Math.ceil(top / 20) * 20]),
      cells.map(({ x, y }) => [x, y]),
    );
  });
}

test("text that only the PDF has becomes empty spans on request, after what was printed before it", async () => {
  const pdf = linesPdf(["Masthead", LEAD, `${NEXT} [12]`]);
  const source = `<d><p>${LEAD}</p><p>${NEXT}</p></d>`;
  assert.equal(wrappers((await map(source, pdf)).output).length, 2);
  const spans = wrappers((await map(source, pdf, { emptySpans: true })).output);
  assert.deepEqual(
    spans.map(({ own, text, parent }) => `${parent}:${own || `(${text})`}`),
    ["d:(Masthead)", `p:${LEAD}`, `p:${NEXT}`, "p:([12])"],
  );
  assert.equal(spans[3].width, "24");
  assert.equal(wrappers((await map("<d/>", pdf, { emptySpans: true })).output).length, 3);
});

test("skip conditions replace the default, and TEI's headings are mapped", async () => {
  const body = '<head>Mills</head><p>one</p><p class="x">two</p><p class="x y">three</p>';
  const pdf = linesPdf(["Mills", "one", "two", "three"]);
  const mapped = async (root, skipConditions) =>
    outline((await map(`<${root}>${body}</${root}>`, pdf, { skipConditions })).output);
  assert.equal(await mapped("doc"), "one|two|three|");
  assert.equal(await mapped("TEI"), "Mills|one|two|three|");
  assert.equal(await mapped("doc", []), "Mills|one|two|three|");
  assert.equal(await mapped("doc", ["p:x"]), "Mills|one|three|");
  assert.equal(await mapped("doc", ["p", "head"]), "two|three|");
});

test("coverage tells a part of a work from another work", async () => {
  const { sentence } = prose(5);
  const [printed, other] = [0, 1].map(() => Array.from({ length: 40 }, () => sentence(9)));
  const pdf = linesPdf(printed);
  const whole = await map(`<p>${printed.join(" ")}</p>`, pdf);
  assert.deepEqual([whole.coverage, whole.warnings], [{ source: 100, pdf: 100, related: true }, []]);
  assert.equal((await map(`<p>${printed.slice(3, 7).join(" ")}</p>`, pdf)).coverage.related, true);
  const wrong = await map(`<p>${other.join(" ")}</p>`, pdf);
  assert.equal(wrong.coverage.related, false);
  assert.match(wrong.warnings[0], /do not seem to belong together/);
  assert.match((await map("<p/>", pdf)).warnings[0], /no text to map/);
});

test("right-to-left text is cut from the right, and reordered vowels stay with their syllables", async () => {
  const hebrew = await map("<p><b>שלום</b> עולם יפה</p>", typeset({ lines: ["שלום עולם יפה"] }));
  const [first, second] = wrappers(hebrew.output);
  assert.equal(outline(hebrew.output), "שלום| עולם יפה|");
  assert.ok(Number(first.left) > Number(second.left) + Number(second.width));
  const hindi = await map("<p>किसान <b>दिन</b> भर</p>", typeset({ lines: ["किसान दिन भर"], actualText: true }));
  assert.equal(outline(hindi.output), "किसान |दिन| भर|");
});

test("a PDF that forbids copying is read only by leave", async () => {
  const pdf = drawPdf([show("Mill")], {}, "encrypt=aes-128,owner-password=miller,permissions=4");
  await assert.rejects(map("<p>Mill</p>", pdf), /^InputError: print.pdf: the PDF forbids copying/);
  await assert.rejects(map("<p>Mill</p>", pdf, { passwords: ["baker"] }), /forbids copying/);
  for (const options of [{ ignoreRestrictions: true }, { passwords: ["miller"] }]) {
    assert.equal(outline((await map("<p>Mill</p>", pdf, options)).output), "Mill|");
  }
});

test("repeated items keep their order between generated numbers", async () => {
  const { random } = prose(4);
  const items = Array.from({ length: 50 }, () => ["1", "2", "10", "no"][random(4)]);
  const pdf = linesPdf(items.map((item, index) => `${String(index + 1).padStart(2)}. ${item}`));
  const { output, warnings } = await map(`<ol>${items.map((item) => `<li>${item}</li>`).join("")}</ol>`, pdf);
  const places = wrappers(output).map(({ left, top }) => [left, Math.floor((top - 38) / 12)]);
  assert.deepEqual(
    places,
    items.map((_, index) => ["74", index]),
  );
  assert.deepEqual(warnings, []);
});

test("narrow cells that wrap are not read across", async () => {
  const { random } = prose(6);
  const cells = Array.from({ length: 60 }, (_, n) => ({
    words: [0, 1].map(() => ["yes", "not", "all"][random(3)]),
    x: 50 + 23 * (n % 5),
    y: 100 + 30 * Math.floor(n / 5),
  }));
  const drawn = cells.flatMap(({ words, x, y }) => words.map((word, row) => show(word, x, y + 12 * row)));
  const source = `<table>${cells.map(({ words }) => `<td>${words.join(" ")}</td>`).join("")}</table>`;
  const spans = wrappers((await map(source, drawPdf([drawn.join("")]))).output);
  assert.deepEqual(
    spans.map(({ left }) => Number(left)),
    cells.flatMap(({ x }) => [x, x]),
  );
});

test("a scanned page is mapped through OCR, with boxes and no font", needs("tesseract"), async () => {
  const printed = new mupdf.PDFDocument(drawPdf([`BT /F 14 Tf 50 700 Td (${LEAD}) Tj 0 -20 Td (${NEXT}) Tj ET`]));
  const image = new mupdf.Image(printed.loadPage(0).toPixmap(mupdf.Matrix.scale(3, 3), mupdf.ColorSpace.DeviceGray));
  const scan = new mupdf.PDFDocument();
  const resources = { XObject: { I: scan.addImage(image) } };
  scan.insertPage(-1, scan.addPage([0, 0, 600, 800], 0, resources, "600 0 0 800 0 0 cm /I Do"));
  const { output } = await map(`<p>${LEAD} ${NEXT}</p>`, scan.saveToBuffer("compress").asUint8Array().slice(), {
    ocr: true,
  });
  assert.equal(outline(output), `${LEAD} |${NEXT}|`);
  const [{ left, top, fontfamily }] = wrappers(output);
  assert.ok(Math.abs(left - 50) < 2 && Math.abs(top - 90) < 4 && fontfamily === undefined);
});

test("parts of a line longer than 655 points keep their places", async () => {
  const pdf = drawPdf([show(`${"long ".repeat(30)}last`)], { MediaBox: [0, 0, 2000, 800] });
  const [, last] = wrappers((await map(`<p>${"long ".repeat(30)}<b>last</b></p>`, pdf)).output);
  assert.deepEqual([last.own, Math.round(last.left * 10), Math.round(last.width * 10)], ["last", 9500, 240]);
});
