import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { extractMarkdown } from "../../scripts/lib/run/library/index.ts";
import { typeset } from "../support/typeset.ts";
import { extract, lines, markdown, PROSE, pdfOf, put, rule } from "../write/records/support.ts";

async function blocksOf(contents, options) {
  return (await extract(pdfOf(contents, options))).blocks;
}

function outline(blocks) {
  return blocks
    .filter((block) => block.kind === "heading")
    .map(({ text, section }) => [text, section.heading_level, section.signal]);
}

test("a hyphen at a line's end is mended, unless the word has its own", async () => {
  const cases = [
    [["a fine exam-", "ple of it"], "a fine example of it"],
    [["the Anglo-", "Saxon kings"], "the Anglo-Saxon kings"],
    [["a well-known and well-", "known thing of some sort"], "a well-known and well-known thing of some sort"],
    [["my mother-in-", "law is here"], "my mother-in-law is here"],
    [["both pre-", "and post"], "both pre- and post"],
  ];
  for (const [printed, text] of cases) assert.equal((await blocksOf(lines(72, 500, printed)))[0].text, text);
});

test("lists, captions, formulas, code and footnotes are told from paragraphs", async () => {
  const blocks = await blocksOf(
    lines(72, 700, PROSE) +
      lines(72, 650, ["\x95 first point", "\x95 second point"]) +
      put(72, 600, "Figure 2: The river") +
      put(72, 570, "Table 2 shows the same river.") +
      put(200, 540, "E = m c + 2") +
      lines(72, 510, ["let x = 1", "print(x)"], "C") +
      lines(72, 470, PROSE) +
      put(72, 200, "1 See the other river.", "F", 8),
  );
  assert.deepEqual(
    blocks.map((block) => block.role ?? block.kind),
    [
      "paragraph",
      "list_item",
      "list_item",
      "caption",
      "paragraph",
      "formula_candidate",
      "code",
      "paragraph",
      "footnote",
    ],
  );
  assert.equal(blocks[6].text, "let x = 1\nprint(x)");
});

test("numbering gives levels, style alone level 1, and each block its ancestry", async () => {
  const titles = ["1 Rivers", "1.1 Sources", "1.2 Mouths", "Thanks"];
  const blocks = await blocksOf(
    titles.map((title, at) => put(72, 700 - 90 * at, title, "B", 12) + lines(72, 675 - 90 * at, PROSE)).join(""),
  );
  assert.deepEqual(outline(blocks), [
    ["1 Rivers", 1, "numbering"],
    ["1.1 Sources", 2, "numbering"],
    ["1.2 Mouths", 2, "numbering"],
    ["Thanks", 1, "style"],
  ]);
  assert.deepEqual(blocks[5].section, {
    heading_level: null,
    signal: null,
    section_id: "block-4",
    parent_section_id: "block-0",
    ancestry: ["block-0", "block-4"],
  });
});

test("a bookmark outranks numbering, and one that matches twice gives no section", async () => {
  const objects = [
    "<</Title(Book)/First 4 0 R>>",
    "<</Title(Rivers)/Dest(r)/Next 5 0 R>>",
    "<</Title(Notes)/Dest[6 0 R/Fit]>>",
  ];
  const catalog = "/Outlines<</First 3 0 R>>/Names<</Dests<</Kids[<</Limits[(a)(z)]/Names[(r)[6 0 R/Fit]]>>]>>>>";
  const content = ["1 Rivers", "Notes", "Notes"]
    .map((title, at) => put(72, 700 - 90 * at, title) + lines(72, 675 - 90 * at, PROSE))
    .join("");
  const blocks = await blocksOf(content, { objects, catalog });
  assert.deepEqual(outline(blocks), [
    ["1 Rivers", 2, "bookmark"],
    ["Notes", null, "ambiguous"],
    ["Notes", null, "ambiguous"],
  ]);
  assert.equal(blocks.at(-1).section.section_id, null);
});

test("a tagged heading is one however plain it looks", async () => {
  const catalog = "/StructTreeRoot<</RoleMap<</Sub/H3>>/K<</S/Sub/Pg 3 0 R/K 0>>>>";
  const blocks = await blocksOf(`/Sub<</MCID 0>>BDC ${put(72, 512, "Plain title")} EMC ${lines(72, 500, PROSE)}`, {
    catalog,
  });
  assert.deepEqual(outline(blocks), [["Plain title", 3, "tag"]]);
});

test("the entries of a contents page are neither headings nor a table", async () => {
  const entries = ["Rivers", "Lakes", "Seas", "Springs", "Wells", "Canals"].map(
    (title, at) => put(72, 600 - 20 * at, title, "B") + put(400, 600 - 20 * at, `${10 + 7 * at}`, "B"),
  );
  const { blocks, tables } = await extract(pdfOf(put(72, 650, "Contents", "B") + entries.join("")));
  assert.deepEqual([outline(blocks), tables], [[["Contents", 1, "style"]], []]);
});

test("running heads and feet are left out of Markdown unless kept, and a paragraph runs on between them", async () => {
  const body = [lines(72, 700, PROSE.slice(0, 2)), lines(72, 700, PROSE.slice(2))];
  const bytes = pdfOf(
    body.map((text, page) => put(72, 760, "A History of Rivers") + text + put(300, 40, `${page + 7}`)),
  );
  assert.deepEqual(
    (await extract(bytes)).blocks.map((block) => block.kind),
    ["header", "paragraph", "footer", "header", "paragraph", "footer"],
  );
  assert.equal(await markdown(bytes), `${PROSE.join(" ")}\n`);
  assert.match(await markdown(bytes, true), /^A History of Rivers\n\nThe river.*\n\n7\n\nA History/);
});

test("the only words of a page are its text, though they stand where a running head would", async () => {
  const { markdown } = await extractMarkdown(typeset({ pages: [["First page"], ["Second page"]] }));
  assert.match(markdown, /First page\n.*Second page\n/s);
});

test("numbered headings and a table's head that open each page are no running heads", async () => {
  const articles = [1, 2, 3].map((number) => put(72, 720, `Article ${number}`, "B") + lines(72, 690, PROSE));
  assert.equal((await markdown(pdfOf(articles))).match(/^#+ Article \d$/gm).length, 3);
  const rows = [
    ["Crop", "Acres"],
    ["Oats", "9"],
    ["Rye", "4"],
    ["Flax", "7"],
    ["Hops", "2"],
  ];
  const table = rows.flatMap((row, y) => row.map((text, x) => put(72 + 100 * x, 740 - 20 * y, text))).join("");
  const { tables } = await extract(pdfOf([table, table]));
  assert.deepEqual(
    tables.map((part) => part.rows[0].cells[0].text),
    ["Crop", "Crop"],
  );
});

test("columns are read one after the other, though drawn across, and a heading stays with its column", async () => {
  const side = (name) => [1, 2, 3, 4, 5].map((row) => `${name} column has a line of some length, ${row}`);
  const across = side("left").map(
    (text, at) => put(60, 600 - 12 * at, text) + put(320, 600 - 12 * at, side("right")[at]),
  );
  assert.equal(
    (await extract(pdfOf(across.join("")))).sourceText.replace(/\s+/g, " "),
    [...side("left"), ...side("right")].join(" "),
  );
  const titled = ["left", "right"].map(
    (name, at) => put(60 + 260 * at, 630, `The ${name}`, "B") + lines(60 + 260 * at, 600, side(name)),
  );
  assert.deepEqual(
    (await blocksOf(titled.join(""))).map((block) => block.text.slice(0, 8)),
    ["The left", "left col", "The righ", "right co"],
  );
});

test("wide spaces that line up in justified prose make neither columns nor a table", async () => {
  const rows = [0, 1].map((row) => Array.from({ length: 10 }, (_, at) => `word${row}${at}`));
  const content = rows.flatMap((row, y) => row.map((word, x) => put(60 + 46 * x, 600 - 12 * y, word)));
  assert.equal((await extract(pdfOf(content.join("")))).sourceText, rows.flat().join(" "));
  const ragged = [0, 9, -7, 14, 4].map((shift, y) =>
    [60, 150 + shift, 240 - shift, 330].map((x) => put(x, 600 - 12 * y, "elongation")).join(""),
  );
  assert.deepEqual((await extract(pdfOf(ragged.join("")))).tables, []);
});

test("columns are found below a table that shares their gutter", async () => {
  const table = Array.from({ length: 9 }, (_, row) =>
    [60, 200, 320, 450].map((x) => put(x, 740 - 12 * row, `${x + row}`)).join(""),
  );
  const sides = ["left", "right"].map((name, at) =>
    lines(60 + 260 * at, 580, Array(5).fill(`${name} column has a line of some length`)),
  );
  const { blocks } = await extract(pdfOf([...table, ...sides].join("")));
  assert.match(blocks.at(-1).text, /^(left column [a-z ]{25} ){5}(right column [a-z ]{25} ?){5}$/);
});

test("a facing page outside the crop box is left out, with a warning", async () => {
  const { sourceText, manifest } = await extract(
    pdfOf(put(72, 500, "shown") + put(400, 500, "cut off"), { page: "/CropBox[0 0 300 800]" }),
  );
  assert.deepEqual([sourceText, manifest.warnings.map((warning) => warning.code)], ["shown", ["off_page_text"]]);
});

test("whatever words and rules a page has, each word is in just one span and one cell", async () => {
  const place = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 9 }));
  const words = fc.uniqueArray(place, { selector: String, minLength: 1, maxLength: 45, size: "max" });
  const rules = fc.array(fc.tuple(fc.boolean(), place, fc.integer({ min: 1, max: 9 })), { maxLength: 14, size: "max" });
  let tableCount = 0;
  const property = fc.property(words, rules, fc.boolean(), async (places, strokes, framed) => {
    const texts = places.map(([x, y], at) =>
      at % 3
        ? `${100 * x + y}`
        : `w${x}${y}${at % 2 ? "-and-much-longer" : ""}`.slice(
            0,
            places.some(([a, b]) => a === x + 1 && b === y) ? 3 : 20,
          ),
    );
    const drawn = strokes.map(([level, [x, y], length]) =>
      rule(60 * x - 4, 400 + 16 * y - 4, 60 * (level ? x + length : x) - 4, 400 + 16 * (level ? y : y + length) - 4),
    );
    const { spans, tables } = await extract(
      pdfOf(
        places.map(([x, y], at) => put(60 * x, 400 + 16 * y, texts[at])).join("") +
          drawn.join("") +
          (framed ? "56 412 420 144 re S" : ""),
      ),
    );
    assert.deepEqual(spans.flatMap((span) => span.text.split(" ")).sort(), texts.sort());
    for (const { rows, column_count, source_span_ids } of tables) {
      const cells = rows.flatMap((row) => row.cells);
      const taken = cells.flatMap(({ row, column, rowspan, colspan }) =>
        Array.from(
          { length: rowspan * colspan },
          (_, at) => (row + Math.floor(at / colspan)) * column_count + column + (at % colspan),
        ),
      );
      assert.deepEqual(
        taken.sort((a, b) => a - b),
        [...Array(rows.length * column_count).keys()],
      );
      assert.deepEqual(
        cells.flatMap((cell) => cell.source_span_ids),
        source_span_ids,
      );
      tableCount++;
    }
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
  assert.ok(tableCount > 10);
});
