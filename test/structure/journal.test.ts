// What the pages of journals and manuals have: bylines, plain titles, long notes, wide captions and contents.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SECTION_NUMBER } from "../../scripts/lib/structure/page/patterns.ts";
import { extract, lines, markdown, PROSE, pdfOf, put } from "../write/records/support.ts";

const textsOf = async (contents, kind) =>
  (await extract(pdfOf(contents))).blocks.filter((block) => block.kind === kind).map((block) => block.text);

test("a title in the type of the text is told by the white space around it", async () => {
  const page = (title, y) => lines(72, 700, PROSE) + put(72, y, title) + lines(72, 616, PROSE);
  assert.deepEqual(await textsOf(page("Soil and water", 640), "heading"), ["Soil and water"]);
  assert.deepEqual(await textsOf(page("Soil and water", 646), "heading"), []);
  assert.deepEqual(await textsOf(page("It was dry.", 640), "heading"), []);
});

test("names with raised marks under a title are no heading", async () => {
  const names = `BT /B 12 Tf 72 660 Td (Ada Miller) Tj 4 Ts /B 7 Tf (1) Tj 0 Ts /B 12 Tf ( and Ben Carter) Tj ET\n`;
  const page = put(72, 700, "Barley in the North", "B", 18) + names + lines(72, 640, [...PROSE, ...PROSE]);
  assert.deepEqual(await textsOf(page, "heading"), ["Barley in the North"]);
});

test("a chapter's number belongs to its title, though it is set in another size", async () => {
  const page = put(72, 700, "III.", "F", 26) + put(72, 670, "Barley", "B", 22) + lines(72, 620, PROSE);
  assert.deepEqual(await textsOf(page, "heading"), ["III. Barley"]);
});

test("the first line of a passage in larger type is no heading", async () => {
  const passage = put(72, 600, "Barley is not wheat", "F", 11.5) + lines(72, 578, [...PROSE, ...PROSE], "F", 11.5);
  const long = [...PROSE, ...PROSE, ...PROSE];
  assert.deepEqual(await textsOf(lines(72, 740, long) + passage + lines(72, 470, long), "heading"), []);
});

test("footnotes that outweigh the text of their page are still footnotes", async () => {
  const text = lines(72, 500, [...PROSE, ...PROSE]) + put(322, 444, "1", "F", 6);
  const note =
    put(72, 403, "1", "F", 5) +
    lines(
      76,
      400,
      Array.from({ length: 14 }, () => PROSE[1]),
      "F",
      8,
    );
  assert.match(await markdown(pdfOf(text + note)), /harbour\. ?\[\^1\]\n\n\[\^1\]: farmers/);
});

test("a caption that is set in two columns is one", async () => {
  const caption = lines(
    72,
    700,
    [
      "Figure 1. The river and the farms along both of its banks, as they",
      "were drawn in the spring of that year by the surveyors who came",
    ],
    "F",
    7.5,
  );
  const rest = lines(
    310,
    700,
    ["North from the harbour. The hills are shaded, and each mill has", "a ring around it."],
    "F",
    7.5,
  );
  const column = (x) =>
    lines(
      x,
      660,
      Array.from({ length: 12 }, () => "farmers have grown barley there for as long as any"),
    );
  const [text, ...others] = await textsOf(caption + column(72) + rest + column(310), "caption");
  assert.match(text, /^Figure 1\..* who came North from .* around it\.$/);
  assert.deepEqual(others, []);
});

test("a running head is furniture, though the journal's name stands large in it", async () => {
  const head =
    put(72, 760, "ACTA", "F", 14) +
    put(72, 746, "RURALIA", "F", 14) +
    put(200, 746, "Miller and others, Barley in the north of the plain since the flood", "F", 7);
  const pages = Array.from({ length: 3 }, () => head + lines(72, 700, [...PROSE, ...PROSE]));
  assert.doesNotMatch(await markdown(pdfOf(pages)), /ACTA|RURALIA/);
});

test("each entry of a table of contents is a block, and the titles of its parts are no headings", async () => {
  const entries = (part) =>
    ["oats", "rye", "flax"].map((crop, at) => `How to grow ${crop} ${". ".repeat(50)}${part}${at}`);
  const parts = [1, 2, 3].map(
    (part) =>
      put(72, 800 - 90 * part, `Part ${part} of the farming year`, "B", 13) +
      (part < 3 ? lines(72, 780 - 90 * part, entries(part)) : ""),
  );
  assert.deepEqual(await textsOf(parts.join(""), "heading"), []);
  const blocks = (await markdown(pdfOf(parts.join("")))).split("\n\n");
  assert.deepEqual(blocks.slice(1, 4), entries(1));
});

test("an underscore from another font does not break the emphasis of an address", async () => {
  const address = "BT /B 10 Tf 72 640 Td (example.org/old) Tj /F 10 Tf (_) Tj /B 10 Tf (mill) Tj ET";
  assert.match(await markdown(pdfOf(lines(72, 700, PROSE) + address)), /\*\*example\.org\/old_mill\*\*/);
});

test("the roman page numbers of front matter are furniture", async () => {
  const pages = ["viii", "ix", "x", "xi"].map((folio) => put(400, 725, folio) + lines(72, 700, PROSE));
  assert.deepEqual(await textsOf(pages, "header"), ["viii", "ix", "x", "xi"]);
});

test("a Persian section's number is written with hyphens", () => {
  assert.equal(SECTION_NUMBER.exec("۲-۳- جو")?.[0], "۲-۳- ");
  assert.equal(SECTION_NUMBER.exec("2-3- oats"), null);
});
