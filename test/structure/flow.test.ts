// The document as it is read: what runs on, what stays apart, and what keeps its lines.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { mendPdf } from "../../scripts/lib/mend/mend.ts";
import { Analyser } from "../../scripts/lib/structure/blocks/analyse.ts";
import { levelsOf } from "../../scripts/lib/structure/blocks/levels.ts";
import { endsOf, seamOf } from "../../scripts/lib/structure/blocks/seams.ts";
import { surroundingsOf } from "../../scripts/lib/structure/blocks/surroundings.ts";
import { jointOf } from "../../scripts/lib/structure/page/joints.ts";
import { lines, OFFLINE, PROSE, pdfOf, put, rule } from "../write/records/support.ts";

const pagesOf = (contents) => analysed(pdfOf(contents));

async function analysed(bytes) {
  const document = await mendPdf(bytes, OFFLINE);
  const [analyser, surroundings] = [new Analyser(document.pdf, document.reader), surroundingsOf(document)];
  return document.pdf.pages.map(({ index }) => analyser.analyse(index, surroundings(index), []).blocks);
}

async function read(content) {
  const [blocks] = await pagesOf(content);
  return blocks.map((block) => [block.role ?? block.kind, block.text]);
}

const WHOLE = PROSE.join(" ");
const OPENING = [PROSE[0], PROSE[1], PROSE[0], PROSE[1]];

test("a paragraph runs on past a caption, a callout and a footnote", async () => {
  const between = {
    caption: put(72, 560, "Figure 1: The river", "F", 8),
    aside: lines(90, 570, ["Barley has always been", "grown here, they say."], "F", 16),
  };
  for (const [kind, content] of Object.entries(between)) {
    const blocks = await read(lines(72, 700, OPENING) + content + lines(72, 500, PROSE.slice(1)));
    assert.deepEqual(blocks[0], ["paragraph", [...OPENING, ...PROSE.slice(1)].join(" ")]);
    assert.deepEqual(
      blocks.slice(1).map(([role]) => role),
      [kind],
    );
  }
  const narrow = [
    "the river rises in the northern hills and",
    "runs through a wide plain where many",
    "farmers have grown their barley for as",
  ];
  const blocks = await read(
    lines(60, 300, [...narrow, ...narrow]) +
      put(60, 210, "1 See the other river.", "F", 8) +
      lines(320, 300, [...narrow, ...narrow, "long as we know."]),
  );
  assert.deepEqual(
    blocks.map(([role]) => role),
    ["paragraph", "footnote"],
  );
});

test("a paragraph runs on over a page, and a finished one does not", async () => {
  const seam = async (first, second) => {
    const [before, after] = await pagesOf([
      lines(72, 300, first) + put(72, 200, "1 A note on it.", "F", 8),
      lines(72, 600, second),
    ]);
    return seamOf(endsOf(before), endsOf(after)).paragraph;
  };
  assert.deepEqual(
    await seam(OPENING, ["Thames and Severn are not among the rivers that are spoken of here, and", PROSE[2]]),
    { from: 0, to: 0, joint: " ", mended: false },
  );
  assert.deepEqual(await seam([...OPENING, `${PROSE[0].slice(0, -5)}har-`], ["bours lie.", ...PROSE]), {
    from: 0,
    to: 0,
    joint: "",
    mended: true,
  });
  assert.equal(await seam(PROSE, PROSE), undefined);
});

test("an OCR layer's guesses at sizes do not break a paragraph", async () => {
  const sizes = [10, 11.3, 8.8, 10, 11.5, 9];
  const texts = [...OPENING, ...PROSE.slice(1)];
  const layer = texts.map(
    (text, at) => `${1000 / sizes[at]} Tz ${put(72, 600 - 12 * at, text, at % 2 ? "B" : "F", sizes[at])}`,
  );
  assert.deepEqual(await read(`3 Tr ${layer.join("")}`), [["paragraph", texts.join(" ")]]);
});

test("lines are joined by the document's own words, and by its script", async () => {
  const [, [block]] = await pagesOf([
    put(72, 600, "We co-operate with the landowner here."),
    lines(72, 600, [`${PROSE[0]} we co-`, `operate with a land-`]),
  ]);
  assert.match(block.text, /we co-operate/);
  const vocabulary = { words: new Set(["landowner", "land", "owner", "long", "term", "개정된"]), hyphenated: true };
  const joined = (last, next, spaced, own = vocabulary) => {
    const { joint, mended } = jointOf(last, next, own, spaced);
    return (mended ? last.slice(0, -1) : last) + joint + next;
  };
  const cases = [
    ["land-", "owner", "landowner"],
    ["long-", "term", "long-term"],
    ["long-", "ish", "longish"],
    ["INTRO-", "DUCTION", "INTRODUCTION"],
    ["said—", "and", "said—and"],
    ["https://a.example/", "b", "https://a.example/b"],
    ["河流", "入海", "河流入海"],
    ["개", "정된", "개정된"],
    ["이번에", "법에서", "이번에 법에서"],
  ];
  for (const [last, next, text] of cases) assert.equal(joined(last, next), text);
  assert.equal(joined("예견되", "어", false), "예견되어");
  assert.equal(joined("long-", "lived", undefined, { ...vocabulary, hyphenated: false }), "long-lived");
});

test("margin notes stay out of the sentences beside them, however close they are set", async () => {
  for (const x of [100, 137]) {
    const body = [...OPENING, ...OPENING, PROSE[2]];
    const drawn = body.map(
      (text, at) =>
        (at < 2 ? put(x, 600 - 12 * at, ["Short title", "and extent."][at], "F", 8) : "") +
        put(180, 600 - 12 * at, text),
    );
    assert.deepEqual(await read(drawn.join("")), [
      ["aside", "Short title and extent."],
      ["paragraph", body.join(" ")],
    ]);
  }
});

test("a stamp up the margin is furniture", async () => {
  const stamp = "BT /F 8 Tf 0 1 -1 0 30 300 Tm (Downloaded from a library on Monday) Tj ET";
  assert.deepEqual(await read(lines(72, 500, PROSE) + stamp), [
    ["paragraph", WHOLE],
    ["footer", "Downloaded from a library on Monday"],
  ]);
});

test("verse keeps its lines, and code its spaces and blank lines", async () => {
  const verse = [
    "The river runs below the hill,",
    "And turns the wheel all day;",
    "The miller sleeps beside it still",
    "And dreams the hours away.",
  ];
  const code =
    put(72, 480, "def f(x):", "C") +
    put(96, 468, "y = x", "C") +
    put(144, 468, "# same", "C") +
    put(96, 444, "return y", "C");
  assert.deepEqual(await read(lines(72, 650, PROSE) + lines(110, 590, verse) + lines(72, 525, PROSE) + code), [
    ["paragraph", WHOLE],
    ["verse", verse.join("\n")],
    ["paragraph", WHOLE],
    ["code", "def f(x):\n    y = x   # same\n\n    return y"],
  ]);
});

test("lists nest by their indents and markers, and a bullet may be drawn", async () => {
  const items = [
    [72, "1. Rivers that run"],
    [90, "(a) to the sea"],
    [108, "(i) in the north"],
    [90, "(b) to a lake"],
    [72, "2. Rivers that dry up"],
  ];
  const list = items.map(([x, text], at) => put(x, 600 - 14 * at, text)).join("");
  const drawn = [0, 1].map((at) => `80 ${452 - 14 * at} 3 3 re f ${put(92, 450 - 14 * at, "A drawn bullet")}`).join("");
  const [blocks] = await pagesOf(lines(72, 650, PROSE) + list + lines(72, 500, PROSE) + drawn);
  assert.deepEqual(
    blocks.filter((block) => block.kind === "list_item").map((block) => block.depth),
    [0, 1, 2, 1, 0, 0, 0],
  );
});

test("a law's run-in heading is parted from its text, even within a word, and a bold term is not", async () => {
  const opened = (bold, rest, y) =>
    `BT /B 10 Tf 72 ${y} Td (${bold}) Tj /F 10 Tf (${rest}) Tj ET ${lines(72, y - 12, PROSE.slice(1))}`;
  const rest = "Any river that rises in the northern hills where the";
  const blocks = await read(
    opened("8. Rivers and lakes.\x97", rest, 600) + opened("Barley. ", `${rest} good old`, 540),
  );
  assert.deepEqual(
    blocks.map(([kind, text]) => [kind, text.slice(0, 21)]),
    [
      ["heading", "8. Rivers and lakes.—"],
      ["paragraph", "Any river that rises "],
      ["paragraph", "Barley. Any river tha"],
    ],
  );
});

test("a dropped capital opens its paragraph", async () => {
  const beside = lines(98, 600, [PROSE[0].slice(1, -6), `where ${PROSE[1].slice(0, -13)}`]);
  assert.deepEqual(await read(put(72, 588, "T", "F", 30) + beside + put(72, 576, `remember it, ${PROSE[2]}`)), [
    ["paragraph", WHOLE],
  ]);
});

test("a dropped capital that is drawn with its line leaves that line its size", async () => {
  const first = `BT /F 30 Tf 72 588 Td (T) Tj /F 10 Tf 18.4 12 Td (${PROSE[0].slice(1, -6)}) Tj ET\n`;
  const [[block]] = await pagesOf(
    first + put(94, 588, `where ${PROSE[1].slice(0, -13)}`) + put(72, 576, `remember it, ${PROSE[2]}`),
  );
  assert.deepEqual([block.text, block.lines.length], [WHOLE, 3]);
});

test("line numbers are furniture beside prose, and stay beside code", async () => {
  const numbered = [...OPENING, ...OPENING, ...PROSE].map(
    (text, at) => put(50, 600 - 12 * at, `${at + 1}`, "F", 6) + put(72, 600 - 12 * at, text),
  );
  assert.deepEqual(
    (await read(numbered.join(""))).filter(([kind]) => kind !== "footer").map(([kind]) => kind),
    ["paragraph"],
  );
  const code = ["x = 1", "y = 2"].map(
    (text, at) => put(60, 500 - 12 * at, `${at + 1}`, "F", 6) + put(72, 500 - 12 * at, text, "C"),
  );
  assert.deepEqual((await read(lines(72, 600, PROSE) + code.join("")))[1], ["code", "1 x = 1\n2 y = 2"]);
});

test("labels side by side are read each to its end", async () => {
  const labels = lines(72, 500, ["Does this claim", "change another?"]) + put(250, 500, "Yes");
  assert.equal((await read(lines(72, 600, PROSE) + labels))[1][1], "Does this claim change another?");
});

test("footnotes under a short rule need be no smaller than the text", async () => {
  const blocks = await read(
    lines(72, 300, PROSE) +
      rule(72, 112, 200, 112) +
      lines(72, 100, ["1. Added by the Act of 1950.", "2. Repealed.", "See above."]),
  );
  assert.deepEqual(blocks.slice(1), [
    ["footnote", "1. Added by the Act of 1950."],
    ["footnote", "2. Repealed. See above."],
  ]);
});

const STYLE = { size: 10, bold: true, italic: false, capitals: false, runIn: false };

test("levels agree through a document", () => {
  const heading = (style, level = 0) => ({
    level: level || 1,
    signal: level ? "numbering" : "style",
    style: { ...STYLE, ...style },
  });
  const [title, section, part] = [{ size: 20 }, { size: 14 }, { bold: false, italic: true }].map((style) =>
    heading(style),
  );
  assert.deepEqual(
    levelsOf([title, part, section, part, part, section, heading({ runIn: true })]),
    [1, 3, 2, 3, 3, 2, 3],
  );
  assert.deepEqual(levelsOf([title, heading({}, 1), heading({}, 2), heading({}, 1), heading({})]), [1, 2, 3, 2, 2]);
});

test("headings that an outline leaves out fall under those that it names", () => {
  const named = { level: 2, signal: "bookmark", style: { ...STYLE, bold: false } };
  assert.deepEqual(levelsOf([named, { level: 1, signal: "style", style: STYLE }]), [2, 3]);
});

test("whatever the headings, those that are set and numbered alike share a level from 1 to 6", async () => {
  const style = fc.record({ size: fc.integer({ min: 9, max: 13 }), bold: fc.boolean() });
  const heading = fc.record({
    level: fc.integer({ min: 1, max: 3 }),
    signal: fc.constantFrom("style", "numbering"),
    style: style.map((own) => ({ ...STYLE, ...own })),
  });
  const property = fc.property(fc.array(heading, { size: "large" }), (headings) => {
    const seen = new Map();
    for (const [at, level] of levelsOf(headings).entries()) {
      assert.ok(level >= 1 && level <= 6);
      assert.equal(seen.getOrInsert(JSON.stringify(headings[at]), level), level);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

test("a font whose glyphs are all an em wide, as Chinese ones are, marks no code", async () => {
  const resources = (width) => ({
    objects: [
      `<</Type/Font/Subtype/Type1/BaseFont/Courier/FirstChar 32/LastChar 126/Widths[${Array(95).fill(width).join(" ")}]>>`,
    ],
  });
  for (const [width, role] of [
    [600, "code"],
    [1000, undefined],
  ]) {
    const bytes = pdfOf(lines(72, 600, PROSE) + lines(72, 540, ["some words", "of text"], "W"), {
      ...resources(width),
      page: "/Resources<</Font<</W 3 0 R/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>",
    });
    assert.equal((await analysed(bytes))[0].at(-1).role, role);
  }
});

test("a large heading does not reach over a narrow gutter", async () => {
  const left = lines(72, 600, Array(8).fill("the river rises in the northern hills and"));
  const blocks = await read(
    left +
      put(248, 600, "Sources", "B", 16) +
      lines(248, 576, Array(6).fill("They are many, and each of them is small,")),
  );
  assert.deepEqual(blocks[1], ["heading", "Sources"]);
});
