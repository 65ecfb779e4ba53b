import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { mendPdf } from "../../../scripts/lib/mend/mend.ts";
import { openInMupdf } from "../../../scripts/lib/read/pdf/mupdf.ts";
import { openPdf } from "../../../scripts/lib/read/pdf/open.ts";
import { repairPdf } from "../../../scripts/lib/write/pdf/repair.ts";
import { RENDERERS, TEXT_READERS } from "../../support/readers.ts";
import {
  ALONE,
  assertLooksAlike,
  assertReads,
  build,
  form,
  invisibleGlyphs,
  LEGACY,
  mendWith,
  PEERS,
  stream,
  textOf,
  wordsOf,
} from "./support.ts";

const START = "BT /F 14 Tf 20 150 Td";
const LINE = `${START} (ikta mukt) Tj ET`;
const TEXT = "किता मुकत";

/** Marked content keeps a page from being muted whole. */
const tagged = (content) => stream(`/P <</MCID 0>> BDC ${content} EMC`);

const CASES = {
  "a plain page": [{ objects: [stream(LINE)] }, TEXT],
  "a turned and cropped page": [
    { objects: [stream(`0 1 -1 0 250 0 cm ${LINE}`)], pages: ["/Contents 4 0 R/Rotate 90/CropBox[10 5 280 190]"] },
    TEXT,
  ],
  "a word in several operators": [{ objects: [tagged(`${START} (i) Tj [(k) 10] TJ (ta mu) Tj (kt) Tj ET`)] }, TEXT],
  "gaps with no space glyph": [{ objects: [tagged(`${START} [-900 (ikta) -300 (mukt)] TJ ET`)] }, TEXT],
  "spacing, scaling and rise": [
    { objects: [tagged(`${START} .4 Tc 3 Tw 80 Tz 2 Ts (ikta mukt) Tj 0 -20 Td (HELLO WORLD) Tj ET`)] },
    `${TEXT} HELLO WORLD`,
  ],
  "the next-line operators": [
    { objects: [tagged(`${START} 20 TL (ikta) ' /F 14 Tf 0 g 2 .3 (mukt ix)" (OK)' ET`)] },
    `${TEXT} क्षि OK`,
  ],
  "operands split between streams": [
    {
      objects: [stream(`/P BMC ${START} [(ikta)`), stream("( mukt)]"), stream("TJ ET EMC")],
      pages: ["/Contents[4 0 R 5 0 R 6 0 R]"],
    },
    TEXT,
  ],
  "a stream that pages share": [
    {
      objects: [stream(LINE), tagged("BT /F 14 Tf 20 50 Td (ix) Tj ET")],
      pages: ["/Contents 4 0 R", "/Contents[4 0 R 5 0 R]"],
    },
    `${TEXT} ${TEXT} क्षि`,
  ],
  "a form that pages share": [
    {
      objects: [stream("/X Do"), form(LINE), stream("1 0 0 1 30 -60 cm /X Do")],
      pages: ["/Contents 4 0 R", "/Contents 6 0 R"],
      resources: "/XObject<</X 5 0 R>>",
    },
    `${TEXT} ${TEXT}`,
  ],
  "a form with the page's resources": [
    { objects: [stream("/X Do"), form(LINE, "")], resources: "/XObject<</X 5 0 R>>" },
    TEXT,
  ],
  "a form with the resources of the form that draws it": [
    {
      objects: [
        stream("/X Do"),
        form("/Y Do", "/Resources<</XObject<</Y 6 0 R>>/Font<</G 3 0 R>>>>"),
        form(LINE.replace("/F", "/G"), ""),
      ],
      resources: "/XObject<</X 5 0 R>>",
    },
    TEXT,
  ],
  "tags that change without a move of the pen": [
    {
      objects: [
        stream(
          `${START} .3 Tc /P <</MCID 0>> BDC (ikta ) Tj EMC /F 11 Tf /Link <</MCID 1>> BDC [(mu) 20 (kt )] TJ EMC /P <</MCID 2>> BDC (ix) Tj EMC ET`,
        ),
      ],
    },
    `${TEXT} क्षि`,
  ],
  "bold faked by printing twice": [{ objects: [tagged(`${LINE} 1 0 0 1 .3 0 cm ${LINE}`)] }, TEXT],
  "an inline image": [{ objects: [tagged(`q BI /W 4 /H 1 /BPC 8 /CS /G ID (Td) EI Q ${LINE}`)] }, TEXT],
  "sound ActualText": [
    { objects: [stream(`${START} /Span <</ActualText <FEFF09260940>>> BDC (ikta) Tj EMC ( mukt) Tj ET`)] },
    "दी मुकत",
  ],
  "unsound ActualText in a named list": [
    {
      objects: [stream(`${START} /Span /A BDC (ikta) Tj EMC ( mukt) Tj ET`)],
      resources: "/Properties<</A<</ActualText<FEFFFFFD>>>>>",
    },
    TEXT,
  ],
  "unsound ActualText and nothing else": [
    { objects: [stream(`${START} /Span <</ActualText <FEFFFFFD>>> BDC (HELLO) Tj EMC ET`)] },
    "HELLO",
  ],
  "a font that is a direct object": [
    {
      objects: [stream(LINE)],
      pages: ["/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>"],
    },
    TEXT,
  ],
};

for (const [name, [parts, expected]] of Object.entries(CASES)) {
  test(`repairs ${name}`, PEERS, async () => {
    const input = build(parts);
    const document = await mendWith(input, LEGACY);
    const { bytes, notes } = await repairPdf(document);
    assert.deepEqual(notes, []);
    await assertReads(bytes, expected);
    await assertLooksAlike(input, bytes);
    assert.equal(textOf(await mendPdf(bytes, ALONE)), textOf(document));

    const corrected = await repairPdf(await mendWith(bytes, { m: "न" }));
    await assertReads(corrected.bytes, expected.replaceAll("म", "न"));
    assert.equal(await RENDERERS.mupdf(corrected.bytes), await RENDERERS.mupdf(input));
  });

  test(`writes ${name} as ActualText, from the input or from the other form`, PEERS, async () => {
    const input = build(parts);
    const document = await mendWith(input, LEGACY);
    const layered = await mendPdf((await repairPdf(document)).bytes, ALONE);
    for (const from of [document, layered]) {
      const { bytes, notes } = await repairPdf(from, { textAs: "actual-text" });
      assert.deepEqual(notes, []);
      await assertReads(bytes, expected, { readers: ["poppler", "pdfium"] });
      assert.equal(await RENDERERS.pdfium(bytes), await RENDERERS.pdfium(input));
      assert.equal(invisibleGlyphs(bytes), 0);
      assert.doesNotMatch(await TEXT_READERS.pdfjs(bytes), /^\s*$/);
      assert.equal(textOf(await mendPdf(bytes, ALONE)), textOf(document));
    }
  });
}

test("repairs an annotation's appearance", PEERS, async () => {
  const annotation = "<</Type/Annot/Subtype/Stamp/F 4/Rect[0 0 300 200]/AP<</N 5 0 R>>>>";
  const input = build({ objects: [stream(""), form(LINE), annotation], pages: ["/Contents 4 0 R/Annots[6 0 R]"] });
  const { bytes } = await repairPdf(await mendWith(input, LEGACY));
  await assertReads(bytes, TEXT, { readers: ["poppler"] });
  await assertLooksAlike(input, bytes);
});

for (const [name, parts] of Object.entries({
  "text that clips": { objects: [tagged(`${START} 7 Tr (ikta) Tj ET 0 0 300 200 re f`)] },
  "a form drawn in two inherited sizes": {
    objects: [stream("/F 14 Tf /X Do 1 0 0 1 0 -60 cm /F 20 Tf /X Do"), form("BT 20 150 Td (ikta) Tj ET")],
    resources: "/XObject<</X 5 0 R>>",
  },
})) {
  test(`leaves ${name} to ToUnicode, and says so`, PEERS, async () => {
    const input = build(parts);
    const { bytes, notes } = await repairPdf(await mendWith(input, LEGACY));
    assert.match(notes.join(), /words on page 1 may copy/);
    assert.match(await TEXT_READERS.mupdf(bytes), /िकता/);
    await assertLooksAlike(input, bytes);
  });
}

test("each tag holds the text of its own glyphs, properly nested", async () => {
  const content = `${START} /P <</MCID 0>> BDC (ikta ) Tj EMC /Link <</MCID 1>> BDC 30 0 Td (mukt) Tj EMC ET`;
  const { bytes } = await repairPdf(await mendWith(build({ objects: [stream(content)] }), LEGACY));
  const written = Buffer.from((await openPdf(bytes)).pages[0].dict.stream("Contents").decode()).toString("latin1");
  const outline = written.match(/MCID \d|\/GMLayer|ActualText|EMC|BT|ET/g).join(" ");
  assert.equal(outline, "BT MCID 0 /GMLayer ActualText EMC EMC MCID 1 /GMLayer ActualText EMC EMC ET");
});

test("a structure element's ActualText does not swallow the punctuation beside it", PEERS, async () => {
  const content = `${START} /Span <</MCID 0>> BDC (ikta) Tj EMC /Span <</MCID 1>> BDC (, mukt) Tj EMC ET`;
  const input = build({
    objects: [
      stream(content),
      "<</Type/StructTreeRoot/K[6 0 R 7 0 R]/ParentTree<</Nums[0[6 0 R 7 0 R]]>>>>",
      "<</S/Span/P 5 0 R/Pg 8 0 R/K 0/ActualText<FEFF0915093F0924093E>>>",
      "<</S/Span/P 5 0 R/Pg 8 0 R/K 1>>",
    ],
    pages: ["/Contents 4 0 R/StructParents 0"],
    catalog: "/StructTreeRoot 5 0 R/MarkInfo<</Marked true>>",
  });
  await assertReads((await repairPdf(await mendWith(input, LEGACY))).bytes, "किता, मुकत");
});

test("a search lands on the printed word", async () => {
  const line = "(ikta mukt xxxa   tatata ikmu) Tj";
  for (const content of [
    stream(`${START} ${line} ET`),
    tagged(`BT /F 1 Tf 14 0 3 14 20 150 Tm 90 Tz (kk) Tj 0 -4 Td ${line} ET`),
    tagged(`BT /F 12 Tf 0 1 -1 0 100 10 Tm ${line} ET`),
    tagged(`BT /F -12 Tf 250 100 Td ${line} ET`),
  ]) {
    const document = await mendWith(build({ objects: [content] }), LEGACY);
    const page = (await openInMupdf((await repairPdf(document)).bytes, [])).document.loadPage(0);
    const words = document.readPage(0).lines.flatMap((each) => each.words);
    assert.ok(words.length >= 5);
    for (const { text, box } of words) {
      const hits = page.search(text);
      assert.equal(hits.length, 1, text);
      const corners = hits[0].flat();
      const [xs, ys] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
      const found = { x0: Math.min(...xs), y0: Math.min(...ys), x1: Math.max(...xs), y1: Math.max(...ys) };
      for (const side in box)
        assert.ok(Math.abs(found[side] - box[side]) < 4, `${text}: ${side} is ${found[side]}, not ${box[side]}`);
    }
  }
});

test("any mix of text operators keeps its pixels and reads back alike", async () => {
  const word = fc.stringMatching(/^[iktmauxAB ]{1,6}$/).map((text) => `(${text})`);
  const small = fc.integer({ min: -20, max: 20 }).map((value) => value / 10);
  const operator = fc.oneof(
    word.map((text) => `${text}Tj`),
    word.map((text) => `${text}'`),
    fc.tuple(small, small, word).map((operands) => `${operands.join(" ")}"`),
    fc.tuple(small, word, small, word).map(([a, b, c, d]) => `[${a * 200}${b}${c * 200}${d}]TJ`),
    fc.tuple(small, fc.constantFrom("Tc", "Tw", "Ts")).map((each) => each.join(" ")),
    fc.constantFrom("T*", "5 -15 Td", "0 -13 TD", "70 Tz", "/F 9 Tf", "[-500]TJ", "1 0 0 rg", "ET BT 90 120 Td"),
    word.map((text) => `/P <</MCID 1>> BDC ${text}Tj EMC`),
    word.map((text) => `/Artifact BMC ${text}Tj EMC`),
  );
  const property = fc.property(fc.array(operator, { minLength: 3, maxLength: 14 }), async (operators) => {
    const input = build({ objects: [stream(`${START} 14 TL (ik)Tj ${operators.join(" ")} ET`)] });
    const document = await mendWith(input, LEGACY);
    const { bytes } = await repairPdf(document);
    for (const reader of ["mupdf", "pdfium"])
      assert.equal(await RENDERERS[reader](bytes), await RENDERERS[reader](input));
    const spanned = await repairPdf(document, { textAs: "actual-text" });
    assert.deepEqual([spanned.changed, await RENDERERS.mupdf(spanned.bytes)], [true, await RENDERERS.mupdf(input)]);
    for (const fixed of [bytes, spanned.bytes]) assert.equal(textOf(await mendPdf(fixed, ALONE)), textOf(document));
    assert.ok(
      wordsOf(await TEXT_READERS.mupdf(bytes))
        .join()
        .includes("कि"),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
