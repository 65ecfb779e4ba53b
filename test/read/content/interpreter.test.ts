import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import * as mupdf from "mupdf";
import { multiply } from "../../../scripts/lib/base/geometry/matrix.ts";
import { Interpreter } from "../../../scripts/lib/read/content/interpreter.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { at, onePage, stream } from "../../support/pdf.ts";
import { typeset } from "../../support/typeset.ts";

async function read(bytes, options) {
  const pdf = await openPdf(bytes);
  const interpreter = new Interpreter(pdf.file.catalog);
  return { content: interpreter.readPage(pdf.pages[0], options), table: interpreter.glyphs };
}

function drawnByMupdf(bytes) {
  const glyphs = [];
  const collect = (text, ctm) =>
    text.walk({
      showGlyph(_font, trm, index, unicode) {
        if (index >= 0) glyphs.push({ index, unicode, at: multiply(trm, ctm).slice(4) });
      },
    });
  const device = new mupdf.Device({ fillText: collect, ignoreText: collect });
  new mupdf.PDFDocument(bytes).loadPage(0).run(device, mupdf.Matrix.identity);
  return glyphs;
}

/** Both must put the same glyphs in the same places. */
async function assertAsMupdf(bytes, least = 1) {
  const { content, table } = await read(bytes);
  const expected = drawnByMupdf(bytes);
  assert.ok(expected.length >= least);
  const drawn = Array.from(content.glyph, (glyph, at) => ({ glyph, x: content.x[at], y: content.y[at] }));
  for (const each of content.removed.toReversed()) drawn.splice(each.before, 0, each);
  assert.equal(drawn.length, expected.length);
  for (const [
    i,
    {
      index,
      unicode,
      at: [x, y],
    },
  ] of expected.entries()) {
    const id = drawn[i].glyph;
    assert.equal(table.code[id], table.fonts[table.font[id]].codeBytes === 1 ? unicode : index);
    assert.ok(
      Math.hypot(drawn[i].x - x, drawn[i].y - y) < 0.05,
      `glyph ${i} is at ${drawn[i].x} ${drawn[i].y}, not ${x} ${y}`,
    );
  }
}

test("random text operators place glyphs where mupdf does", async () => {
  const number = (least, most) => fc.integer({ min: least * 10, max: most * 10 }).map((tenths) => tenths / 10);
  const matrix = fc
    .tuple(number(0.5, 1.5), number(-0.3, 0.3), number(-0.3, 0.3), number(0.5, 1.5), number(0, 99), number(0, 99))
    .map((m) => m.join(" "));
  const string = fc.constantFrom("(a b)", "(Wij\\040x)", "<4120 42>");
  const operator = fc.oneof(
    string.map((s) => `${s} Tj`),
    string.map((s) => `${s}'`),
    fc.tuple(number(0, 5), number(0, 2), string).map((operands) => `${operands.join(" ")} "`),
    fc.tuple(string, number(-500, 500), string).map((operands) => `[${operands.join(" ")}]TJ`),
    fc.tuple(number(-3, 9), fc.constantFrom("Tc", "Tw", "TL", "Ts")).map((operands) => operands.join(" ")),
    number(50, 150).map((scale) => `${scale} Tz`),
    fc.tuple(number(-20, 20), number(-20, 20), fc.constantFrom("Td", "TD")).map((operands) => operands.join(" ")),
    fc.tuple(fc.constantFrom("/F", "/T"), number(4, 20)).map(([font, size]) => `${font} ${size} Tf`),
    matrix.map((m) => `${m} Tm`),
    matrix.map((m) => `ET q ${m} cm BT (in) Tj ET Q BT`),
    fc.constantFrom("T*", "3 Tr", "0 Tr", "ET BT"),
  );
  const property = fc.property(
    fc.array(operator, { maxLength: 25 }),
    fc.constantFrom(0, 90, 180, 270),
    async (operators, rotation) => {
      const content = `BT /F 10 Tf 100 400 Td (go) Tj ${operators.join("\n")} ET`;
      await assertAsMupdf(onePage(content, { page: `/Rotate ${rotation}/CropBox[20 30 500 700]/UserUnit 2` }));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("shaped text in embedded fonts", () =>
  assertAsMupdf(typeset({ lines: ["किताबें पढ़ो office", "مرحبا بالعالم"] }), 20));

test("nested forms inherit the state and give it back", async () => {
  const inner = stream("BT (inner) Tj ET", "/Subtype/Form/BBox[0 0 600 800]/Matrix[0 1 -1 0 90 9]");
  const outer = stream(
    "2 0 0 2 5 5 cm /Y Do 3 Tc q BT (outer) Tj ET",
    "/Subtype/Form/BBox[0 0 600 800]/Resources<</XObject<</Y 4 0 R>>>>",
  );
  await assertAsMupdf(
    onePage("BT /T 12 Tf ET /X Do BT 50 50 Td (after) Tj ET", {
      resources: "/XObject<</X 5 0 R>>",
      objects: [inner, outer],
    }),
    15,
  );
});

test("a form that draws itself is drawn once", async () => {
  const form = stream(`${at(9, 9, "a")} /X Do`, "/Subtype/Form/BBox[0 0 99 99]");
  assert.equal(
    (await read(onePage("/X Do", { resources: "/XObject<</X 4 0 R>>", objects: [form] }))).content.glyph.length,
    1,
  );
});

test("streams may be divided among an operator's operands", () =>
  assertAsMupdf(onePage(["BT /F", "10 Tf 50", "60 Td [(a) -200", "(b)]", "TJ ET"]), 2));

test("an inline image may hold bytes that look like operators", async () => {
  const bytes = onePage(`q 20 0 0 10 5 5 cm BI /W 12 /H 1 /BPC 8 /CS /G ID  EI (no) Tj \nEI Q ${at(9, 9, "yes")}`);
  await assertAsMupdf(bytes, 3);
  assert.deepEqual((await read(bytes)).content.images[0].box, { x0: 5, y0: 785, x1: 25, y1: 795 });
});

test("an ASCII85 image may have a line that ends in EI", async () => {
  const { content } = await read(onePage(`BI /W 9 /H 1 /F /A85 ID 87cEI\nabcd(efgh~> EI ${at(9, 9, "yes")}`));
  assert.equal(content.glyph.length, 3);
});

test("what cannot be read is reported, and the rest of the page is kept", async () => {
  const cases = [
    ["/Gone Do", /form or an image is missing/],
    ["BT (never closed Tj ET", /inside a string/],
    ["BI /W 1 /H 1 ID data", /inside an image/],
    [at(9, 9, "huge", "9".repeat(400)), /cannot be drawn/],
    [at("9".repeat(400), 9, "far"), /cannot be drawn/],
  ];
  for (const [fault, problem] of cases) {
    const { content } = await read(onePage(at(9, 30, "kept") + fault));
    assert.equal(content.glyph.length, 4);
    assert.match(content.problems.join(), problem);
  }
  assert.deepEqual((await read(onePage([]))).content.problems, []);
});

test("annotations show their appearance unless hidden", () => {
  const look = stream(
    at(1, 2, "note"),
    "/Subtype/Form/BBox[0 0 40 20]/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>",
  );
  const annotation = (flags) => `<</Type/Annot/Subtype/Stamp/F ${flags}/Rect[100 100 180 130]/AP<</N 4 0 R>>>>`;
  return assertAsMupdf(onePage("", { page: "/Annots[5 0 R 6 0 R]", objects: [look, annotation(4), annotation(2)] }), 4);
});

test("text in a hidden layer is left out", () => {
  const options = {
    catalog: "/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>",
    resources: "/Properties<</L 4 0 R>>",
    objects: ["<</Type/OCG/Name(x)>>"],
  };
  return assertAsMupdf(onePage(`/OC /L BDC ${at(9, 9, "hidden")} EMC ${at(9, 30, "shown")}`, options), 5);
});

test("each glyph knows its operator's bytes, and each mark its glyphs", async () => {
  const source = "BT /F 9 Tf (a) Tj /Span <</MCID 3/ActualText (X)>> BDC [(b) 5 (c)] TJ EMC ET 1 2 30 0.5 re f";
  const { content } = await read(onePage(source), { drawings: true });
  assert.deepEqual(
    [0, 2].map((glyph) => source.slice(content.showStart[glyph], content.showEnd[glyph])),
    ["(a) Tj", "[(b) 5 (c)] TJ"],
  );
  const [{ mcid, actualText, firstGlyph, endGlyph }] = content.marks;
  assert.deepEqual([mcid, actualText, firstGlyph, endGlyph], [3, "X", 1, 3]);
  assert.deepEqual(content.drawings[0].box, { x0: 1, y0: 797.5, x1: 31, y1: 798 });
});
