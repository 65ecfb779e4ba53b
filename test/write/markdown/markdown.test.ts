import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { load } from "cheerio";
import * as fc from "fast-check";
import { marked } from "marked";
import sharp from "sharp";
import { extractMarkdown } from "../../../scripts/lib/run/library/markdown.ts";
import { markdownOf } from "../../../scripts/lib/write/markdown/markdown.ts";
import { glyphmend, lines, markdown, OFFLINE, PROSE, pdfOf, put, saved } from "../records/support.ts";

const PIECES = [..."#*_`~[]()<>!|\\&-+=.:$ a1", "  ", "```", "---", "<b>", "&amp;", "<!--", "1. ", "é", "[x] ", "[^1]"];
const TEXT = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join("").trim())
  .filter(Boolean);

function table(inlines, colspan) {
  const cell = (row) => ({ row, column: 0, rowspan: 1, colspan, isHead: false, inlines });
  return { kind: "table", cells: [cell(0), cell(1)] };
}

const FORMS = {
  p: () => ({ kind: "paragraph" }),
  h2: () => ({ kind: "heading", heading: { level: 2, signal: "tag" } }),
  "ul > li": () => ({ kind: "item", label: "-" }),
  "blockquote > p": () => ({ kind: "aside" }),
  "pre > code": () => ({ kind: "code" }),
  "tbody td": (inlines) => table(inlines, 1),
  "tr + tr > td": (inlines) => table(inlines, 2),
};

const shown = (selector, inlines) =>
  load(marked.parse(markdownOf([{ inlines, depth: 0, ...FORMS[selector](inlines) }])))(selector);

for (const selector of Object.keys(FORMS)) {
  test(`text that looks like Markdown stays text in ${selector}, for another parser`, async () => {
    const property = fc.property(TEXT, (text) => {
      const element = shown(selector, [{ kind: "plain", text }]);
      assert.deepEqual([element.length, element.children().length, element.text().trim()], [1, 0, text]);
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
}

for (const selector of ["p", "tbody td", "tr + tr > td"]) {
  test(`any mix of styles and links keeps its text and its emphasis in ${selector}`, async () => {
    const kind = fc.constantFrom("plain", "plain", "bold", "italic", "bold-italic", "code", "raised");
    const link = fc.constantFrom(undefined, undefined, "https://example.org/a (b)|c");
    const inlines = fc.array(fc.record({ kind, link, text: TEXT }), { minLength: 1, maxLength: 4 });
    const property = fc.property(inlines, (all) => {
      const element = shown(selector, all);
      assert.equal(element.text(), all.map(({ text }) => text).join(""));
      const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
      const bold = all.filter(({ kind }) => kind.includes("bold")).map(({ text }) => text);
      assert.equal(letters(element.find("b, strong").text()), letters(bold.join("")));
    });
    await fc.assert(property, { seed: 6, numRuns: 500 });
  });
}

/** One line of stretches, each `[text, font, size, rise]`. */
function styled(y, ...stretches) {
  const shows = stretches.map(
    ([text, font = "F", size = 10, rise = 0]) => `/${font} ${size} Tf ${rise} Ts (${text}) Tj`,
  );
  return `q BT 72 ${y} Td ${shows.join(" ")} ET Q\n`;
}
const raised = (text) => [text, "F", 7, 4];

test("bold, code, and raised and lowered text are marked, and a price is no formula", async () => {
  const line = styled(
    600,
    ["A "],
    ["very bold", "B"],
    [", "],
    ["x_1", "C"],
    [" of H"],
    ["2", "F", 7, -2],
    ["O at 10"],
    raised("5"),
    [" Pa is $5 or $6."],
  );
  const text = await markdown(pdfOf(lines(72, 700, PROSE) + line));
  assert.ok(text.endsWith("A **very bold**, `x_1` of H<sub>2</sub>O at 10<sup>5</sup> Pa is \\$5 or \\$6.\n"), text);
});

test("a link covers the letters under its rectangle, and only a link to the web is kept", async () => {
  const link = (x0, x1, target) => `<</Subtype/Link/Rect[${x0} 597 ${x1} 609]/A<</S/URI/URI(${target})>>>>`;
  const page = `/Annots[${link(96, 144, "https://example.org/a_\\(b\\)")}${link(156, 180, "javascript:alert\\(1\\)")}]`;
  const text = await markdown(pdfOf(put(72, 600, "See the maps, here.", "C"), { page }));
  assert.match(text, /See`? \[`?the maps`?\]\(https:\/\/example.org\/a_%28b%29\)`?, here/);
});

const withNote = (word, note) =>
  lines(72, 700, [...PROSE, ...PROSE]) +
  styled(600, [`It covers 40 km`], raised("2"), [` of ${word}`], raised("1"), [" in all, by the last survey."]) +
  styled(80, ["1", "F", 6, 3], [note, "F", 8]);

test("each footnote has a label of its own, and a power is no reference", async () => {
  const text = await markdown(
    pdfOf([withNote("marsh", "Drained in the last century."), withNote("heath", "Common land until then.")]),
  );
  assert.match(text, /km<sup>2<\/sup> of marsh\[\^1\] in.*\n\[\^1\]: Drained.*heath\[\^1_2\] in.*\n\[\^1_2\]: Common/s);
});

test("check boxes of a form, and drawn ones, are tasks", async () => {
  const field = (y, state) => `<</Subtype/Widget/FT/Btn/AS/${state}/Rect[72 ${y} 81 ${y + 9}]>>`;
  const drawn = "72 500 9 9 re S 72 450 9 9 re S 73 454 m 76 451 l 80 458 l S\n";
  const labels = ["Milk", "Eggs", "Rice", "Salt"].map((label, at) => put(86, 601 - 50 * at, label)).join("");
  const text = await markdown(
    pdfOf(lines(72, 700, PROSE) + drawn + labels, { page: `/Annots[${field(600, "Yes")}${field(550, "Off")}]` }),
  );
  assert.ok(text.endsWith("- [x] Milk\n\n- [ ] Eggs\n\n- [ ] Rice\n\n- [x] Salt\n"), text);
});

test("the characters of a comb field are one word", async () => {
  const digits = [..."2718"].map((digit, at) => put(104 + 14 * at, 600, digit)).join("");
  const page = `/Annots[<</Subtype/Widget/FT/Tx/Ff ${1 << 24}/Rect[100 596 156 612]>>]`;
  assert.equal(await markdown(pdfOf(put(72, 600, "No.") + digits, { page })), "No. 2718\n");
});

test("a comment marks where each page begins, within a paragraph too, but never within a word", async () => {
  const first = lines(72, 124, [
    PROSE[0],
    PROSE[0],
    "farmers have grown barley for as long as anyone there has ever remem-",
  ]);
  const { markdown } = await extractMarkdown(
    pdfOf([first, lines(72, 700, [`bered, ${PROSE[2]}`, PROSE[2]]), ""]),
    OFFLINE,
  );
  assert.match(
    markdown,
    /^<!-- page 1 -->\n\nThe river.* remembered,<!-- page 2 --> before it.*\n\n<!-- page 3 -->\n$/,
  );
});

test("a table that goes on overleaf is one table, with one head", async () => {
  const part = (top, rows) =>
    [["Town", "Mills"], ...rows]
      .map(
        ([a, b], at) =>
          put(76, top - 20 * at - 14, a, at ? "F" : "B") +
          put(176, top - 20 * at - 14, b, at ? "F" : "B") +
          `72 ${top - 20 * at - 20} 100 20 re 172 ${top - 20 * at - 20} 100 20 re S\n`,
      )
      .join("");
  const pages = [
    lines(72, 300, PROSE) +
      part(200, [
        ["Ely", "4"],
        ["Hull", "7"],
      ]),
    part(640, [
      ["Rye", "1"],
      ["York", "9"],
    ]) + lines(72, 500, PROSE),
  ];
  const { markdown } = await extractMarkdown(pdfOf(pages), OFFLINE);
  assert.ok(
    markdown.includes(
      "| --- | --- |\n| Ely | 4 |\n| Hull | 7 |\n| Rye | 1 |\n| York | 9 |\n\n<!-- page 2 -->\n\nThe river",
    ),
    markdown,
  );
});

const BOOK = pdfOf([
  put(72, 740, "The River", "B", 20) + withNote("marsh", "Drained in the last century."),
  `${lines(72, 700, PROSE)}1 0 0 rg 100 500 m 100 620 300 620 300 500 c f 0 g\n${put(100, 480, "Figure 1: The hill.")}`,
]);

test("figures are saved beside the Markdown, before their captions, and Pandoc makes an EPUB of it all", async () => {
  const folder = dirname(saved(BOOK));
  const run = glyphmend("extract", "-m", "--no-ocr", "-o", join(folder, "my book.md"), join(folder, "a file.pdf"));
  assert.equal(run.status, 0, run.stderr);
  assert.deepEqual(readdirSync(join(folder, "my book.images")), ["page-2-1.png"]);
  assert.match(
    readFileSync(join(folder, "my book.md"), "utf8"),
    /!\[\]\(my%20book.images\/page-2-1.png\)\n\nFigure 1: The hill/,
  );
  const { channels } = await sharp(join(folder, "my book.images/page-2-1.png")).stats();
  assert.ok(channels[0].mean > 250 && channels[1].mean < 140, "it is mostly red");

  const pandoc = (...args) =>
    execFileSync("pandoc", ["--fail-if-warnings", ...args], { cwd: folder, encoding: "utf8" });
  pandoc("-f", "gfm", "-M", "title=A", "-o", "book.epub", "my book.md");
  const book = load(pandoc("book.epub", "-t", "html"));
  assert.deepEqual([book("h1").last().text().trim(), book("img").length], ["The River", 1]);
  assert.match(book(".footnotes").text(), /Drained in the last\s+century/);
});
