import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "cheerio";
import * as fc from "fast-check";
import { marked } from "marked";
import { pageMarkdown } from "../../../scripts/lib/write/markdown/markdown.ts";

const PIECES = [..."#*_`~[]()<>!|\\&-+=.:$ a1", "  ", "```", "---", "<b>", "&amp;", "<!--", "1. ", "é"];
const TEXT = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join("").trim())
  .filter(Boolean);

function table(text, colspan) {
  const cell = (row) => ({ row, rowspan: 1, colspan, role: "data", text });
  return { table: { rowCount: 2, cells: [cell(0), cell(1)] } };
}

const FORMS = [
  ["p", () => ({ kind: "paragraph" })],
  ["h2", () => ({ heading: { level: 2, signal: "tag" } })],
  ["ul > li", (text) => ({ kind: "list_item", text: `• ${text}` })],
  ["pre > code", () => ({ role: "code" })],
  ["tbody td", (text) => table(text, 1)],
  ["tr + tr > td", (text) => table(text, 2)],
];

for (const [selector, block] of FORMS) {
  test(`text that looks like Markdown stays text in ${selector}, for another parser`, async () => {
    const property = fc.property(TEXT, (text) => {
      const element = load(marked.parse(pageMarkdown([{ text, ...block(text) }], true, []).text))(selector);
      assert.deepEqual([element.length, element.children().length, element.text().trim()], [1, 0, text]);
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
}
