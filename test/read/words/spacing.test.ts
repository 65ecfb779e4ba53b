// Word breaks and lines in fonts whose advances, blanks or direction mislead. Each glyph is read as what the PDF calls it.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { assemble, at, claimedText, onePage, stream } from "../../support/pdf.ts";

const line = (operators) => `BT /F 10 Tf 50 700 Td ${operators} ET\n`;
const spaced = (word, gap) => [...word].map((letter) => `(${letter})`).join(` ${-gap} `);

const CASES = [
  ["a space left out among drawn ones", line("[(you may see) -160 (this one too)] TJ"), "you may see this one too"],
  [
    "a line squeezed below a thin space",
    line(`[${"the line is set very tight".replace(/\w+/g, "($&)").replaceAll(" ", " -100 ")}] TJ`),
    "the line is set very tight",
  ],
  [
    "a word of another size that is set on top of the space before it",
    line("(this ) Tj /F 10.4 Tf 16.3 0 Td (word) Tj"),
    "this word",
  ],
  ["one wide kern is no space", line("[(a line) -278 (of) 0 (f) -100 (ice)] TJ"), "a line office"],
  [
    "leaders are not letter-spacing",
    line(`[(Some) -330 (title) -730 ${spaced(".".repeat(30), 500)}] TJ`),
    /^Some title \. \./,
  ],
  ["nor is an ellipsis in a formula", line(`[(x) ${spaced(",...,y", 167)}] TJ`), "x, . . . , y"],
  [
    "one letter-spaced word in a line",
    line("(it is ) Tj 2.5 Tc (quite ) Tj 0 Tc (wrong to say) Tj"),
    "it is quite wrong to say",
  ],
  [
    "the same, made of kerns",
    line(`[(it) -330 (is) -580 ${spaced("quite", 250)} -580 (wrong)] TJ`),
    "it is quite wrong",
  ],
  ["letter-spacing as wide as the least space", line("1.4 Tc (fully justified text) Tj"), "fully justified text"],
  ["an exponent is not more digits", line("(10) Tj 4 Ts /F 7 Tf (5) Tj 0 Ts /F 10 Tf ( m) Tj 4 Ts (2) Tj"), "10 5 m2"],
  [
    "nor are an operator's limits more letters",
    line("(lim) Tj /F 7 Tf 0 -6 Td (x=0) Tj /F 10 Tf 16 6 Td (y) Tj"),
    "lim x=0 y",
  ],
  ["a shadow further off than a hair", at(50, 700, "Heading here") + at(52, 698, "Heading here"), "Heading here"],
  [
    "other text on top loses no letter that the two share",
    at(50, 700, "Total 1048") + at(50, 700, "Tiers of it"),
    "Total 1048 Tiers of it",
  ],
  ["small text under large is another line", at(50, 700, "Big", 110) + at(50, 655, "Small", 12), "Big\nSmall"],
];
for (const [name, content, expected] of CASES) {
  test(name, async () => {
    const text = await claimedText(onePage(content));
    if (expected instanceof RegExp) assert.match(text, expected);
    else assert.equal(text, expected);
  });
}

/** A page with one font as /X, which is object 5. `objects` follow it. */
function pageIn(font, content, objects = []) {
  return assemble([
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 600 800]>>",
    "<</Type/Page/Parent 2 0 R/Resources<</Font<</X 5 0 R>>>>/Contents 4 0 R>>",
    stream(content),
    font,
    ...objects,
  ]);
}

/** A Type 3 font from code 1 on. Each glyph is its name, its advance, and where its ink starts and ends. */
function inBoxes(glyphs, content) {
  const names = glyphs.map(([name]) => `/${name}`);
  const font =
    `<</Type/Font/Subtype/Type3/FontBBox[0 0 0 0]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 1/LastChar ${glyphs.length}` +
    `/Widths[${glyphs.map(([, advance]) => advance).join(" ")}]/Encoding<</Differences[1${names.join("")}]>>` +
    `/CharProcs<<${names.map((name, index) => `${name} ${6 + index} 0 R`).join("")}>>>>`;
  const procedures = glyphs.map(([, advance, from, to], index) =>
    stream(`${advance} 0 d0 ${to === undefined ? "" : `${from} 0 ${to - from} ${400 + index} re f`}`),
  );
  return pageIn(font, content, procedures);
}

const inX = (shown, x = 50) => `BT /X 10 Tf ${x} 700 Td ${shown} ET\n`;

test("a blank under a letter's overhang is no space", async () => {
  const glyphs = [
    ["a", 220, 10, 430],
    ["b", 480, 30, 450],
    ["spacer", 230],
    ["gap", 230],
  ];
  assert.equal(await claimedText(inBoxes(glyphs, inX("<0103020402010302 04 01030103 02> Tj"))), "ab bab aab");
});

test("nor is one that makes room before a vowel sign, on a page that draws its spaces", async () => {
  const glyphs = [
    ["hadeva", 500, 10, 480],
    ["aavowelsigndeva", 260, 60, 200],
    ["aadeva", 700, 20, 680],
    ["spacer", 200],
    ["space", 300],
  ];
  assert.equal(await claimedText(inBoxes(glyphs, inX("<01040203 05 0103 05 0301> Tj"))), "हाआ हआ आह");
});

test("nor is one that takes no room, after a mark whose ink fills the gap", async () => {
  const glyphs = [
    ["a", 500, 20, 480],
    ["gravecomb", 0, -20, 390],
    ["b", 500, 20, 480],
    ["filler", 0],
  ];
  assert.equal(await claimedText(inBoxes(glyphs, inX("[<0102> -430 <040301> -430 <0403>] TJ"))), "àba b");
});

test("glyphs with no advance, where blanks move the pen, are parted by their ink", async () => {
  const glyphs = [
    ["a", 0, 0, 330],
    ["b", 0, 0, 170],
    ["step1", 360],
    ["step2", 210],
    ["step3", 570],
    ["step4", 420],
  ];
  const shown = "<0103 0204 0105 0204 0103 0206 0103 0103 0204 0105 0204 0204 01> Tj";
  assert.equal(await claimedText(inBoxes(glyphs, inX(shown))), "aba bab aaba bba");
});

test("so are narrow letters in the middle of a whole em", async () => {
  const glyphs = [
    ["a", 1000, 290, 710],
    ["b", 1000, 270, 730],
  ];
  const word = "<01> 500 <02> 500 <01> 520 <01>";
  assert.equal(await claimedText(inBoxes(glyphs, inX(`[${word} 220 ${word} 220 ${word}] TJ`))), "abaa abaa abaa");
});

test("the marks of a line that is printed five times appear once", async () => {
  const glyphs = [
    ["a", 500, 0, 500],
    ["b", 450, 0, 450],
    ["acutecomb", 10, -380, -60],
    ["gravecomb", 0, -330, -90],
    ["space", 300],
  ];
  const offsets = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 2, maxLength: 5 });
  const property = fc.property(offsets, async (tenths) => {
    const copies = tenths.map((tenth) => inX("<0103 02 0104 05 0204 0203 01 05 020103 020104> Tj", 50 + tenth / 10));
    assert.equal(await claimedText(inBoxes(glyphs, copies.join(""))), "ábà b̀b́a bábà".normalize());
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

const japanese = (direction) =>
  `<</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/UniJIS-UTF16-${direction}/DescendantFonts[<</Subtype/CIDFontType0` +
  "/BaseFont/Mincho/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 4>>>>]>>";
const glyphAt = (x, y, character) => `BT /X 10 Tf ${x} ${y} Td <${character.charCodeAt(0).toString(16)}> Tj ET\n`;
const COLUMNS = ["春の海は一日中のたりのたり、", "静かな村の夜に雪が降り積む。"];

test("columns in a horizontal font are read downwards from the right, in whatever order they are drawn", async () => {
  const drawn = COLUMNS.flatMap((text, column) =>
    [...text].map((character, row) => {
      const shift = "、。".includes(character) ? 6 : 0;
      return glyphAt(500 - 16 * column + shift, 700 - 10 * row + shift, character);
    }),
  );
  const property = fc.property(fc.shuffledSubarray(drawn, { minLength: drawn.length }), async (order) => {
    assert.equal(await claimedText(pageIn(japanese("H"), order.join(""))), COLUMNS.join("\n"));
  });
  await fc.assert(property, { seed: 7, numRuns: 10, examples: [[drawn]] });
});

test("spaced labels over one another stay rows", async () => {
  const rows = ["氏名", "住所", "電話", "年齢"];
  const drawn = rows.flatMap(([first, second], row) => [
    glyphAt(50, 700 - 12 * row, first),
    glyphAt(70, 700 - 12 * row, second),
  ]);
  assert.equal((await claimedText(pageIn(japanese("H"), drawn.join("")))).replaceAll(" ", ""), rows.join("\n"));
});

test("a vertical font that is set along a row is read along it", async () => {
  const drawn = COLUMNS.flatMap((text, row) =>
    [...text].map((character, place) => glyphAt(50 + 10 * place, 700 - 16 * row, character)),
  );
  assert.equal(await claimedText(pageIn(japanese("V"), drawn.join(""))), COLUMNS.join("\n"));
});

test("a gap before a right-to-left mark is a space, in a font that draws some of its others", async () => {
  const glyphs = [
    ["afii57664", 500, 30, 470],
    ["afii57665", 500, 30, 470],
    ["uni05B7", 0, -130, 140],
    ["space", 250],
  ];
  assert.equal(await claimedText(inBoxes(glyphs, inX("[<0102040102> -240 <030102>] TJ"))), "באַ בא בא");
});

test("a doubtful gap is judged again by the text", async () => {
  const content = line("[(read this before) -110 (You go, and ) 0 (then,) -110 (stop)] TJ");
  assert.equal(await claimedText(onePage(content)), "read this before You go, and then, stop");
});

test("any words, kerned and justified in any way, are read apart", async () => {
  const word = fc.stringMatching(/^[a-z]{2,9}$/);
  const page = fc.record({
    words: fc.array(word, { minLength: 2, maxLength: 8 }),
    kerns: fc.array(fc.integer({ min: -30, max: 70 }), { minLength: 9, maxLength: 9 }),
    space: fc.integer({ min: 165, max: 700 }),
    isDrawn: fc.boolean(),
  });
  const property = fc.property(page, async ({ words, kerns, space, isDrawn }) => {
    const kerned = words.map((each) => [...each].map((letter, at) => `${at > 0 ? kerns[at] : ""}(${letter})`).join(""));
    const content = line(`[${kerned.join(isDrawn ? `( )${278 - space}` : `${-space}`)}] TJ`);
    assert.equal(await claimedText(onePage(content)), words.join(" "));
  });
  await fc.assert(property, { seed: 11, numRuns: 150 });
});

test("letter-spacing so wide that each word stands apart is known by the spaces drawn between them", async () => {
  for (const gap of [200, 400, 600]) {
    assert.equal(
      await claimedText(onePage(line(`[${spaced("It is widely set", gap)}] TJ`))),
      "It is widely set",
      `${gap}`,
    );
  }
});

test("syllables are letter-spaced whole", async () => {
  const glyphs = ["uni0BAE", "uni0BB4", "uni0BB2", "uni0BC6", "uni0BBE"].map((name) => [name, 600, 30, 570]);
  const word = spaced(["\\4\\1\\5", "\\2", "\\4\\3", "\\1", "\\3\\5"], 250);
  const content = inX(`[${word} -250 (\\6) -250 ${word}] TJ`);
  assert.equal(await claimedText(inBoxes([...glyphs, ["space", 250]], content)), "மொழலெமலா மொழலெமலா");
});

test("a page of columns may have short ones, and numbers set across one square", async () => {
  const number = "BT /X 10 Tf 50 Tz 484 690 Td <ff11ff12> Tj 100 Tz ET\n";
  const column = (text, x, top = 700) =>
    [...text].map((character, row) => glyphAt(x, top - 10 * row, character)).join("");
  const content = column(COLUMNS[0], 500) + column("第", 484) + number + column("章だ", 484, 680) + column("た。", 468);
  assert.equal(await claimedText(pageIn(japanese("H"), content)), `${COLUMNS[0]}\n第１２章だ\nた。`);
});
